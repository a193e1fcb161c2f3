import ast
import re
import runpy
from pathlib import Path

import pytest
from PySide6.QtCore import QCoreApplication, QLocale

from npuscope.ui.shell import language
from npuscope.ui.shell.command_lists import KeySheet
from npuscope.ui.shell.language import Language, language_for, translated
from npuscope.ui.shell.settings import Settings, settings_file
from tests.support.windows import action

TOOL = runpy.run_path(str(Path(__file__).parents[2] / "packaging/translations.py"))
CATALOGUE = TOOL["CATALOGUE"]
WORDS = TOOL["read"](CATALOGUE)


@pytest.fixture
def chinese(monkeypatch):
    monkeypatch.setenv("NPUSCOPE_LANGUAGE", "zh_CN")
    with translated(Language.SYSTEM):
        yield


def asked_for(node, owner=None):
    """The (context, text) that each call asks for at run time, where both are literals."""
    if isinstance(node, ast.Call):
        name = ast.unparse(node.func)
        texts = [getattr(one, "value", None) for one in node.args]
        if name.endswith(".tr"):
            yield (owner if name == "self.tr" else name.removesuffix(".tr")), texts[0]
        elif name.endswith(("Application.translate", "QT_TRANSLATE_NOOP")) and all(
            isinstance(one, ast.Constant) for one in node.args[:2]
        ):
            yield texts[0], texts[1]
    for child in ast.iter_child_nodes(node):
        yield from asked_for(child, node.name if isinstance(node, ast.ClassDef) else owner)


def test_the_catalogue_and_its_compiled_form_are_current(tmp_path):
    TOOL["extract"](tmp_path / "now.ts", TOOL["source_files"]())
    assert set(TOOL["read"](tmp_path / "now.ts")) == set(WORDS), "run packaging/translations.py"
    TOOL["compile_to"](tmp_path / "now.qm", CATALOGUE)
    assert (tmp_path / "now.qm").read_bytes() == CATALOGUE.with_suffix(".qm").read_bytes()


def test_every_string_is_translated_with_its_placeholders():
    def holes(text):
        return sorted(re.findall(r"\{[^{}]*\}|%[np\d]", text))

    assert [key for key, text in WORDS.items() if not text or holes(text) != holes(key[1])] == []


def test_every_call_finds_its_translation(chinese):
    files = TOOL["source_files"]()
    asked = {key for file in files for key in asked_for(ast.parse(file.read_bytes()))}
    assert len(asked) > 300
    assert [key for key in asked if key not in WORDS] == []
    assert [key for key in asked if QCoreApplication.translate(*key) != WORDS[key]] == []


def test_the_window_subclasses_and_qt_itself_speak_chinese(chinese, window):
    assert window.menuBar().actions()[0].text() == "文件(&F)"
    sheet = KeySheet(window.menus.commands(), window)
    assert sheet.rows.headerItem().text(0) == "命令"  # asked for by its base class
    assert sheet.rows.topLevelItem(0).text(0) == "打开文件…"
    assert QCoreApplication.translate("QPlatformTheme", "Cancel") == "取消"


@pytest.mark.parametrize(
    ("variable", "chosen", "system", "expected"),
    [
        ("", "system", "zh_CN", "zh_CN"),
        ("", "system", "de_DE", "en"),
        ("", "en", "zh_CN", "en"),
        ("zh", "en", "en_US", "zh_CN"),
        ("nonsense", "zh_CN", "en_US", "zh_CN"),
    ],
)
def test_which_wish_counts(monkeypatch, variable, chosen, system, expected):
    monkeypatch.setenv("NPUSCOPE_LANGUAGE", variable)
    monkeypatch.setattr(language.QLocale, "system", lambda: QLocale(system))
    assert language_for(Language(chosen)) == expected


def test_the_choice_is_kept_for_the_next_start(window):
    action(window, "简体中文").trigger()
    assert "next starts" in window.statusBar().currentMessage()
    assert Settings(settings_file()).language() is Language.CHINESE

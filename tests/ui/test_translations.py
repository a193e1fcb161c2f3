import re
import runpy
import tomllib
from pathlib import Path

import pytest
from PySide6.QtCore import QCoreApplication, QLocale
from PySide6.QtWidgets import QFileDialog

from npuscope.ui.shell import language
from npuscope.ui.shell.command_lists import KeySheet
from npuscope.ui.shell.language import Language, language_for, translated
from npuscope.ui.shell.settings import Settings, settings_file
from npuscope.ui.translation import tr
from tests.support.systems import not_under_wine
from tests.support.windows import action, drop, settle, write_capture

TOOL = runpy.run_path(str(Path(__file__).parents[2] / "packaging/translations.py"))
CATALOGUE = TOOL["CATALOGUE"]
WORDS = TOOL["read"](CATALOGUE)


@pytest.fixture
def chinese(monkeypatch):
    monkeypatch.setenv("NPUSCOPE_LANGUAGE", "zh_CN")
    with translated(Language.SYSTEM):
        yield


@not_under_wine("Qt's tools need the ICU library of Windows, which it lacks")
def test_the_catalogue_and_its_compiled_form_are_current(tmp_path):
    TOOL["extract"](tmp_path / "now.ts", TOOL["source_files"]())
    assert set(TOOL["read"](tmp_path / "now.ts")) == set(WORDS), "run packaging/translations.py"
    TOOL["compile_to"](tmp_path / "now.qm", CATALOGUE)
    assert (tmp_path / "now.qm").read_bytes() == CATALOGUE.with_suffix(".qm").read_bytes()


def test_every_string_is_translated_with_its_placeholders():
    def holes(text):
        return sorted(re.findall(r"\{[^{}]*\}|%[np\d]", text))

    assert [key for key, text in WORDS.items() if not text or holes(text) != holes(key[1])] == []


def test_links_are_the_wires_between_ranks(chinese):
    assert (tr("Links"), tr("Related slices")) == ("链路", "关联切片")


def test_every_text_finds_its_translation(chinese):
    asked = TOOL["english"](TOOL["source_files"]())
    assert len(asked) > 300
    assert [text for text in asked if tr(text) != WORDS[TOOL["CONTEXT"], text]] == []


def test_the_window_subclasses_and_qt_itself_speak_chinese(chinese, window):
    assert window.menuBar().actions()[0].text() == "文件(&F)"
    sheet = KeySheet(window.menus.commands(), window)
    assert sheet.rows.headerItem().text(0) == "命令"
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


def test_the_catalogue_keeps_to_the_glossary():
    glossary = tomllib.loads(CATALOGUE.with_name("glossary_zh_CN.toml").read_text("utf-8"))
    not_terms = re.compile("|".join([r"\{.*?\}|`.*?`|--[\w-]+|&", *glossary["other_senses"]]))
    faults = []
    for (_, english), text in WORDS.items():
        words = not_terms.sub("", english).lower()
        faults += [(word, text) for word in glossary["avoid"] if word in text]
        faults += [
            (word, english, text)
            for term, word in glossary["terms"].items()
            if re.search(rf"\b{term}(e?s)?\b", words) and word not in text
        ]
    assert not faults, "\n".join(map(str, faults))


def test_warnings_and_refusals_are_shown_in_chinese(chinese, window, qtbot, tmp_path):
    drop(window, tmp_path / "gone.json")
    qtbot.waitUntil(lambda: "gone.json 不存在" in window.failure.label.text())
    folder = write_capture(tmp_path)
    with (folder / "ASCEND_PROFILER_OUTPUT/kernel_details.csv").open("a") as table:
        table.write("0,9,5,Add,Add,AI_CORE,soon,1,,,,0\n")
    drop(window, folder)
    qtbot.waitUntil(lambda: "已跳过开始时间或耗时无法读取的行" in window.warnings.remarks.text())
    assert window.state.capture.receipt.warnings[0].text.startswith("Rows without a readable")


def test_the_window_exports_its_report_in_chinese(chinese, window, qtbot, tmp_path):
    drop(window, write_capture(tmp_path))
    export = action(window, "导出报告(E)…")
    qtbot.waitUntil(export.isEnabled)
    export.trigger()
    dialog = window.findChild(QFileDialog)
    dialog.fileSelected.emit(str(tmp_path / "r.html"))
    dialog.close()
    settle(qtbot, window)
    assert "<h1>npuscope 报告</h1>" in (tmp_path / "r.html").read_text("utf-8")

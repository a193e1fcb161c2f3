import random
from pathlib import Path

import pytest

from npuscope.ui.shell.settings import MAX_RECENT, Settings, settings_file
from npuscope.ui.shell.theme import ThemeChoice
from tests.support.windows import action, drop, settle, write_capture


def write_settings(content):
    settings_file().parent.mkdir(parents=True, exist_ok=True)
    settings_file().write_bytes(content)


def test_recent_paths_keep_any_name_newest_first_without_repeats(tmp_path):
    names = ["a, b", "@Variant(x)", "性能 100%41", 'q"\n;=', "\udcff"]
    settings = Settings(tmp_path / "first.ini")
    for name in [*map(str, range(MAX_RECENT)), *names, names[0]]:
        settings.add_recent(tmp_path / name)
    # Under another name, so that Qt has to read the file.
    recent = Settings((tmp_path / "first.ini").rename(tmp_path / "second.ini")).recent()
    assert [path.name for path in recent[:6]] == [names[0], *names[:0:-1], "9"]
    assert len(recent) == MAX_RECENT


@pytest.mark.parametrize(
    "content",
    [
        random.Random(1).randbytes(3000),
        b"[General]\nversion=x\ntheme=a,b\nrecent=%zz 7\ngeometry=AAAA\nlayout=\xff\xfe",
        b"[General\ntheme",
    ],
    ids=["noise", "wrong values", "cut short"],
)
def test_a_damaged_file_gives_defaults_and_is_usable_again(qtbot, new_window, tmp_path, content):
    write_settings(content)
    window = new_window()
    assert action(window, "Follow the System").isChecked()
    assert not action(window, "Open Recent").isEnabled()
    drop(window, write_capture(tmp_path))
    settle(qtbot, window)
    assert window.panels.panel("kernels").isVisible()
    assert b"rank0_ascend_pt" in settings_file().read_bytes()


def test_a_newer_versions_file_is_left_alone():
    content = b"[General]\nversion=2\ntheme=dark\n"
    write_settings(content)
    settings = Settings(settings_file())
    settings.add_recent(Path.cwd())
    assert (settings.theme(), settings.recent()) == (ThemeChoice.SYSTEM, [Path.cwd()])
    assert settings_file().read_bytes() == content


def test_theme_and_layout_come_back(qtbot, new_window, tmp_path):
    first = new_window()
    assert first.palette().window().color().lightness() > 200
    action(first, "Dark").trigger()
    drop(first, write_capture(tmp_path))
    settle(qtbot, first)
    action(first, "Side Pane").trigger()
    first.close()

    second = new_window()
    drop(second, tmp_path)
    settle(qtbot, second)
    assert action(second, "Dark").isChecked()
    assert second.palette().window().color().lightness() < 60
    assert not second.panels.panel("findings").isVisible()
    action(second, "Reset Layout").trigger()
    assert second.panels.panel("findings").isVisible()

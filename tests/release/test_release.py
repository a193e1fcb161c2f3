"""What was released keeps working: see "Compatibility" in docs/architecture.md."""

import hashlib
from pathlib import Path
from urllib.parse import quote

import pytest

from npuscope.ui.shell.main_window import MainWindow
from npuscope.ui.shell.settings import Settings
from tests.release.surface import CASES, surface
from tests.support.windows import drop, settle, write_capture

STORED = {
    "settings-1.ini": "05a74992c0aca043",
    "summary-1.json": "5bd4e303e6ef262e",
    "version-1.npuscope": "88bad633c1c66577",
    "version-1/ge_proto_00000009_graph_0_Build.txt": "913ecec27b653f45",
    "version-1/trace.json": "098aff00078cae4d",
}


def test_every_released_name_option_field_and_table_is_still_there(qapp, tmp_path, written_demo):
    files = Path(__file__).parent.glob("*.txt")
    released = {line for file in files for line in file.read_text("utf-8").splitlines()}
    assert len(released) > 1000
    assert sorted(released - surface(tmp_path)) == []


@pytest.mark.parametrize("name", STORED)
def test_a_file_that_a_release_wrote_is_never_rewritten(name):
    assert hashlib.sha256((CASES / name).read_bytes()).hexdigest()[:16] == STORED[name]


def test_settings_of_version_1_open_whole(qtbot, qapp, tmp_path):
    # Linux wrote it. On Windows, the same release put a drive before each path.
    top = f"{tmp_path.drive}/profiles"
    stored = (CASES / "settings-1.ini").read_bytes().replace(b"/profiles", quote(top).encode())
    (file := tmp_path / "settings.ini").write_bytes(stored)
    settings = Settings(file)
    assert (settings.theme(), settings.language()) == ("dark", "zh_CN")
    assert settings.recent() == [Path(top, "b"), Path(top, "性能 1")]
    palette, window = qapp.palette(), MainWindow(settings)
    qtbot.addWidget(window)
    window.show_as_last_time()
    drop(window, write_capture(tmp_path))
    settle(qtbot, window)
    qapp.setPalette(palette)
    assert window.panels.panel("gaps").isVisible()  # the user had put it in a place of its own

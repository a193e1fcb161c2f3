from pathlib import Path

import pytest

from npuscope.ui.shell.receipt import without_folders


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("/home/me/out/a.csv cannot be written.", "…/out/a.csv cannot be written."),
        ("/home/me/My Old Runs/out/a.csv is empty.", "…/out/a.csv is empty."),
        ("/a/b/c.db leads to /d/e/f.db, which is", "…/b/c.db leads to …/e/f.db, which is"),
        (r"In C:\Users\me\out\a.csv: no.", r"In …\out\a.csv: no."),
        ("无法写入 /home/me/out/a.csv：读/写/改", "无法写入 …/out/a.csv：读/写/改"),
        ("run/rank0/out/a.db has 3 GB/s and/or 1/2.", "run/rank0/out/a.db has 3 GB/s and/or 1/2."),
    ],
)
def test_a_path_outside_the_run_keeps_one_folder(text, shown):
    assert without_folders(text, [Path("/data/run")]) == shown


def test_the_banner_keeps_the_whole_path_in_its_tooltip(window, tmp_path):
    window.state.failed.emit(f"{tmp_path / 'out' / 'a.csv'} cannot be written.")
    assert window.failure.label.text() == f"{Path('…/out/a.csv')} cannot be written."
    assert str(tmp_path) in window.failure.label.toolTip()

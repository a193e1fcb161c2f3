import csv
import random

import pytest

from npuscope.analysis.kernels.query import kernel_table
from npuscope.model.errors import Cancelled, NpuscopeError
from npuscope.model.files import OutputFile
from npuscope.model.progress import Progress
from npuscope.output import csv as export
from tests.support.kernel_sheets import random_kernels, write_kernels


@pytest.fixture(params=["here", "apart"])
def rows_and_sheet(request, tmp_path, open_capture, monkeypatch):
    monkeypatch.setattr(export, "APART_CELLS", 0 if request.param == "apart" else 10**9)
    rows = random_kernels(random.Random(0), 50)
    return rows, kernel_table(open_capture(write_kernels(tmp_path, rows)), Progress())


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1,4", "@SUM(A1)", "  =1", "＝1"])
def test_no_cell_starts_a_formula(text):
    assert export.inert(text) == f"'{text}"


def test_control_characters_are_spelled_out():
    assert export.inert("\t=a\r\n\x1b[2J\x9b\u202e算") == r"\t=a\r\n\x1b[2J\x9b\u202e算"


def test_a_saved_sheet_keeps_every_digit(rows_and_sheet, tmp_path):
    rows, sheet = rows_and_sheet
    export.save_csv(OutputFile(tmp_path / "out.csv"), sheet, Progress())
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        saved = [(one["start_ns"], one["duration_ns"]) for one in csv.DictReader(file)]
    assert saved == [(f"{row['start_ns']}\t", str(row["duration_ns"])) for row in rows]


def test_a_cancelled_export_leaves_the_old_file_alone(rows_and_sheet, tmp_path):
    (folder := tmp_path / "out").mkdir()
    (folder / "old.csv").write_text("old")
    progress = Progress(lambda *_: progress.cancel())
    with pytest.raises(Cancelled):
        export.save_csv(OutputFile(folder / "old.csv"), rows_and_sheet[1], progress)
    assert [path.read_text("utf-8") for path in folder.iterdir()] == ["old"]


def test_a_missing_folder_is_named(rows_and_sheet, tmp_path):
    with pytest.raises(NpuscopeError, match=r"out\.csv cannot be written"):
        export.save_csv(OutputFile(tmp_path / "gone" / "out.csv"), rows_and_sheet[1], Progress())

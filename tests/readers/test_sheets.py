import csv
import random

import numpy as np
import pytest

from npuscope.model.arrays import NONE
from npuscope.model.columns import ColumnGroup, Unit
from npuscope.model.errors import InputError
from npuscope.model.progress import Progress
from npuscope.model.receipt import Receipt
from npuscope.readers.sheets import csv_file, kernel_header, numbers
from npuscope.readers.sheets.columns import GrowingTable
from npuscope.readers.sheets.kernel_header import is_kernel_table
from npuscope.readers.sheets.kernels import read_kernel_table
from npuscope.workers import Pool
from tests.support.samples import sample
from tests.support.sheets import kernel_row, sheet_text, write_sheet
from tests.support.traces import EPOCH_NS

ROWS = [
    kernel_row("矩阵乘", EPOCH_NS + 101, 1_892_920)
    | {"Stream ID": "2", "Input Shapes": '"4,16;16,8"', "aicore_time(us)": "1.234"}
    | {"aic_mac_ratio": "0.78", "aic_total_cycles": "124333", "Wait Time(us)": "0"},
    kernel_row("hcom_allReduce__1_0_1", EPOCH_NS + 2_000_777, 30_001, core="HCCL"),
]
CLEAN = sheet_text(ROWS)


def read(*paths, workers=0):
    receipt = Receipt()
    with Pool(workers, Progress()) as pool:
        sheet = read_kernel_table(paths, pool, receipt, lambda fraction: None)
    values = {
        key: [None if value != value else value for value in data.tolist()]
        for key, data in sheet.columns.items()
    }
    return values, sheet, receipt


@pytest.fixture
def saved(tmp_path):
    def save(content, name="anything"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


def retyped(change):
    return [{title: change(title, cell) for title, cell in row.items()} for row in ROWS]


def with_decimal_commas(keep=""):
    return retyped(lambda title, cell: cell if title == keep else cell.replace(".", ","))


def test_reads_exact_values_under_the_standard_keys(saved):
    values, sheet, receipt = read(saved(CLEAN))
    assert values == {
        "name": ["矩阵乘", "hcom_allReduce__1_0_1"],
        "type": ["矩阵乘", "hcom_allReduce__1_0_1"],
        "core": ["AI_CORE", "COMMUNICATION"],
        "kind": ["compute", "communication"],
        "start_ns": [EPOCH_NS + 101, EPOCH_NS + 2_000_777],
        "duration_ns": [1_892_920, 30_001],
        "stream": [2, NONE],
        "input_shapes": ["4,16;16,8", ""],
        "aic_total_time_ns": [1234, NONE],
        "aic_mac_ratio": [0.78, None],
        "aic_total_cycles": [124333, None],
    }
    assert [column.group for column in sheet.extra_columns] == [ColumnGroup.PMU] * 3
    assert receipt == Receipt()
    assert not sheet.starts_lost


SAVED_AGAIN = {
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 without a mark": CLEAN.encode("utf-16-be"),
    "gbk": CLEAN.encode("gbk"),
    "cr": CLEAN.replace("\r\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "title and empty rows": "Kernels, run 3\n\n" + CLEAN.replace("\r\n", "\r\n,,,\r\n\r\n"),
    "empty columns": CLEAN.replace("\r\n", ",,\r\n"),
    "separator hint": "sep=;\n" + sheet_text(ROWS, delimiter=";"),
    "semicolons": sheet_text(with_decimal_commas(), delimiter=";"),
    "starts left as text": sheet_text(with_decimal_commas("Start Time(us)"), delimiter=";"),
    "tabs": sheet_text(with_decimal_commas(), delimiter="\t"),
    "quoted decimal commas": sheet_text(with_decimal_commas()),
    "all quoted": sheet_text(ROWS, quoting=csv.QUOTE_ALL),
    "thousands": CLEAN.replace("1892.920", '"1,892.920"').replace("124333", '"124,333"'),
    "full-width": CLEAN.replace("(us)", "\uff08us\uff09").replace("1892", "\uff11892"),
    "padded": sheet_text(retyped(lambda _, cell: f" {cell} ")),
    "floats for integers": CLEAN.replace(",2,", ",2.0,"),
    "reordered": sheet_text([dict(reversed(row.items())) for row in ROWS]),
    "retitled": sheet_text(
        [
            {title.upper().replace("(US)", " (µs)"): cell for title, cell in row.items()}
            for row in ROWS
        ]
    ),
    "op_summary": CLEAN.replace(
        "Name,Type,Accelerator Core,Start Time(us),Duration(us)",
        "Op Name,OP Type,Task Type,Task Start Time(us),Task Duration(us)",
    ),
}


@pytest.mark.parametrize("form", SAVED_AGAIN)
def test_a_sheet_saved_again_reads_as_the_clean_one(saved, form):
    values, _, receipt = read(saved(SAVED_AGAIN[form], "again"))
    assert values == read(saved(CLEAN))[0]
    assert not receipt.warnings


@pytest.mark.parametrize("seed", range(12))
def test_blocks_may_end_anywhere(saved, monkeypatch, seed):
    rng = random.Random(seed)
    monkeypatch.setattr(csv_file, "BLOCK_BYTES", rng.randint(1, 300))
    names = ["k" + "".join(rng.choices('a,"\n算;', k=rng.randint(0, 9))) + "z" for _ in range(60)]
    times = [(EPOCH_NS + rng.randrange(10**9), rng.randrange(10**7)) for _ in names]
    rows = [kernel_row(name, *time) for name, time in zip(names, times, strict=True)]
    text = "title\r\n" + sheet_text(rows, lineterminator=rng.choice(["\n", "\r\n"])) + "cut,off"
    values, _, receipt = read(saved(text.encode(rng.choice(["utf-8", "utf-16", "gbk"]))))
    assert values["name"] == names
    assert list(zip(values["start_ns"], values["duration_ns"], strict=True)) == times
    last_line = text.count("\n") + 1
    assert [(one.count, one.where) for one in receipt.warnings] == [
        (1, f"line {last_line} of anything")
    ]


UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("rows_before", [0, 3000])
@pytest.mark.parametrize(
    ("name", "encoding", "guess"),
    [
        *(("Größe 矩阵乘 \U0001f600", encoding, None) for encoding in UNICODE),
        *((name, "utf-8", None) for name in ("20°C", "测试", "\ufffd")),
        *((name, "gbk", "GBK") for name in ("矩阵乘", "卷积", "矩陣乘法")),
        *((name, "cp1252", "Windows-1252") for name in ("Größe", "Café")),
    ],
)
def test_names_are_read_in_their_encoding(saved, monkeypatch, name, encoding, guess, rows_before):
    monkeypatch.setattr(csv_file, "BLOCK_BYTES", 10_000)
    names = ["Add"] * rows_before + [name, "Mul"]
    text = sheet_text([kernel_row(one, EPOCH_NS + at, 1) for at, one in enumerate(names)])
    values, _, receipt = read(saved(text.encode(encoding)))
    assert values["name"] == names
    assert not receipt.warnings
    said = [note.text.partition(",")[0] for note in receipt.notes]
    assert said == ([f"Text that is not UTF-8 was read as {guess}"] if guess else [])


def test_a_damaged_byte_in_utf8_is_reported_and_spoils_no_other_name(saved):
    names = ["矩阵乘", "卷积", "注意力", "Add"]
    data = sheet_text([kernel_row(name, 1, 1) for name in names]).encode()
    values, _, receipt = read(saved(data.replace(b"Add", b"A\xe9d")))
    assert values["name"] == [*names[:3], "A\ufffdd"]
    assert [one.text for one in receipt.warnings] == [
        "Bytes that are not UTF-8 are shown as \ufffd"
    ]


def test_slices_are_joined_in_order_by_workers(tmp_path):
    first = write_sheet(tmp_path / "0.csv", ROWS[:1])
    second = write_sheet(tmp_path / "1.csv", ROWS[1:])
    assert read(first, second, workers=2)[0] == read(write_sheet(tmp_path / "all.csv", ROWS))[0]


def test_unreadable_rows_and_cells_are_counted_with_their_line(saved):
    values, _, receipt = read(
        saved(
            "Name,Start Time(us),Duration(us),Block Dim\n"
            'a,1,1,8\n"stray,2,1,8\nb,3,1,many\nc,soon,1,8\n"d",5,1,8\ne,6,N/A,8\nf,7,1,8,9\n'
        )
    )
    assert values["name"] == ["a", "b", "d"]
    assert values["block_count"] == [8, NONE, 8]
    assert [(one.count, one.where.split()[1]) for one in receipt.warnings] == [
        (2, "3"),
        (2, "5"),
        (1, "4"),
    ]


def test_starts_rounded_away_are_reported_and_durations_kept(saved):
    values, sheet, receipt = read(saved("Name,Start Time(us),Duration(us)\na,1.69512E+15,2.5\n"))
    assert sheet.starts_lost
    assert values["duration_ns"] == [2500]
    assert "spreadsheet" in receipt.warnings[0].text


def test_an_exponent_alone_loses_nothing(saved):
    text = "Name,Start Time(us),Duration(us)\na,1.695115378715401e+15,2e-03\n"
    values, sheet, _ = read(saved(text))
    assert not sheet.starts_lost
    assert (values["start_ns"], values["duration_ns"]) == ([1695115378715401000], [2])


def test_starts_cut_to_fifteen_digits_are_reported(saved):
    rows = [kernel_row("a", EPOCH_NS + step * 10_000, 5) for step in range(8)]
    assert "10 µs" in read(saved(sheet_text(rows)))[2].warnings[0].text


def test_level0_knows_collectives_by_name_and_no_block_count(saved):
    rows = [kernel_row(name, 1, 1, "N/A") | {"Block Dim": 0} for name in ("Add", "hcom_send_1")]
    values, _, _ = read(saved(sheet_text(rows)))
    assert values["kind"] == ["compute", "communication"]
    assert values["core"] == ["", "COMMUNICATION"]
    assert values["block_count"] == [NONE, NONE]


def test_unknown_columns_are_kept_and_never_hide_a_standard_one(saved):
    extra = {"Infer ID": "3", "Model Name": "net", "Kind": "mine", "Score": "0.5"}
    values, sheet, _ = read(saved(sheet_text([kernel_row("a", 1, 1) | extra])))
    assert {one.title: (one.unit, values[one.key]) for one in sheet.extra_columns} == {
        "Infer ID": (Unit.INTEGER, [3]),
        "Model Name": (Unit.TEXT, ["net"]),
        "Kind": (Unit.TEXT, ["mine"]),
        "Score": (Unit.REAL, [0.5]),
    }
    assert values["kind"] == ["compute"]


def test_a_header_alone_gives_no_rows(saved):
    assert read(saved("Name,Start Time(us),Duration(us)"))[0]["kind"] == []


def test_other_sheets_are_no_kernel_tables(saved):
    memory = saved("Name,Size(KB),Allocation Time(us),Duration(us)\naten::empty,1,2,3\n")
    assert not is_kernel_table(memory)
    with pytest.raises(InputError, match="not a kernel table"):
        read(memory)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1.234,5", "1.234", "0,5"], [1234.5, 1234, 0.5]),
        (["1,234.5", "1,234", "0.5"], [1234.5, 1234, 0.5]),
        (["1\u00a0234,5", "1,234", "\u22122"], [1234.5, 1.234, -2]),
    ],
)
def test_the_clear_cells_of_a_column_settle_the_unclear(cells, expected):
    (mark,) = numbers.decimal_marks([cells], ";")
    assert numbers.reals(cells, mark).tolist() == expected
    assert numbers.micros(cells, mark)[0].tolist() == [round(one * 1000) for one in expected]


@pytest.mark.parametrize(
    ("name", "count", "collectives"),
    [
        ("older/kernel_details_2023.csv", 591, 19),
        ("text/level0/rank0_ascend_pt/ASCEND_PROFILER_OUTPUT/kernel_details.csv", 191, 4),
        ("msprof_text/mindstudio_profiler_output/op_summary_20260511093035.csv", 9, 0),
    ],
)
def test_real_tables_read_without_remarks(name, count, collectives):
    values, _, receipt = read(sample(f"ascend/{name}"))
    assert (len(values["kind"]), values["kind"].count("communication")) == (count, collectives)
    assert receipt == Receipt()


def test_a_long_run_of_digits_or_blanks_takes_no_backtracking():
    """A pattern that tried each split of the run would take many minutes here."""
    assert numbers.decimal_marks([["9" * 120_000 + "x", "1,5"]], ";") == [","]
    title = "a" + " " * 120_000 + "b"
    assert kernel_header._UNIT.fullmatch(f"{title} (us)").groups() == (title, "us", None)


def test_integer_columns_are_only_as_wide_as_their_values():
    table = GrowingTable(dict.fromkeys(("small", "growing"), Unit.INTEGER), integers="i1")
    values = [127, -129, 3, 1 << 15, -1, 1 << 31, 0]
    for value in values:
        table.append({"small": np.array([5]), "growing": np.array([value])})
    columns = table.finish()
    assert (columns["small"].itemsize, columns["growing"].tolist()) == (1, values)

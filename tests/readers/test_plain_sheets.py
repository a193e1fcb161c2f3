"""The array path for plain blocks gives what `csv.reader` and the careful conversions give."""

import random

import pytest

from npuscope.model.progress import Progress
from npuscope.model.receipt import Receipt
from npuscope.readers.sheets import csv_file, plain
from npuscope.readers.sheets.kernels import read_kernel_table
from npuscope.readers.vendor.sheets import read_sheet
from npuscope.workers import Pool

KERNELS = {
    "Name": "text",
    "Start Time(us)": "time",
    "Duration(us)": "real",
    "Stream ID": "whole",
    "aic_mac_ratio": "real",
    "aicore_time(us)": "real",
    "Input Shapes": "text",
}
MEMORY = {
    "Name": "text",
    "Size(KB)": "real",
    "Allocation Time(us)": "time",
    "Device Type": "whole",
    "Stream Ptr": "whole",
}
TEXTS = ["a", " a", "a ", "矩阵", '"a"', '"""4,16;8"""', '""', "n" * 70, "n" * 69 + "m"]
ODD = [
    *["-1.5", "+2", "007", ".5", "5.", "1e3", "1.69512E+15", "1e999", " 4", "4 ", "\t", " "],
    *['"2,780"', '"1,234.5"', '"12"', "2.780", "nan", "null", "true", "[1]", "N/A\t", "1_0"],
    *["9" * 19, "9" * 40, "0." + "3" * 35, "4294967295", "\uff11", "\ufeff1"],
]
NOT_PLAIN = ['a"b', '"a"b', ' "a"', '"a\nb"', '"', "a\rb", "\0", "\n", ",", ";", "\udcff"]


def cell(rng, kind, oddness):
    if rng.random() < oddness:
        return rng.choice(NOT_PLAIN if rng.random() < 0.15 else ODD)
    if rng.random() < 0.1:
        return rng.choice(["", "N/A"])
    whole = rng.randrange(10 ** rng.randint(1, 12))
    return {
        "text": rng.choice(TEXTS),
        "time": f"{1764246877073569 + whole}.{rng.randrange(1000):03}\t",
        "real": f"{whole}.{rng.randrange(10 ** rng.randint(1, 12))}",
        "whole": str(whole),
    }[kind]


def read(path, titles):
    receipt = Receipt()
    if titles is MEMORY:
        columns = read_sheet(path, receipt)
    else:
        with Pool(0, Progress()) as pool:
            columns = read_kernel_table([path], pool, receipt, lambda fraction: None).columns
    return {key: repr(data.tolist()) for key, data in columns.items()}, receipt


@pytest.mark.parametrize("titles", [KERNELS, MEMORY], ids=["kernels", "memory"])
def test_plain_blocks_read_as_the_careful_path_reads_them(titles, tmp_path, monkeypatch):
    was_plain = []

    def noted(*block):
        columns = plain.plain_columns(*block)
        was_plain.append(columns is not None)
        return columns

    for seed in range(60):
        rng = random.Random(seed)
        delimiter, end = rng.choice(",,,;|"), rng.choice(["\n", "\r\n"])
        oddness, mark = rng.choice([0, 0.03, 0.2]), "." if delimiter == "," else rng.choice(".,")
        rows = [
            [cell(rng, kind, oddness).replace(".", mark) for kind in titles.values()]
            for _ in range(rng.randint(1, 12))
        ]
        rows = [row for row in rows for _ in range(rng.choice([1, 1, 3]))]
        text = end.join(map(delimiter.join, [titles, *rows])) + rng.choice([end, ""])
        path = tmp_path / "sheet.csv"
        path.write_bytes(text.encode(errors="surrogateescape"))
        monkeypatch.setattr(csv_file, "BLOCK_BYTES", rng.choice([200, 10_000]))
        monkeypatch.setattr(csv_file, "plain_columns", noted)
        fast = read(path, titles)
        monkeypatch.setattr(csv_file, "plain_columns", lambda *block: None)
        assert fast == read(path, titles), seed
    assert 0.5 < sum(was_plain) / len(was_plain) < 1

"""A new format is one package and one entry."""

import json
import subprocess
import sys
from importlib import import_module

import pytest

import npuscope
from npuscope import readers
from npuscope.model.errors import InputError
from npuscope.readers.formats import FORMATS, FileRole, Format
from npuscope.store.loader import find_sources
from npuscope.store.suffixes import capture_patterns
from tests.support.executor_logs import log_block, write_log
from tests.support.sheets import kernel_row, write_sheet
from tests.support.traces import all_slices, complete, write_trace

SNIFF = """
from npuscope.readers.head import FormatMatch

def sniff(head):
    return FormatMatch() if head.data.startswith(b"TOY\\n") else None
"""
READER = """
import numpy as np
from npuscope.model.timeline import Role
from npuscope.readers.collector import LaneInfo

def read(source, collector, pool):
    lane = collector.add_lane(LaneInfo(("Toy",), "Calls", Role.RUNTIME))
    rows = [line.split() for line in source.files[0].read_text("utf-8").splitlines()[1:]]
    start_ns, end_ns = np.array([row[1:] for row in rows], np.int64).T
    names, refs = collector.string_ids(row[0] for row in rows), np.arange(len(rows))
    collector.add_slices(np.full(len(rows), lane), start_ns, end_ns, names, names, refs)

class NoDetails:
    def details(self, ref): return []
    def kernel_columns(self, keys, refs, progress): return {}
    def close(self): pass

def open_lookup(source, folder, kept):
    return NoDetails()
"""


@pytest.fixture
def toy_file(tmp_path, monkeypatch):
    package = tmp_path / "packages" / "toy"
    package.mkdir(parents=True)
    (package / "__init__.py").write_text(SNIFF)
    (package / "reader.py").write_text(READER)
    monkeypatch.setattr(readers, "__path__", [*readers.__path__, str(package.parent)])
    toy = import_module("npuscope.readers.toy")
    path = tmp_path / "run" / "calls.toy"
    path.parent.mkdir()
    path.write_bytes(b"TOY\nload 10 30\nsave 40 45\n")
    FORMATS.append(Format("toy", toy.sniff, FileRole.ALONE, (".toy",), "a toy log (*.toy)"))
    yield path
    FORMATS.pop()
    for name in ("npuscope.readers.toy", "npuscope.readers.toy.reader"):
        sys.modules.pop(name, None)


def spans(capture):
    return sorted((one.name, one.start_ns, one.duration_ns) for one in all_slices(capture))


def test_a_new_format_opens_alone_and_in_a_folder(toy_file, open_capture):
    for path in (toy_file, toy_file.parent):
        with npuscope.open(path) as profile:
            assert profile.info()["slices"] == 2
        assert spans(open_capture(path)) == [("load", 10, 20), ("save", 40, 5)]


def test_a_format_that_stands_alone_joins_no_other_run(toy_file):
    write_trace(toy_file.with_name("trace_view.json"), [complete("op", 0, 1)])
    write_sheet(toy_file.with_name("kernel_details.csv"), [kernel_row("a", 0, 1)])
    found = sorted([file.name for file in one.files] for one in find_sources(toy_file.parent))
    assert found == [["calls.toy"], ["trace_view.json", "kernel_details.csv"]]


def test_a_log_is_read_on_top_of_a_new_format(toy_file, open_capture):
    write_log(toy_file.with_name("ge_profiling_1.txt"), log_block(("Model", "Execute", 0, 100)))
    names = [name for name, *_ in spans(open_capture(toy_file.parent))]
    assert names == ["Execute [Model]", "load", "save"]


def test_refusals_and_the_file_dialog_offer_a_new_format(toy_file):
    toy_file.write_text("something else")
    for path in (toy_file, toy_file.parent):
        with pytest.raises(InputError, match=r"op_summary\*\.csv\) or a toy log \(\*\.toy\), or a"):
            npuscope.open(path)
    assert {"*.toy", "*.db", "*.zip"} <= set(capture_patterns().split())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_trace_opens_in_any_unicode_encoding(tmp_path, open_capture, encoding):
    text = json.dumps([complete("前向 Größe", 1000, 2000)], ensure_ascii=False)
    (tmp_path / "trace").write_bytes(text.encode(encoding))
    assert spans(open_capture(tmp_path / "trace")) == [("前向 Größe", 1000, 2000)]


def test_reopening_imports_no_reader_and_utf8_needs_no_guess(tmp_path):
    path = write_sheet(tmp_path / "kernel_details.csv", [kernel_row("矩阵乘", 0, 1)])
    script = "import npuscope, sys; npuscope.open(sys.argv[1]).close(); print(*sys.modules)"
    first, again = (
        subprocess.check_output([sys.executable, "-c", script, path], text=True).split()
        for _ in range(2)
    )
    assert "npuscope.readers.text.reader" in first
    assert "charset_normalizer" not in first
    assert not {f"npuscope.readers.{one.package}.reader" for one in FORMATS} & set(again)

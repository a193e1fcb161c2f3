"""Limits of docs/inputs.md that no reader's own tests pass."""

import apsw
import pytest

from npuscope.graph.formats import text
from npuscope.model.errors import InputError
from npuscope.readers import collector, sqlite
from npuscope.readers.chrome import chunks, stream
from npuscope.readers.sheets import csv_file
from npuscope.store.build import tracks as build_tracks
from tests.support.graph_files import MODEL, as_text, read
from tests.support.sheets import kernel_row, write_sheet
from tests.support.traces import complete, write_trace


def test_tracks(tmp_path, open_capture, monkeypatch):
    monkeypatch.setattr(collector, "MAX_TRACKS", 20)
    events = [complete("op", 0, 1, tid=tid) for tid in range(21)]
    assert open_capture(write_trace(tmp_path / "at.json", events[:20])).tracks
    with pytest.raises(InputError, match="more than 20 tracks"):
        open_capture(write_trace(tmp_path / "past.json", events))


def test_slices_open_at_once(tmp_path, open_capture, monkeypatch):
    monkeypatch.setattr(build_tracks, "MAX_DEPTH", 20)
    events = [complete("op", n, 100 - 2 * n) for n in range(21)]
    assert open_capture(write_trace(tmp_path / "at.json", events[:20])).tracks[0].rows == 20
    with pytest.raises(InputError, match="More than 20 slices are open"):
        open_capture(write_trace(tmp_path / "past.json", events))


def test_a_line_of_a_table(tmp_path, open_capture, monkeypatch):
    monkeypatch.setattr(csv_file, "BLOCK_BYTES", 1000)
    monkeypatch.setattr(csv_file, "MAX_LINE_BYTES", 10_000)
    rows = [kernel_row("a", 0, 1), kernel_row("b" * 4000, 5, 1), kernel_row("c" * 9000, 9, 1)]
    assert open_capture(write_sheet(tmp_path / "at" / "k.csv", rows[:2])).kernels
    with pytest.raises(InputError, match=r"line longer than .* line 4"):
        open_capture(write_sheet(tmp_path / "past" / "k.csv", rows))


def test_the_text_before_the_events(tmp_path, open_capture, monkeypatch):
    monkeypatch.setattr(stream, "_BLOCK_BYTES", 1000)
    monkeypatch.setattr(chunks, "MAX_HEADER_BYTES", 10_000)
    trace = {"before": [[n] for n in range(5000)], "traceEvents": [complete("op", 0, 1)]}
    with pytest.raises(InputError, match="which is the limit"):
        open_capture(write_trace(tmp_path / "trace.json", trace))


def test_a_value_in_a_database(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "MAX_VALUE_BYTES", 1000)
    path = tmp_path / "profile.db"
    db = apsw.Connection(str(path))
    db.execute("CREATE TABLE t (x); INSERT INTO t VALUES (zeroblob(2000))")
    db.close()
    with pytest.raises(InputError, match="which is the limit"), sqlite.reading(path) as db:
        sqlite.select(db, ["x"], "FROM t")


def test_stray_quotes_on_every_line_are_not_read_over_and_over(tmp_path, open_capture, monkeypatch):
    path = write_sheet(tmp_path / "k.csv", [kernel_row("a", 0, 1), kernel_row("b", 5, 1)])
    *before, last = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join([*before, b'a","\n' * 1000, last]))
    read_lines, reader = [], csv_file._reader

    def counted(lines, delimiter):
        return reader((read_lines.append(1) or line for line in lines), delimiter)

    monkeypatch.setattr(csv_file, "_reader", counted)
    capture = open_capture(path)
    assert capture.summary.kernels == 2
    assert [warning.count for warning in capture.receipt.warnings] == [1000]
    assert len(read_lines) < 50_000  # the square would be 500,000


def test_graph_text_that_is_parsed_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(text, "MAX_PARSED_BYTES", 1000)
    with pytest.raises(InputError, match="MB of text"):
        read(tmp_path / "graph.txt", as_text(MODEL, step=" "))
    assert read(tmp_path / "indented.txt", as_text(MODEL)).root.nodes

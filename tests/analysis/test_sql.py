import csv
import json
import re
import signal
import subprocess
import sys
from contextlib import closing
from dataclasses import astuple
from pathlib import Path

import pytest

import npuscope
from npuscope.analysis.sql import table_files
from npuscope.analysis.sql.query import PAGE_ROWS, Cursor, prepare
from npuscope.analysis.sql.schema import tables_of
from npuscope.cli.main import main
from npuscope.model.errors import CacheError, Cancelled, QueryError
from npuscope.model.files import OutputFile
from npuscope.model.progress import Progress
from npuscope.output.csv import save_csv
from npuscope.store.cache import cache_folder
from npuscope.ui.sql.examples import examples
from tests.support.systems import not_on_windows
from tests.support.traces import all_slices, complete, write_trace
from tests.support.windows import write_capture

MANUAL = (Path(__file__).parents[2] / "docs" / "commands.md").read_text("utf-8")
COUNTING = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) "


def records(capture, text, progress):
    pages = prepare(capture, text, progress).pages(progress)
    return [record for page in pages for record in page.records()]


@pytest.fixture
def folder(tmp_path):
    return write_capture(tmp_path, operator="=1+1")


@pytest.fixture
def capture(folder, open_capture):
    return open_capture(folder)


def rows(capture, text):
    return [tuple(record.values()) for record in records(capture, text, Progress())]


def filled(capture):
    return sorted(path.stem.split("-")[-1] for path in capture.folder.glob("sql-*"))


def test_the_demo_is_all_there_and_every_example_has_rows(open_capture, demo_folder):
    capture = open_capture(demo_folder)
    documented = re.findall(r"```sql\n(.*?)```", MANUAL, re.DOTALL)
    assert len(documented) >= 5
    for text in (*documented, *examples().values()):
        assert rows(capture, text), text
    for name, table in tables_of(capture).items():
        assert rows(capture, f"SELECT count(*) FROM {name}") == [(table.row_count,)]
        assert all(f"`{one}`" in MANUAL for one in (name, *table.columns) if name != "kernel")
    counted = "SELECT count(*) FROM slice JOIN track ON track.id = track_id WHERE NOT mirror"
    assert rows(capture, counted) == [(capture.summary.slices,)]
    for flow in rows(capture, "SELECT * FROM flow WHERE rowid % 500 = 1"):
        assert flow in map(astuple, capture.flows_of(flow[1]))


@pytest.mark.parametrize("apart_cells", [0, 10**9])
def test_slices_are_exact(tmp_path, open_capture, monkeypatch, apart_cells):
    monkeypatch.setattr(table_files, "APART_CELLS", apart_cells)
    events = [complete(f"n'{n % 7}\0", 2**60 + n * 11, n % 30, tid=n % 2) for n in range(300)]
    write_trace(tmp_path / "trace.json", events)
    capture = open_capture(tmp_path / "trace.json")
    expected = sorted((*astuple(one), one.end_ns) for one in all_slices(capture))
    assert len(expected) == 300
    assert rows(capture, "SELECT * FROM slice ORDER BY id") == expected


def test_kernels_are_those_of_the_kernel_table(folder):
    with npuscope.open(folder) as profile:
        for found, kernel in zip(
            profile.sql("SELECT * FROM kernel"), profile.kernels(), strict=True
        ):
            expected = {key: None if value == "" else value for key, value in kernel.items()}
            assert {key: found[key] for key in kernel} == expected


def test_only_the_tables_of_a_sound_query_are_filled(capture):
    with pytest.raises(QueryError, match="no such column: nam"):
        rows(capture, "SELECT nam FROM slice")
    assert filled(capture) == []
    assert rows(capture, "SELECT count(*) FROM Slice JOIN kernel USING (name); -- all") == [(3,)]
    assert filled(capture) == ["kernel", "slice"]


def test_a_cancelled_fill_leaves_nothing(capture):
    progress = Progress(lambda _, fraction: fraction and progress.cancel())
    with pytest.raises(Cancelled):
        prepare(capture, "SELECT * FROM slice", progress)
    assert filled(capture) == []
    assert list(cache_folder().iterdir()) == [capture.folder]


def test_a_damaged_table_is_rebuilt(capture):
    prepare(capture, "SELECT * FROM slice", Progress()).files["slice"].write_bytes(b"x" * 5000)
    with pytest.raises(CacheError, match="again"):
        rows(capture, "SELECT * FROM slice")
    assert len(rows(capture, "SELECT * FROM slice WHERE category != 'overlap'")) == 5


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ATTACH '{file}' AS other", "read-only"),
        ("VACUUM INTO '{file}'", "read-only"),
        ("PRAGMA query_only = 0", "read-only"),
        ("SELECT * FROM pragma_database_list", "read-only"),
        ("DELETE FROM slice RETURNING id", "read-only"),
        ("CREATE TEMP TABLE t (x)", "read-only"),
        ("BEGIN", "read-only"),
        ("SELECT * FROM sqlite_master", "table_column"),
        ("SELECT load_extension('{file}')", "not authorized"),
        ("SELECT 1; SELECT 2", "one statement"),
        (" -- nothing", "empty"),
        ("", "empty"),
        ("SELECT ?", "parameter"),
        ("SELECT '\0'", "NUL"),
        ("SELECT '\udcff'", "UTF-8"),
        ("SELECT CAST(x'ff' AS TEXT)", "UTF-8"),
        ("SELECT zeroblob(2000000)", "larger than"),
        ('SELECT "nam" FROM slice', "no such column"),
        ("SELECT * FROM slices", "The tables are slice, track"),
        ("SELEC 1", "syntax error"),
    ],
)
def test_refusals(capture, tmp_path, text, cause):
    with pytest.raises(QueryError, match=cause):
        rows(capture, text.format(file=tmp_path / "out.db"))
    assert not (tmp_path / "out.db").exists()


def test_odd_values_and_names_fit_json(capture):
    text = "SELECT x'0aff' AS a, 1e999 AS a, -1 AS b, value FROM json_each('[7]')"
    assert records(capture, text, Progress()) == [{"a": "0aff", "a:2": "inf", "b": -1, "value": 7}]


def test_an_endless_result_comes_in_pages_bounded_in_rows_and_size(capture):
    with closing(Cursor(prepare(capture, COUNTING + "SELECT i FROM n", Progress()))) as result:
        both = [row for _ in range(2) for row in result.next_page(Progress()).tuples()]
        assert both == [(n + 1,) for n in range(2 * PAGE_ROWS)]
        assert result.has_more
    wide = prepare(capture, COUNTING + "SELECT hex(zeroblob(400000)) FROM n", Progress())
    with closing(Cursor(wide)) as result:
        assert len(result.next_page(Progress())) < 20


def test_export_holds_every_page_as_inert_text(capture, tmp_path):
    query = prepare(capture, COUNTING + "SELECT i, '=1+1' AS \"=x\" FROM n LIMIT 2500", Progress())
    assert save_csv(OutputFile(tmp_path / "out.csv"), query, Progress()) == 2500
    lines = list(csv.reader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert (lines[0], lines[-1]) == (["i", "'=x"], ["2500", "'=1+1"])


def test_the_command(folder, capsys):
    def run(text, *options):
        return main(["sql", str(folder), text, *options]), *capsys.readouterr()

    text = "SELECT name, duration_ns FROM slice WHERE depth = 1"
    assert json.loads(run(text, "--json")[1]) == [{"name": "=1+1", "duration_ns": 30000}]
    assert json.loads(run(text + " LIMIT 0", "--json")[1]) == []
    assert run(text, "--csv", "--rank", "0")[:2] == (0, "name,duration_ns\n'=1+1,30000\n")
    assert run(text)[1] == "name  duration_ns\n=1+1        30000\n"
    status, out, err = run("SELECT sum(start_ns * 2) FROM slice", "--json")
    assert (status, out) == (1, "")
    assert "integer overflow" in err


@not_on_windows("Ctrl+C cannot be sent to one process")
def test_ctrl_c_ends_an_endless_query(folder):
    text = COUNTING + f"SELECT i FROM n WHERE i <= {PAGE_ROWS + 1}"
    words = [sys.executable, "-u", "-m", "npuscope", "sql", str(folder), text, "--csv"]
    with subprocess.Popen(
        words,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        try:
            assert f"{PAGE_ROWS}\n" in iter(child.stdout.readline, "")
            with pytest.raises(subprocess.TimeoutExpired):
                child.wait(0.2)
            child.send_signal(signal.SIGINT)
            assert child.wait(60) == 130
            assert "Traceback" not in child.stderr.read()
        finally:
            child.kill()

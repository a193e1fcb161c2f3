import shutil
from contextlib import closing

import apsw
import pytest

from npuscope.model.errors import InputError
from npuscope.readers import sqlite
from tests.support.systems import IS_WINDOWS


def make(path, script="CREATE TABLE t (a); INSERT INTO t VALUES (1)"):
    with closing(apsw.Connection(str(path))) as db:
        db.execute(script).fetchall()
    return path


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_only_stored_columns_of_real_tables_are_listed_and_the_rest_never_runs(tmp_path):
    path = make(
        tmp_path / ("a #%.db" if IS_WINDOWS else "a ?#%.db"),
        """CREATE TABLE "odd "" name" (a, b AS (a + 1)); CREATE VIEW v AS SELECT 1;
        CREATE VIRTUAL TABLE pages USING dbstat""",
    )
    with sqlite.reading(path) as db:
        assert sqlite.table_columns(db) == {'odd " name': ["a"]}
        for query in ("SELECT * FROM v", "SELECT * FROM pages", 'SELECT "no column"'):
            with pytest.raises(apsw.SQLError):
                db.execute(query)


def test_text_that_is_not_utf8_is_read(tmp_path):
    path = make(tmp_path / "a.db", "CREATE TABLE t AS SELECT CAST(x'61ff' AS TEXT) a, 2 b")
    with sqlite.reading(path) as db:
        assert sqlite.select(db, ["a", "b"], "FROM t") == [("a\ufffd", 2)]


@pytest.mark.parametrize(
    ("damage", "word"),
    [
        (lambda data: data[:-100], "truncated"),
        (lambda data: data[:40], "truncated"),
        (lambda data: b"hello", "not a SQLite database"),
        (lambda data: data[:100] + b"\xff" * (len(data) - 100), "damaged"),
    ],
)
def test_bad_files_are_explained(tmp_path, damage, word):
    path = make(tmp_path / "a.db")
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(InputError, match=word), sqlite.reading(path) as db:
        sqlite.table_columns(db)


def test_a_pending_wal_is_read_from_a_copy(tmp_path):
    source, cache = tmp_path / "source", tmp_path / "cache"
    source.mkdir()
    cache.mkdir()
    with closing(apsw.Connection(str(make(tmp_path / "a.db")))) as db:
        db.execute("PRAGMA journal_mode = WAL; INSERT INTO t VALUES (2)").fetchall()
        for name in ("a.db", "a.db-wal"):
            shutil.copy(tmp_path / name, source)
    before = contents(source)
    files = (source / "a.db", sqlite.pending_wal(source / "a.db"))
    with sqlite.reading(sqlite.readable_path(files, cache)) as db:
        assert db.execute("SELECT a FROM t").get == [1, 2]
    with sqlite.reading(files[0]) as db:
        assert db.execute("SELECT a FROM t").get == 1
    assert contents(source) == before
    assert sqlite.pending_wal(tmp_path / "a.db") is None

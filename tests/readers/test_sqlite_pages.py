"""The page decoder either agrees with SQLite or declines."""

import random
from contextlib import closing

import apsw
import numpy as np
import pytest

from npuscope.readers import sqlite
from npuscope.readers.ascend_db.columns import as_int, as_real
from npuscope.readers.sqlite_pages import Rows, Unusual

MISSING = -77
EDGES = [sign * (1 << bits) + by for bits in (0, 7, 15, 23, 31, 47, 62)
         for sign in (1, -1) for by in (-1, 0)] + [-(1 << 63), (1 << 63) - 1]  # fmt: skip


def write(path, script, rows=()):
    with closing(apsw.Connection(str(path))) as db:
        db.execute(f"PRAGMA synchronous = OFF; {script}").fetchall()
        with db:
            for row in rows:
                db.execute(f"INSERT INTO t VALUES ({','.join('?' * len(row))})", row)
    return path


def random_table(path, rng, count, page_bytes):
    def integer():
        return rng.choice([None, rng.choice(EDGES), rng.getrandbits(rng.randrange(1, 64))])

    ids = rng.sample(range(1, rng.choice([2 * count, 1 << 20, 1 << 50])), count)
    rows = [
        (
            integer(),
            "x" * rng.randrange(5),
            one,
            rng.choice([None, str(rng.getrandbits(rng.randrange(1, 64)))]),
            rng.choice([integer(), rng.uniform(-1e9, 1e9), float("inf")]),
            rng.choice([None, 3.0, rng.random()]),
            300,
        )
        for one in ids
    ]
    columns = "a INTEGER, skipped, id INTEGER PRIMARY KEY, digits TEXT, n NUMERIC, r REAL, same"
    write(path, f"PRAGMA page_size = {page_bytes}; CREATE TABLE t ({columns})", rows)
    return sorted(ids)


def assert_agrees(rows, db, first, last):
    ints, reals = ("a", "id", "digits", "same"), ("a", "digits", "n", "r")
    got_ints = [rows.ints(name, MISSING).tolist() for name in ints]
    got_reals = [rows.reals(name) for name in reals]

    def cells(name):
        rest = "FROM t WHERE _rowid_ BETWEEN ? AND ?"
        return [cell for (cell,) in sqlite.select(db, [name], rest, (first, last))]

    assert rows.rowids.tolist() == cells("_rowid_")
    for name, got in zip(ints, got_ints, strict=True):
        assert got == [MISSING if cell is None else as_int(cell) for cell in cells(name)]
    for name, got in zip(reals, got_reals, strict=True):
        np.testing.assert_array_equal(got, np.array([*map(as_real, cells(name))], np.float64))


@pytest.mark.parametrize("seed", range(12))
def test_any_range_of_a_plain_table_is_read_as_sqlite_reads_it(tmp_path, seed):
    rng, path = random.Random(seed), tmp_path / "a.db"
    ids = random_table(path, rng, (1, 40, 2000)[seed % 3], (512, 512, 4096, 65536)[seed % 4])
    with sqlite.reading(path) as db:
        ranges = [sorted(rng.choices(ids, k=2)) for _ in range(6)]
        for first, last in [(ids[0], ids[-1]), *ranges]:
            first -= rng.randrange(2)
            assert_agrees(Rows(db, path, "t", first, last), db, first, last)


def test_damaged_pages_are_declined_or_read_as_sqlite_reads_them(tmp_path):
    rng, path = random.Random(0), tmp_path / "a.db"
    ids = random_table(path, rng, 1200, 512)
    whole = path.read_bytes()
    interior = [at for at in range(512, len(whole), 512) if whole[at] == 5]
    assert len(interior) > 1
    outcomes = []
    for _ in range(300):
        damaged = bytearray(whole)
        page = rng.choice(rng.choice([interior, range(512, len(whole), 512)]))
        for _ in range(rng.choice([1, 1, 4])):
            damaged[page + rng.randrange(rng.choice([24, 512]))] = rng.choice(
                [0, 2, 5, 13, 255, rng.randrange(256)]
            )
        path.write_bytes(damaged)
        first, last = sorted(rng.choices(ids, k=2))
        with sqlite.reading(path) as db:
            try:
                assert_agrees(Rows(db, path, "t", first, last), db, first, last)
                outcomes.append("read")
            except Unusual:
                outcomes.append("declined")
    assert min(outcomes.count("read"), outcomes.count("declined")) > 50


@pytest.mark.parametrize(
    "script",
    [
        *(
            f"CREATE TABLE t (a); INSERT INTO t VALUES (1), ({value})"
            for value in ("1.5", "''", "'-1'", "'1 '", "x'31'", "'9223372036854775808'")
        ),
        "CREATE TABLE t (a REAL); INSERT INTO t VALUES (1)",
        "CREATE TABLE t (a, b); INSERT INTO t VALUES (1, zeroblob(9000))",
        "CREATE TABLE t (b); INSERT INTO t VALUES (1); ALTER TABLE t ADD a DEFAULT 5",
        "CREATE TABLE t (b AS (7), a); INSERT INTO t VALUES (1)",
        "CREATE TABLE t (a PRIMARY KEY) WITHOUT ROWID; INSERT INTO t VALUES (1)",
        "PRAGMA encoding = 'UTF-16le'; CREATE TABLE t (a); INSERT INTO t VALUES (char(0x3131))",
        "CREATE TABLE t (a); INSERT INTO t (rowid, a) VALUES (-1, 1), (1, 1)",
        "CREATE TABLE t (a)",
    ],
)
def test_what_is_not_plain_is_declined(tmp_path, script):
    path = write(tmp_path / "a.db", script)
    with sqlite.reading(path) as db, pytest.raises(Unusual):
        Rows(db, path, "t", -1, db.execute("SELECT count(*) FROM t").get).ints("a", MISSING)


@pytest.mark.parametrize(
    "key", ["INT PRIMARY KEY", "INTEGER PRIMARY KEY DESC", "INTEGER, PRIMARY KEY (a DESC)"]
)
def test_a_primary_key_is_not_always_the_rowid(tmp_path, key):
    path = write(tmp_path / "a.db", f"CREATE TABLE t (a {key})", [(50,), (60,)])
    with sqlite.reading(path) as db:
        last = db.execute("SELECT max(_rowid_) FROM t").get
        assert Rows(db, path, "t", 1, last).ints("a", MISSING).tolist() == [50, 60]

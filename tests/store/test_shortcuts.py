"""The build's faster ways must write the same blocks as its plain ones."""

import random
from contextlib import closing

import pytest

from npuscope.model import sqlite
from npuscope.model.progress import Progress
from npuscope.store import manifest as names
from npuscope.store.build import held_slices, tracks
from npuscope.store.build.index import BuildOrder, build_index
from npuscope.store.loader import find_sources
from tests.support.traces import EPOCH_NS, complete, flow, named, write_trace


def blocks_of(trace, folder):
    folder.mkdir()
    build_index(BuildOrder(find_sources(trace)[0], folder, 0), Progress())
    with closing(sqlite.connect(folder / names.INDEX_FILE, immutable=True)) as db:
        return db.execute("SELECT name, number, data FROM block ORDER BY 1, 2").fetchall()


@pytest.mark.parametrize(("seed", "has_stray"), [(0, False), (1, False), (2, False), (3, True)])
def test_small_tracks_and_held_rows_change_no_block(seed, has_stray, tmp_path, monkeypatch):
    rng = random.Random(seed)

    def slices(name, pid, tid, **fields):
        for _ in range(rng.choice([1, 2, 40])):
            start_ns = EPOCH_NS + rng.randrange(60) * rng.choice([100, 3000])
            duration_ns = rng.choice([0, 1, 100, 900, 70_000])
            yield complete(f"{name}{rng.randrange(5)}", start_ns, duration_ns, pid, tid, **fields)

    host = [one for tid in range(30) for one in slices("aten::op", 1, tid, cat="cpu_op")]
    core = {"Task Type": "AI_CORE"}
    device = [one for tid in range(10) for one in slices("Add", 5, tid, args=core)]
    events = [*named(1, "Python"), *named(5, "Ascend Hardware"), *host, *device]
    for number, kernel in enumerate(device):
        events += flow("async_npu", number, rng.choice(host), kernel)
    if has_stray:
        events.append(complete("stray", 0, 5, cat="cpu_op"))
    trace = write_trace(tmp_path / "t.json", events)

    fast = blocks_of(trace, tmp_path / "fast")
    monkeypatch.setattr(tracks, "_TOGETHER", 1)
    monkeypatch.setattr(held_slices, "HELD_BYTES", 0)
    assert fast == blocks_of(trace, tmp_path / "plain")

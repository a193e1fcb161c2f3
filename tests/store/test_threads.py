"""Threads change neither the index nor the bound on memory."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import apsw

from npuscope.model.progress import Progress
from npuscope.store.build import index, tracks
from npuscope.store.loader import find_sources
from npuscope.store.manifest import INDEX_FILE
from npuscope.workers import Pool
from tests.support.traces import EPOCH_NS, complete, write_trace


def test_threads_write_the_same_index(tmp_path, monkeypatch):
    rng = random.Random(0)
    events = [
        complete(
            f"op{rng.randrange(9)}", EPOCH_NS + rng.randrange(9999), rng.randrange(500), 1, tid
        )
        for tid in range(6)
        for _ in range(rng.randrange(1, 300))
    ]
    write_trace(path := tmp_path / "trace.json", events)

    def blocks(workers):
        (folder := tmp_path / str(workers)).mkdir()
        index.build_index(index.BuildOrder(*find_sources(path), folder, workers), Progress())
        with closing(apsw.Connection(str(folder / INDEX_FILE))) as db:
            return sorted(db.execute("SELECT * FROM block"))

    alone = blocks(0)
    monkeypatch.setattr(index, "Pool", lambda _, progress: Pool(0, progress))
    for name in ("_LARGE", "_TINY_ITEMS", "TILE_ITEMS"):
        monkeypatch.setattr(tracks, name, 20)
    assert blocks(4) == alone


def test_tracks_start_side_by_side_while_there_is_room(monkeypatch):
    monkeypatch.setattr(tracks, "_ITEMS_BESIDE", 50_000)
    counts = [90_000, 80_000, 40_000, 30_000, 9, 8]
    running, seen, pair = set(), [], threading.Barrier(2, timeout=60)

    def write(batch):
        running.add(count := batch[0].count)
        seen.append(set(running))
        if count in (80_000, 40_000):
            pair.wait()
        running.remove(count)
        return batch

    with ThreadPoolExecutor(4) as pool:
        batches = [[SimpleNamespace(count=count)] for count in counts]
        written = [track.count for track in tracks._within_memory(pool, 4, write, batches)]
    assert sorted(written) == sorted(counts)
    assert max(map(sum, seen)) <= 140_000
    assert not any({9, 8} <= one for one in seen)

import errno
import random
from contextlib import closing

import numpy as np
import pytest

from npuscope.model.arrays import NONE, narrowed
from npuscope.readers import spool
from npuscope.readers.collector import ENCLOSING, NEXT, SAMPLE, Points
from npuscope.store.build.anchors import Anchors
from npuscope.store.build.rows import depths


@pytest.mark.parametrize("seed", range(5))
def test_a_spool_gives_each_lane_back_in_arrival_order(seed, tmp_path, monkeypatch):
    monkeypatch.setattr(spool, "RUN_RECORDS", 50)
    monkeypatch.setattr(spool, "_BUFFER_RECORDS", 7)
    rng = np.random.default_rng(seed)
    lanes, time_ns = rng.integers(4, size=300), rng.integers(10**15, size=300)
    with closing(spool.Spool(tmp_path / "spool", SAMPLE)) as held:
        for part in np.split(np.arange(300), np.sort(rng.integers(300, size=12))):
            held.add(lanes[part], time_ns=time_ns[part], value=part)
        for lane in range(5):
            arrived = np.flatnonzero(lanes == lane)
            assert held.read(lane).tolist() == list(zip(time_ns[arrived], arrived, strict=True))
            assert [column.tolist() for column in held.columns(lane, ("value", "time_ns"))] == [
                arrived.tolist(),
                time_ns[arrived].tolist(),
            ]


def test_a_spool_reports_a_run_that_it_failed_to_write(tmp_path, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "full")

    monkeypatch.setattr(spool, "RUN_RECORDS", 2)
    monkeypatch.setattr(spool, "group_order", fail)
    with closing(spool.Spool(tmp_path / "spool", SAMPLE)) as held:
        held.add(np.zeros(2, np.int64), time_ns=1, value=1)
        with pytest.raises(OSError, match="full"):
            held.counts()


@pytest.mark.parametrize(
    ("values", "size"),
    [([0], 1), ([-128, 127], 1), ([128], 2), ([-129], 2), ([2**31], 8), ([-1, 2**63 - 1], 8)],
)
def test_narrowed_integers_keep_their_values(values, size):
    found = narrowed(np.array(values))
    assert (found.tolist(), found.dtype.kind, found.itemsize) == (values, "i", size)


@pytest.mark.parametrize("seed", range(20))
def test_points_bind_to_the_slices_that_a_plain_search_finds(seed):
    rng = random.Random(seed)
    refs = rng.sample(range(400), 300)
    tracks = [
        sorted((rng.randrange(900), -rng.randrange(1, 30), refs.pop()) for _ in range(size))
        for size in (3, 40, 200)
    ]
    points = [
        (rng.choice([rng.randrange(400), ENCLOSING, NEXT]), rng.randrange(3), rng.randrange(950))
        for _ in range(rng.choice([10, 400]))
    ]
    anchors = Anchors([Points(*np.array(part).T) for part in (points[:4], points[4:])])
    for lane, track in enumerate(tracks):
        start, minus, ref = np.array(track).T
        depth = depths(start, -minus)
        rows = [np.flatnonzero(depth == row) for row in range(depth.max() + 1)]
        anchors.bind(lane, start, -minus, ref, ref + 1000, rows)

    def searched(ref, lane, time):
        if ref == ENCLOSING:
            found = [one for one in tracks[lane] if one[0] <= time <= one[0] - one[1]][-1:]
        elif ref == NEXT:
            found = [one for one in tracks[lane] if one[0] >= time]
        else:
            found = [one for track in tracks for one in track if one[2] == ref]
        return found[0][2] + 1000 if found else NONE

    bound = [*anchors.result(0)[0], *anchors.result(1)[0]]
    assert bound == [searched(*point) for point in points]

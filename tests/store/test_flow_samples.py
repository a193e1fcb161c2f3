import random

import numpy as np
import pytest

from npuscope.model.progress import Progress
from npuscope.model.timeline import Window
from npuscope.store import flows
from tests.support.traces import EPOCH_NS, complete, flow, write_trace

COUNT = 7000


@pytest.fixture
def capture(tmp_path, open_capture):
    events = []
    for n in range(COUNT):
        ends = [complete("a", EPOCH_NS + 100 * n + 7 * tid, 50, tid=tid) for tid in (1, 2)]
        events += [*ends, *flow("often" if n % 100 else "rare", n, *ends)]
    return open_capture(write_trace(tmp_path / "trace.json", events))


def test_a_sample_is_every_flow_at_the_slices_or_an_even_choice(capture, monkeypatch):
    chance = random.Random(1)
    for _ in range(60):
        kind = chance.choice(["often", "rare"])
        first_ns = EPOCH_NS + chance.randrange(100 * COUNT)
        last_ns = first_ns + int(10 ** chance.uniform(2.1, 6))
        tracks = chance.choice([[0], [1], [0, 1]])
        rows = [ids for one in tracks if (ids := capture.ids_starting(one, 0, first_ns, last_ns))]
        expected = {
            tuple(ends)
            for ends in np.column_stack(capture.flow_columns(kind)).tolist()
            if any(first_ns <= ends[2 + one] <= last_ns for one in tracks)
        }
        sample = capture.flows.sample(kind, rows, Window(first_ns, last_ns), 100, Progress())
        found = set(map(tuple, sample.ends.tolist()))
        assert found <= expected
        assert len(found) == len(sample.ends) == (len(expected) if len(expected) <= 100 else 50)
        assert sample.is_thinned == (len(expected) > 100)

    monkeypatch.setattr(flows, "_SAMPLED_TILES", 2)
    whole = [capture.ids_starting(0, 0, 0, 2 * EPOCH_NS)]
    sample = capture.flows.sample("rare", whole, Window(0, 2 * EPOCH_NS), 100, Progress())
    assert sample.is_thinned
    assert 0 < len(sample.ends) < COUNT // 100
    assert np.ptp(sample.ends[:, 2]) > 95 * COUNT

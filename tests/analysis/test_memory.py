import numpy as np
import pytest

import npuscope
from npuscope.analysis.allocations import owner
from npuscope.analysis.memory import alive_at, memory_curves, peak
from tests.support.memory import RESIDENT, write_memory
from tests.support.samples import sample
from tests.support.sheets import kernel_row, write_sheet


@pytest.mark.parametrize("count", [1, 40, 6000])  # the last has coarser levels
def test_peak_outline_and_live_blocks_equal_a_plain_count(tmp_path, open_capture, count):
    rng = np.random.default_rng(count)
    spans = np.sort((rng.permutation(2 * count) * 10 + 100).reshape(-1, 2)).tolist()
    blocks = [
        (f"op{at % 5}", int(rng.integers(1, 999)), start, end if at % 9 else None, 0)
        for at, (start, end) in enumerate(spans)
    ]
    capture = open_capture(write_memory(tmp_path / "t.json", blocks))
    (memory,) = memory_curves(capture)
    totals = np.full(20 * count + 100, RESIDENT)
    for _, size, start, end, _ in blocks:
        totals[start:end] += size
    top = peak(memory)
    assert (memory.start_ns, top.time_ns) == (100, totals.argmax())
    assert top.allocated_bytes == totals.max()
    assert np.nanmax(memory.allocated.outline(memory.start_ns, memory.end_ns, 50)) == totals.max()
    for time in [*spans[-1], *rng.integers(100, len(totals), 5).tolist()]:
        sizes = [size for _, size, start, end, _ in blocks if start <= time < (end or np.inf)]
        instant = alive_at(memory, time)
        assert instant.alive.size_bytes.tolist() == sorted(sizes, reverse=True)
        assert (instant.alive_bytes, instant.before_bytes) == (sum(sizes), RESIDENT)
    assert owner(capture, top.alive, 0).start_ns == top.alive.start_ns[0] - 2


def test_without_totals_the_allocations_are_summed(tmp_path):
    folder = tmp_path / "r_ascend_pt" / "ASCEND_PROFILER_OUTPUT"
    folder.mkdir(parents=True)
    write_sheet(folder / "kernel_details.csv", [kernel_row("mm", 1000, 9000)])
    (folder / "operator_memory.csv").write_text(
        "Name,Size(KB),Allocation Time(us),Release Time(us),Device Type\n"
        ",1,,9,NPU:0\na,2,2,4,NPU:0\nb,4,4,,NPU:0\ncann::c,64,3,5,NPU:0\n"
    )
    with npuscope.open(folder.parent) as profile:
        (top,), (later,) = profile.memory(), profile.memory(at_ns=9000)
    assert (top["summed"], top["time_ns"], top["allocated_bytes"]) == (True, 4000, 5 * 1024)
    assert [one["operator"] for one in top["alive"]] == ["cann::c", "b", None]
    assert (top["ge_bytes"], later["alive_bytes"]) == (64 * 1024, 4 * 1024)


@pytest.mark.parametrize("form", ["text", "db"])
def test_real_blocks_have_operators_and_ges_stay_out_of_the_total(open_capture, form):
    capture = open_capture(sample(f"ascend/{form}/level2/rank0_ascend_pt"))
    (memory,) = memory_curves(capture)
    blocks = memory.allocations
    assert (peak(memory).allocated_bytes, blocks.by_ge.sum()) == (1_245_688_832, 57)
    assert all(owner(capture, blocks, row) for row in range(len(blocks)))
    first = alive_at(memory, int(blocks.start_ns[blocks.by_ge].min()))
    assert first.ge_bytes
    assert first.before_bytes == first.allocated_bytes - first.alive_bytes + first.ge_bytes

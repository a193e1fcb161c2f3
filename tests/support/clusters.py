"""Synthetic clusters, in which a late rank and clock offsets can be planted."""

import random

from npuscope.model.progress import Progress
from npuscope.run.choice import Choice
from npuscope.run.resolve import resolve
from tests.support.traces import EPOCH_NS, complete, flow, named, write_trace


def write_cluster(folder, ranks, *, late=None, offsets_ns=None, steps=3, extra=()):
    """In each step a rank computes, then joins an all-reduce that ends when all have joined."""
    rng, events = random.Random(0), {}
    for rank in range(ranks):
        events[rank] = [
            *named(1, "Python", {1: "Thread 1"}),
            *named(2, "Ascend Hardware", {5: "Stream 5"}),
            *named(3, "HCCL", {0: "Group g Communication"}),
        ]
    for step in range(steps):
        work_ns = [100_000 + rng.randrange(2000) + 60_000 * (rank == late) for rank in range(ranks)]
        for rank, own_ns in enumerate(work_ns):
            at_ns = EPOCH_NS + step * 10**6 + (offsets_ns or {}).get(rank, 0)
            operator = complete("aten::mm", at_ns + 10, 50, cat="cpu_op")
            kernel = complete("MatMul", at_ns + 100, own_ns, 2, 5, args={"Task Type": "AI_CORE"})
            waiting_ns = max(work_ns) - own_ns + 200_000
            events[rank] += [
                complete(f"ProfilerStep#{step}", at_ns, 900_000, cat="cpu_op"),
                operator,
                kernel,
                *flow("async_npu", step, operator, kernel),
                complete(f"hcom_allReduce__7_{step}_1", at_ns + 100 + own_ns, waiting_ns, 3, 0),
                *(
                    complete(name, at_ns + 500_000, ns, 2, 5, args={"Task Type": "AI_CORE"})
                    for name, ns in extra
                ),
            ]
    for rank, own in events.items():
        write_trace(folder / f"rank{rank}_ascend_pt/ASCEND_PROFILER_OUTPUT/trace_view.json", own)
    return folder


def run_at(path):
    return resolve([path], Choice(), Progress(), summaries=True)

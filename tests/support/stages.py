"""Seeded synthetic captures that have a first stage."""

import random

from tests.support.databases import Profile
from tests.support.sheets import kernel_row, write_sheet
from tests.support.traces import EPOCH_NS, complete, named, write_trace

STEPS, _STEP_NS = 3, 1_000_000


def write_folder(parent, seed, *, has_trace=True, rank=0):
    """The host begins before the device. The sheet does not say which device it is of."""
    rng, output = random.Random(seed), parent / f"rank{rank}_ascend_pt" / "ASCEND_PROFILER_OUTPUT"
    streams = {5: "Stream 5", 6: "Stream 6"}
    events = [*named(1, "Python", {1: "Thread 1"}), *named(2, "Ascend Hardware", streams)]
    events.append({"ph": "M", "name": "process_labels", "pid": 2, "args": {"labels": "NPU 0"}})
    rows = []
    for step in range(STEPS):
        at_ns = EPOCH_NS + step * _STEP_NS
        events.append(complete(f"ProfilerStep#{step}", at_ns, _STEP_NS, cat="cpu_op"))
        for number in range(rng.randint(10, 20)):
            name, duration_ns = rng.choice(["Add", "MatMul", "Cast"]), rng.randint(1, 9000)
            at_ns, stream = at_ns + rng.randint(10_000, 20_000), 5 + number % 2
            cells = {"Stream ID": stream, "Input Shapes": rng.choice(["1,2", "3"])}
            rows.append(kernel_row(name, at_ns, duration_ns, **cells))
            args = {"Task Type": "AI_CORE"}
            events.append(complete(name, at_ns, duration_ns, 2, stream, args=args))
            events.append(complete(f"aten::{name}", at_ns - 500, 400, cat="cpu_op"))
    write_sheet(output / "kernel_details.csv", rows)
    if has_trace:
        write_trace(output / "trace_view.json", events)
    else:
        record = {"Component": "APP", "Timestamp(us)": EPOCH_NS // 1000, "Total Reserved(MB)": 2}
        write_sheet(output / "memory_record.csv", [record] * 200)
    (output.parent / f"profiler_info_{rank}.json").write_text(f'{{"rank_id": {rank}}}')
    return output.parent


def write_database(path, seed):
    """With operators whose names would give their kernels another role in a GPU's trace."""
    rng, profile, at_ns = random.Random(seed), Profile(), 0
    for link in range(1, rng.randint(10, 40)):
        at_ns += rng.randint(1000, 20_000)
        operator = rng.choice(["aten::mm", "c10d::send", "c10d::allreduce_"])
        profile.operator(operator, at_ns - 900, at_ns - 100, connections=[link])
        profile.call(
            rng.choice(["launch", "aclmdlRIExecuteAsync"]), at_ns - 800, at_ns - 200, 1, link
        )
        times_ns = at_ns, at_ns + rng.randint(1, 30_000)
        if rng.random() < 0.2:
            profile.collective(f"hcom_allReduce__1_{link}_1", *times_ns, connection=link)
        else:
            name = rng.choice(["Add", "MatMul", "allreduceAicpuKernel", "MEMORY_COPY_1"])
            info = {"opType": name[:3], "inputShapes": rng.choice(['"1,2"', '"3"'])}
            profile.kernel(name, *times_ns, rng.randint(0, 1), rng.randint(2, 3), link, **info)
    profile.write(path)
    return path

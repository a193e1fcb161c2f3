"""Writes the simulated kernels as the profiler's `kernel_details.csv`."""

import csv
from collections.abc import Sequence
from pathlib import Path
from random import Random

from npuscope.demo.device import COMPUTE_STREAM, UNALIGNED_SLOWDOWN, Execution
from npuscope.demo.network import CUBE, MIXED, VECTOR, DemoTensor, Kernel
from npuscope.demo.trace import NO_ID
from npuscope.model.kernels import COMMUNICATION_CORE
from npuscope.model.units import decimal

_CORES = {"aic": 24, "aiv": 48}
_TOTALS = {"aic": "aicore_time(us)", "aiv": "aiv_time(us)"}
_PIPES = {
    "aic": ("mac", "scalar", "mte1", "mte2", "fixpipe"),
    "aiv": ("vec", "scalar", "mte2", "mte3"),
}
# The share of a kernel's time in which each of those pipes is busy.
_BUSY = {
    (CUBE, "aic"): (0.86, 0.31, 0.62, 0.79, 0.24),
    (MIXED, "aic"): (0.56, 0.48, 0.38, 0.62, 0.51),
    (MIXED, "aiv"): (0.81, 0.33, 0.41, 0.27),
    (VECTOR, "aiv"): (0.34, 0.09, 0.83, 0.46),
}
_UNALIGNED = (0.86 / UNALIGNED_SLOWDOWN, 0.2, 0.3, 0.93, 0.12)  # the cube waits for its loads

Row = dict[str, object]


def write_kernel_details(path: Path, executions: Sequence[Execution]) -> None:
    random = Random(0)
    rows = []
    in_order = sorted(executions, key=lambda one: one.start_ns)
    previous_end_ns = in_order[0].start_ns
    for one in in_order:
        row = _shared(one, wait_ns=max(one.start_ns - previous_end_ns, 0))
        if one.kernel:
            row |= _described(one.kernel) | _counted(one, one.kernel, random)
        rows.append(row)
        previous_end_ns = one.end_ns
    fullest = max(rows, key=len)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(fullest), restval="N/A")
        writer.writeheader()
        writer.writerows(rows)


def _shared(one: Execution, wait_ns: int) -> Row:
    kernel = one.kernel
    return {
        "Step Id": one.step,
        "Device_id": 0,
        "Model ID": NO_ID,
        "Task ID": one.task_id if kernel else "N/A",
        "Stream ID": COMPUTE_STREAM.tid if kernel else "N/A",
        "Name": one.name,
        "Type": kernel.type if kernel else "hcom_allReduce_",
        "OP State": "dynamic" if kernel else "N/A",
        "Accelerator Core": kernel.core if kernel else COMMUNICATION_CORE,
        "Start Time(us)": f"{decimal(one.start_ns)}\t",
        "Duration(us)": decimal(one.end_ns - one.start_ns),
        "Wait Time(us)": decimal(wait_ns),
        "Block Dim": _CORES["aiv" if kernel.core == VECTOR else "aic"] if kernel else 0,
    }


def _described(kernel: Kernel) -> Row:
    return {
        "Mix Block Dim": _CORES["aiv"] if kernel.core == MIXED else 0,
        "HF32 Eligible": "NO",
        **_tensors("Input", kernel.inputs),
        **_tensors("Output", kernel.outputs),
        "Context ID": 0 if kernel.core == MIXED else "N/A",
    }


def _tensors(side: str, tensors: Sequence[DemoTensor]) -> Row:
    shapes = ";".join(",".join(map(str, tensor.shape)) for tensor in tensors)
    return {
        f"{side} Shapes": f'"{shapes}"',
        f"{side} Data Types": ";".join(tensor.dtype for tensor in tensors),
        f"{side} Formats": ";".join("ND" for _ in tensors),
    }


def _counted(one: Execution, kernel: Kernel, random: Random) -> Row:
    row: Row = {}
    share = random.uniform(0.93, 0.98)
    for unit, pipes in _PIPES.items():
        busy = (
            _UNALIGNED if kernel.is_unaligned and unit == "aic" else _BUSY.get((kernel.core, unit))
        )
        total_ns = round((one.end_ns - one.start_ns) * share) if busy else 0
        row[_TOTALS[unit]] = decimal(total_ns)
        row[f"{unit}_total_cycles"] = total_ns * one.mhz * _CORES[unit] // 1000
        for pipe, usual in zip(pipes, busy or [0.0] * len(pipes), strict=True):
            ratio = round(usual * random.uniform(0.94, 1.06), 3)
            row[f"{unit}_{pipe}_time(us)"] = decimal(round(total_ns * ratio))
            row[f"{unit}_{pipe}_ratio"] = ratio
        row[f"{unit}_icache_miss_rate"] = round(random.uniform(0, 0.02), 3) if busy else 0.0
    row["cube_utilization(%)"] = round(100 * share, 3) if kernel.core != VECTOR else 0
    return row

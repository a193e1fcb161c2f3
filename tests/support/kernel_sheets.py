"""Kernel tables as the profiler writes them, from rows that use the API's field names."""

import csv

from npuscope.model.units import decimal
from tests.support.traces import EPOCH_NS


def kernel(name, start_ns, duration_ns, **fields):
    defaults = {"step": "1", "type": name.split("_")[0], "core": "AI_CORE", "input_shapes": "8,8"}
    times = {"start_ns": EPOCH_NS + start_ns, "duration_ns": duration_ns}
    return {**defaults, "block_count": 1, "aic_mac_ratio": 0.5, "name": name, **times, **fields}


def random_kernels(rng, count):
    """In time order, with many ties and missing values."""
    return [
        kernel(
            f"{rng.choice(['Add', 'MatMul', 'cast', 'Gelu'])}_{rng.randrange(4)}",
            row * 1000,
            rng.choice([0, 7, rng.randrange(5000), rng.randrange(10**9)]),
            step=rng.choice(["9", "10", "11"]),
            core=rng.choice(["AI_CORE", "AI_CPU", "COMMUNICATION"]),
            input_shapes=rng.choice(["8,8", "16;4", None]),
            block_count=rng.choice([None, 1, 8, 40]),
            aic_mac_ratio=rng.choice([None, 0.0, 0.25, 0.875]),
            **({"type": None} if rng.random() < 0.2 else {}),
        )
        for row in range(count)
    ]


def write_kernels(folder, kernels):
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "kernel_details.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write(
            "Step Id,Stream ID,Name,Type,Accelerator Core,Start Time(us),Duration(us),Block Dim,"
            "Input Shapes,aic_mac_ratio\n"
        )
        for one in kernels:
            labels = one["step"], 2, one["name"], one["type"], one["core"]
            times = decimal(one["start_ns"]), decimal(one["duration_ns"])
            rest = one["block_count"], one["input_shapes"], one["aic_mac_ratio"]
            cells = (*labels, *times, *rest)
            csv.writer(file).writerow("N/A" if cell is None else cell for cell in cells)
    return path

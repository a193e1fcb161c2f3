"""Captures whose kernels have shapes."""

import csv
import json

from tests.support.model_runs import ModelRun

H100 = "NVIDIA H100 80GB HBM3"
MATMUL = {"type": "MatMulV2", "shapes": "4096,1024;2048,1024", "outputs": "4096,2048"}


def inputs(*dims, kind="c10::BFloat16", values=None):
    args = {"Input Dims": list(dims), "Input type": [kind if one else "" for one in dims]}
    return args | ({"Concrete Inputs": values} if values else {})


class WorkRun(ModelRun):
    def write(self, folder, chip=H100, listed_as=0):
        path = folder / "run.json"
        header = {"schemaVersion": 1, "deviceProperties": [{"id": listed_as, "name": chip}]}
        path.write_text(json.dumps(header | {"traceEvents": self.events}))
        return path


def write_npu_kernels(folder, *kernels, counters=True):
    """Back to back on 20 cores at 1,650 MHz. Each is a dictionary like `MATMUL`, with `us`."""
    rows, start_us = [], 1000
    for one in kernels:
        us, blocks = one["us"], one.get("blocks", 20)
        rows.append(
            {
                "Step Id": one.get("step", 1),
                "Name": one["type"],
                "Type": one["type"],
                "Accelerator Core": "AI_CORE",
                "Start Time(us)": start_us,
                "Duration(us)": us,
                "Block Dim": blocks,
                "Input Shapes": one["shapes"],
                "Input Data Types": one.get("types", "DT_BF16;DT_BF16"),
                "Output Shapes": one["outputs"],
                "Output Data Types": one.get("output_types", "DT_BF16"),
            }
        )
        if counters:
            rows[-1] |= {
                "aicore_time(us)": us,
                "aic_total_cycles": us * 1650 * blocks,
                "aic_mac_ratio": one.get("mac", 0.5),
                "aic_mte2_ratio": one.get("mte2", 0.1),
                "cube_utilization(%)": 100 * blocks / 20,
            }
        start_us += us
    path = folder / "kernel_details.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path

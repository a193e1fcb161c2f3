"""What chips can do at most, and what their counters are called."""

import re

from npuscope.model.work import Chip, Precision

_FP16, _TF32, _FP32, _INT8 = Precision

CUBE_FLOPS_PER_CYCLE = {_FP16: 8192, _TF32: 4096, _FP32: 2048, _INT8: 16384}
"""Of one Ascend core. Those of FP32 and HF32 are inferred from the most that was measured."""
CUBE_CORES = ("AI_CORE", "MIX_AIC")
CUBE_COUNTERS = ("aic_total_cycles", "aic_total_time_ns", "cube_utilization")
_PIPE = re.compile(r"(?:ai[cv]_)?(mac|vec|scalar|mte\d|fixpipe)_ratio")
_PIPES = {"mac": "cube", "vec": "vector", "scalar": "scalar"}

_NSYS = "nsys-ai, hardware.py"
_TORCH = "PyTorch, device_info.py"
_CANN = "CANN's platform_config; msmodeling, device.py"

# A regular expression for the recorded name. The first that fits decides. PyTorch's figures for
# the H100 assume sparsity, so they are halved here. Its TF32 is taken as half of its FP16.
_A100 = {_FP16: 312, _TF32: 156, _FP32: 19.5, _INT8: 624}
_H100 = {_FP16: 989, _TF32: 494.5, _FP32: 67, _INT8: 1979}
_MI300X = {_FP16: 1307.4, _TF32: 653.7, _FP32: 163.4, _INT8: 2614.9}
_GPUS = (
    (r"\bA100.SXM.*80GB", Chip("A100 SXM 80 GB", f"{_NSYS}; {_TORCH}", _A100, 2039)),
    (r"\bA100.*40GB", Chip("A100 40 GB", f"{_NSYS}; {_TORCH}", _A100, 1555)),
    (r"\bA100\b", Chip("A100", f"{_NSYS}; {_TORCH}", _A100)),
    (r"\bH100.(80GB HBM3|SXM)", Chip("H100 SXM", f"{_NSYS}; {_TORCH}", _H100, 3350)),
    (r"\bH200\b(?!.NVL)", Chip("H200", f"{_NSYS}; {_TORCH}", _H100, 4800)),
    (r"\bB200\b", Chip("B200", _NSYS, {_FP16: 2250}, 8000)),
    (r"\bMI300X\b", Chip("MI300X", _TORCH, _MI300X, 5300)),
)
# By cube cores and MHz, since a capture names only the family. A 910B4 has either of two memories.
_NPUS = {
    (24, 1850): Chip("910B1", _CANN),
    (24, 1800): Chip("910B2", _CANN, gb_per_s=1600),
    (20, 1800): Chip("910B3", _CANN, gb_per_s=1600),
    (20, 1500): Chip("910B4", _CANN),
    (8, 1060): Chip("310P3", _CANN),
    (10, 1060): Chip("310P1", _CANN),
}
USUAL_CUBE_COUNTS = (20, 24)
"""A largest kernel with so many blocks has filled the chip. A smaller one may not have."""


def gpu_named(name: str) -> Chip | None:
    """None for a part of a GPU, and for a list of different ones."""
    if "MIG" in name or "," in name:
        return None
    return next((chip for pattern, chip in _GPUS if re.search(pattern, name)), None)


def npu_with(cores: int, mhz: int) -> Chip | None:
    return _NPUS.get((cores, mhz))


def pipe_of(key: str) -> str | None:
    """Of a kernel column that is a pipe's ratio: cube, vector, scalar or transfer."""
    found = _PIPE.fullmatch(key)
    return _PIPES.get(found[1], "transfer") if found else None

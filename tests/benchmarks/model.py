"""Times the model tree and the efficiency: python -m tests.benchmarks.model [CAPTURE...]

Without a capture, it writes a synthetic GPU trace of a model with modules and shapes.
"""

import argparse
import json
import tempfile
import time
from pathlib import Path

import npuscope
from tests.benchmarks.processes import show

AIM_S = 3
_LAYERS, _BATCH_SIZES = 32, 200
_OPERATORS = ("aten::mm", "aten::mul", "aten::mm", "aten::add")
_STEP_EVENTS = 2 + _LAYERS * (1 + 4 * len(_OPERATORS))
_CALL_US = 20


def write_model_trace(path, events):
    """Steps of one model, whose batch size changes from step to step."""

    def event(name, cat, start_us, duration_us, args="", place='"pid":1,"tid":1'):
        times = f'"ts":{start_us},"dur":{duration_us}'
        return f',\n{{"ph":"X","cat":"{cat}","name":"{name}",{place},{times},"args":{{{args}}}}}'

    def module(name, start_us, duration_us):
        return event(f"nn.Module: {name}", "python_function", start_us, duration_us)

    layer_us = len(_OPERATORS) * _CALL_US + 2
    step_us = _LAYERS * layer_us + 10
    with path.open("w", encoding="ascii") as file:
        file.write('{"deviceProperties":[{"id":0,"name":"NVIDIA H100 80GB HBM3"}],"traceEvents":[')
        file.write('{"ph":"M","name":"process_name","pid":1,"args":{"name":"synthetic"}}')
        for step in range(events // _STEP_EVENTS + 1):
            at_us, rows = 10**6 + step * step_us, 64 + step % _BATCH_SIZES
            dims = json.dumps([[rows, 1024], [1024, 1024]]), json.dumps([[rows, 1024]] * 2)
            file.write(event(f"ProfilerStep#{step}", "user_annotation", at_us, step_us - 1))
            file.write(module("Net_0", at_us + 1, step_us - 4))
            for layer in range(_LAYERS):
                from_us = at_us + 2 + layer * layer_us
                parts = [module(f"Block_{layer}", from_us, layer_us - 1)]
                for place, name in enumerate(_OPERATORS):
                    us = from_us + 1 + place * _CALL_US
                    inputs = (
                        f'"Input Dims":{dims[place % 2]},"Input type":["c10::Half","c10::Half"]'
                    )
                    link = f'"correlation":{us},"device":0,"stream":7'
                    parts += [
                        module(f"Part_{layer * len(_OPERATORS) + place}", us, _CALL_US - 1),
                        event(name, "cpu_op", us + 1, 10, inputs),
                        event("cudaLaunchKernel", "cuda_runtime", us + 2, 5, link),
                        event(f"kernel_{place}", "kernel", us + 9, 15, link, '"pid":0,"tid":7'),
                    ]
                file.write("".join(parts))
        file.write("]}")
    return path


def measure(path):
    """Each is timed on a capture that was just opened, so that neither helps the other."""
    figures = {}
    for name in ("model", "efficiency"):
        with npuscope.open(path) as profile:
            start_s = time.perf_counter()
            rows = getattr(profile, name)()
            figures |= {f"{name}_s": time.perf_counter() - start_s, f"{name}_rows": len(rows)}
    return figures | {"both_s": figures["model_s"] + figures["efficiency_s"], "aim_s": AIM_S}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("captures", nargs="*", type=Path)
    parser.add_argument("--events", type=int, default=10_000_000, help="of the synthetic trace")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        generated = Path(scratch) / "synthetic_model.json"
        for path in options.captures or [write_model_trace(generated, options.events)]:
            show(path.name, measure(path))


if __name__ == "__main__":
    main()

"""A GPU trace, written event by event. Times are in µs."""

import json

from tests.support.traces import EPOCH_NS, complete


class Run:
    def __init__(self):
        self.events = []

    def add(self, name, start_us, end_us, cat="cpu_op", pid=100, tid=1, **args):
        start_ns, duration_ns = EPOCH_NS + start_us * 1000, (end_us - start_us) * 1000
        self.events.append(complete(name, start_ns, duration_ns, pid, tid, cat=cat, args=args))

    def mark(self, name, start_us, end_us):
        name = name if isinstance(name, str) else f"ProfilerStep#{name}"
        self.add(name, start_us, end_us, "user_annotation")

    def call(self, name, start_us, end_us, **args):
        self.add(name, start_us, end_us, "cuda_runtime", **args)

    def kernel(self, launch_us, start_us, end_us, name="gemm", **args):
        """Its launch takes 1 µs. With None for that, it has none."""
        args = {"correlation": len(self.events) + 1, "device": 0, "stream": 7} | args
        if launch_us is not None:
            self.call("cudaLaunchKernel", launch_us, launch_us + 1, **args)
        self.add(name, start_us, end_us, "kernel", args["device"], 7, **args)

    def write(self, folder):
        path = folder / "run.json"
        path.write_text(json.dumps({"schemaVersion": 1, "traceEvents": self.events}))
        return path

"""Writes a PyTorch GPU trace call by call."""

import json

from tests.support.traces import complete


class GpuRun:
    """The host makes a call every 10 µs. Each kernel takes 2 µs, as soon as its stream is free."""

    def __init__(self, pid=100, tid=100):
        self.events, self.now_ns = [], 1_000_000
        self._thread, self._free_ns, self._calls = (pid, tid), {}, 0

    def operator(self, name, **args):
        """Around the next call."""
        self._host("cpu_op", name, self.now_ns - 1000, 8000, args)

    def call(self, name, kernels=(), graph=None, stream=7, category="cuda_runtime"):
        self._calls += 1
        if name:
            self._host(category, name, self.now_ns, 5000, {"correlation": self._calls})
        for node, kernel in enumerate(kernels):
            start_ns = max(self._free_ns.get(stream, 0), self.now_ns + 3000)
            args = {"correlation": self._calls, "device": 1, "stream": stream}
            if graph is not None:
                args |= {"graph id": graph, "graph node id": graph and graph << 32 | node}
            self.events.append(complete(kernel, start_ns, 2000, 1, stream, cat="kernel", args=args))
            self._free_ns[stream] = start_ns + 2000
        self.now_ns += 10_000

    def eager(self, count, name="eager"):
        for _ in range(count):
            self.call("cudaLaunchKernel", [name])

    def replay(self, name, size, graph=None):
        self.call("cudaGraphLaunch", [f"{name}_{at % 5}" for at in range(size)], graph)

    def write(self, path):
        path.write_text(json.dumps({"deviceProperties": [], "traceEvents": self.events}))
        return path

    def _host(self, category, name, start_ns, duration_ns, args):
        event = complete(name, start_ns, duration_ns, *self._thread, cat=category, args=args)
        self.events.append(event)

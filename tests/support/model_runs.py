"""A GPU trace of a model, written as nested calls. Times are in µs."""

from contextlib import contextmanager

from tests.support.host_runs import Run
from tests.support.traces import EPOCH_NS, complete, flow

MAIN, AUTOGRAD = 1, 2


class ModelRun(Run):
    """Each call begins 1 µs before what it holds, and ends 1 µs after it."""

    def __init__(self):
        super().__init__()
        self.now_us, self.thread, self._free_us = 100, MAIN, 0

    @contextmanager
    def span(self, name, cat="cpu_op", **args):
        start_us, self.now_us = self.now_us, self.now_us + 1
        yield complete(name, EPOCH_NS + start_us * 1000, 0, 100, self.thread)
        self.now_us += 1
        self.add(name, start_us, self.now_us, cat, tid=self.thread, **args)

    def module(self, name):
        return self.span(f"nn.Module: {name}", "python_function")

    def launch(self, duration_us, name="gemm"):
        args = {"correlation": len(self.events) + 1, "device": 0, "stream": 7}
        with self.span("cudaLaunchKernel", "cuda_runtime", **args):
            start_us = max(self._free_us, self.now_us + 1)
        self._free_us = start_us + duration_us
        self.add(name, start_us, self._free_us, "kernel", 0, 7, **args)

    def operator(self, name, duration_us, kernel="gemm", **args):
        """It takes 4 µs on the host. Returns its place, for `backward`."""
        with self.span(name, **args) as place:
            self.launch(duration_us, kernel)
        return place

    @contextmanager
    def backward(self, name, forward=None):
        """Its linked child comes first, so what the caller launches lies beside that."""
        before, self.thread = self.thread, AUTOGRAD
        with self.span(f"autograd::engine::evaluate_function: {name}"):
            with self.span(name) as place:
                if forward:
                    self.events += flow("fwdbwd", len(self.events), forward, place)
            yield
        self.thread = before

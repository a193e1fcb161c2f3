"""A few steps of data-parallel training, with the faults that one opens a profiler to find.

The first step loads its kernels, one waits for its data, one stops for Python's garbage
collector, one runs at a lower clock, and each reads the gradient norm back before it goes on.
One layer is slow in every step, as its matrices are not aligned.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import count, groupby
from random import Random

from npuscope.demo import network
from npuscope.demo.device import RATED_MHZ, Device, Execution
from npuscope.demo.host import AUTOGRAD, MAIN, Host
from npuscope.demo.memory import Allocator
from npuscope.demo.network import DemoLayer, DemoTensor, Kernel, Module
from npuscope.demo.trace import Point, TraceWriter
from npuscope.readers.meaning.flows import FlowKind

STEPS = 6
SLOW_DATA_STEP, GC_STEP, THROTTLED_STEP = 3, 4, 5

_START_NS = 1_750_000_000_000_000_000
_CALL_MODULE = "torch/nn/modules/module.py(1747): _call_impl"
_THROTTLED_MHZ = 1500


class Simulation:
    def __init__(self, events: TraceWriter) -> None:
        random = Random(0)
        self._trace = events
        self._host = Host(events, random, _START_NS)
        self._device = Device(events, random)
        self._layers = network.transformer()
        self._weights = [weight for layer in self._layers for weight in layer.weights]
        weight_bytes = sum(weight.size_bytes for weight in self._weights)
        self.allocator = Allocator(events, _START_NS, 3 * weight_bytes)  # with Adam's moments
        self._sequence = count(1)
        self._forward_calls: dict[str, tuple[int, Point]] = {}
        self._instances: defaultdict[str, dict[str, int]] = defaultdict(dict)

    def run(self) -> list[Execution]:
        host, device = self._host, self._device
        with host.python("train.py(88): main"):
            for step in range(1, STEPS + 1):
                device.step = step
                throttled = step == THROTTLED_STEP
                device.set_frequency(host.now_ns, _THROTTLED_MHZ if throttled else RATED_MHZ)
                with (
                    host.operator(f"ProfilerStep#{step}"),
                    host.python("train.py(52): train_step"),
                ):
                    self._load_batch()
                    self._forward()
                    self._backward()
                    self._update()
        device.set_frequency(host.now_ns, RATED_MHZ)
        return device.executions

    def _load_batch(self) -> None:
        host, batch = self._host, network.TOKEN_IDS
        with (
            host.python("torch/utils/data/dataloader.py(701): __next__"),
            host.operator("enumerate(DataLoader)#_MultiProcessingDataLoaderIter.__next__"),
            host.python("multiprocessing/queues.py(98): get"),
        ):
            host.spend(9_000_000 if self._device.step == SLOW_DATA_STEP else 300_000)
        with host.operator("aten::to", [batch]), host.operator("aten::copy_", [batch, batch]):
            host.launch("aclrtMemcpyAsync", "", partial(self._device.copy, batch.size_bytes))

    def _forward(self) -> None:
        with self._module("Transformer", "", "model.py(131): forward"):
            for number, layer in enumerate(self._layers):
                if self._device.step == GC_STEP and number == 3:
                    self._host.collect_garbage(14_000_000)
                with self._module(layer.kind, str(number), "model.py(74): forward"):
                    for parent, modules in groupby(layer.modules, lambda one: one.parent):
                        with self._module(parent, str(number), "model.py(38): forward"):
                            for module in modules:
                                self._call_forward(module)

    def _call_forward(self, module: Module) -> None:
        sequence = next(self._sequence)
        with self._module(module.kind, module.path, _CALL_MODULE):
            self._forward_calls[module.path] = sequence, self._call(module.compiled, sequence)

    @contextmanager
    def _module(self, kind: str, instance: str, frame: str) -> Iterator[None]:
        """PyTorch numbers the instances of a class. Without a class, there is no call."""
        with ExitStack() as calls:
            if kind:
                number = self._instances[kind].setdefault(instance, len(self._instances[kind]))
                calls.enter_context(self._host.python(f"nn.Module: {kind}_{number}"))
                calls.enter_context(self._host.python(frame))
            yield

    def _backward(self) -> None:
        host = self._host
        with (
            host.python("torch/_tensor.py(525): backward"),
            host.python("torch/autograd/graph.py(815): _engine_run_backward"),
        ):
            host.thread = AUTOGRAD
            host.spend(90_000)
            for layer in reversed(self._layers):
                for module in reversed(layer.modules):
                    self._call_backward(module)
                self._reduce(layer)
            with host.operator("torch::distributed::reducer::finalize_backward"):
                host.launch("aclrtStreamWaitEvent", "", self._device.wait_for_collectives)
            host.thread = MAIN

    def _call_backward(self, module: Module) -> None:
        host, name = self._host, module.backward_name
        sequence, forward = self._forward_calls[module.path]
        with (
            host.operator(f"autograd::engine::evaluate_function: {name}"),
            host.operator(name, sequence=sequence) as backward,
        ):
            for kernel in module.gradients:
                self._call(kernel)
        self._trace.flow(FlowKind.BACKWARD, sequence, forward, backward)
        outputs = module.forward.outputs
        self.allocator.release(host.now_ns, [*outputs, *(tensor.grad for tensor in outputs)])

    def _reduce(self, layer: DemoLayer) -> None:
        size_bytes = sum(weight.size_bytes for weight in layer.weights)
        bucket, name = DemoTensor("bucket", (size_bytes // 2,)), self._device.next_collective_name()
        with self._host.operator("c10d::allreduce_", [bucket]):
            start = partial(self._device.all_reduce, name, size_bytes)
            self._host.launch("HcclAllreduce", name, start)

    def _update(self) -> None:
        host, device = self._host, self._device
        with host.python("torch/nn/utils/clip_grad.py(31): clip_grad_norm_"):
            for weight in self._weights:
                self._call(network.gradient_norm(weight))
        with (
            host.python("train.py(40): log_gradient_norm"),
            host.operator("aten::item"),
            host.operator("aten::_local_scalar_dense"),
        ):
            host.synchronize(device.compute_free_ns)
        with host.python("logging/__init__.py(1479): info"):
            host.spend(700_000)
        with (
            host.python("torch/optim/adamw.py(197): step"),
            host.operator("Optimizer.step#AdamW.step"),
        ):
            for weight in self._weights:
                self._call(network.weight_update(weight), in_place=True)
        with host.operator("Optimizer.zero_grad#AdamW.zero_grad"):
            self.allocator.release(host.now_ns)
            host.spend(60_000)

    def _call(self, kernel: Kernel, sequence: int = -1, in_place: bool = False) -> Point:
        """Returns the start of the innermost operator."""
        host = self._host
        with ExitStack() as calls:
            for name in kernel.calls.split():
                start = calls.enter_context(host.operator(name, kernel.inputs, sequence))
            with host.operator("aten::empty"):
                outputs = () if in_place else kernel.outputs
                self.allocator.allocate(host.now_ns, name, outputs)
            host.launch(kernel.api, kernel.name, partial(self._device.run, kernel))
        return start

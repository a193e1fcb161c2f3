"""The demo's model: a small transformer, as modules and kernels. No times here.

Tensors are named, so an output that is another kernel's input is an edge of the graph.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import prod

LAYERS = 4
BATCH, SEQUENCE, HIDDEN, HEADS, VOCABULARY = 4, 1024, 2048, 16, 32_000
TOKENS = BATCH * SEQUENCE
ODD_LAYER, ODD_WIDTH = 2, 8190
"""Its MLP was pruned to a width that the cube cannot load in whole blocks."""

CUBE, VECTOR, MIXED = "AI_CORE", "AI_VECTOR_CORE", "MIX_AIC"
BF16, FLOAT, INT64 = "DT_BF16", "FLOAT", "INT64"
_ITEM_BYTES = {BF16: 2, FLOAT: 4, INT64: 8}


@dataclass(frozen=True, slots=True)
class DemoTensor:
    name: str
    shape: tuple[int, ...]
    dtype: str = BF16

    @property
    def size_bytes(self) -> int:
        return prod(self.shape) * _ITEM_BYTES[self.dtype]

    @property
    def grad(self) -> "DemoTensor":
        return replace(self, name=f"{self.name}.grad")


@dataclass(frozen=True, slots=True)
class Kernel:
    calls: str  # the framework operators that lead to it, each calling the next; space-separated
    api: str  # the CANN call that launches it
    type: str
    inputs: tuple[DemoTensor, ...]
    outputs: tuple[DemoTensor, ...]
    core: str = VECTOR
    cube_flops: int = 0
    name: str = ""  # in a compiled graph, a kernel is named after its compute node
    transposes: tuple[bool, ...] = ()

    @property
    def is_unaligned(self) -> bool:
        return self.core == CUBE and any(size % 16 for one in self.inputs for size in one.shape)

    def within(self, scope: str, number: int = 0) -> "Kernel":
        return replace(self, name=f"{scope}/{self.type}" + f"_{number}" * bool(number))


@dataclass(frozen=True, slots=True)
class Module:
    """A leaf of the model: one kernel forward, and those that give its gradients."""

    path: str
    kind: str  # "" for a function, which is no module of its own
    forward: Kernel
    backward_name: str
    backward: tuple[Kernel, ...]
    weight: DemoTensor | None = None
    parent: str = ""  # the class of the module between it and its layer

    @property
    def output(self) -> DemoTensor:
        return self.forward.outputs[-1]

    @property
    def scope(self) -> str:
        return "/".join(self.path.rsplit(".", 1))

    @property
    def compiled(self) -> Kernel:
        """The forward kernel, named as in the demo's graph."""
        return self.forward.within(self.scope)

    @property
    def gradients(self) -> list[Kernel]:
        return [one.within(f"gradients/{self.scope}", at) for at, one in enumerate(self.backward)]


@dataclass(frozen=True, slots=True)
class DemoLayer:
    """Modules whose gradients are reduced across ranks together."""

    kind: str
    modules: tuple[Module, ...]

    @property
    def weights(self) -> list[DemoTensor]:
        return [module.weight for module in self.modules if module.weight]

    @property
    def output(self) -> DemoTensor:
        return self.modules[-1].output


TOKEN_IDS = DemoTensor("token_ids", (BATCH, SEQUENCE), INT64)


def transformer(blocks: int = LAYERS) -> list[DemoLayer]:
    """In the order of the forward pass."""
    layers = [DemoLayer("Embeddings", (_embedding("embed"),))]
    for number in range(blocks):
        width = ODD_WIDTH if number == ODD_LAYER else 4 * HIDDEN
        layers.append(_block(f"blocks.{number}", layers[-1].output, width))
    norm = _norm("head.norm", layers[-1].output)
    logits = _linear("head.logits", norm.output, VOCABULARY)
    return [*layers, DemoLayer("Head", (norm, logits, _loss("loss", logits.output)))]


def gradient_norm(weight: DemoTensor) -> Kernel:
    norm = DemoTensor(f"{weight.name}.norm", (1,), FLOAT)
    calls = "aten::norm aten::linalg_vector_norm"
    kernel = Kernel(calls, "aclnnLinalgVectorNorm", "LpNormV2", (weight.grad,), (norm,))
    return kernel.within(f"clip/{weight.name}")


def weight_update(weight: DemoTensor) -> Kernel:
    moments = tuple(replace(weight, name=f"{weight.name}.{name}") for name in ("m", "v"))
    updated = replace(weight, name=f"{weight.name}.updated")
    inputs = (weight, *moments, weight.grad)
    kernel = Kernel("aten::_fused_adamw_", "aclnnApplyAdamWV2", "ApplyAdamWV2", inputs, (updated,))
    return kernel.within(f"optimizer/{weight.name}")


def _block(path: str, x: DemoTensor, width: int) -> DemoLayer:
    norm_1 = _norm(f"{path}.norm_1", x)
    qkv = _linear(f"{path}.qkv", norm_1.output, 3 * HIDDEN)
    attention = _attention(f"{path}.attention", qkv.output)
    out = _linear(f"{path}.out", attention.output, HIDDEN)
    add_1 = _residual(f"{path}.add_1", x, out.output)
    norm_2 = _norm(f"{path}.norm_2", add_1.output)
    up = _linear(f"{path}.up", norm_2.output, width)
    gelu = _gelu(f"{path}.gelu", up.output)
    down = _linear(f"{path}.down", gelu.output, HIDDEN)
    add_2 = _residual(f"{path}.add_2", add_1.output, down.output)
    first, second = _inside("Attention", (qkv, attention, out)), _inside("MLP", (up, gelu, down))
    return DemoLayer("Block", (norm_1, *first, add_1, norm_2, *second, add_2))


def _inside(parent: str, modules: Sequence[Module]) -> list[Module]:
    return [replace(one, parent=parent) for one in modules]


def _embedding(path: str) -> Module:
    weight = DemoTensor(f"{path}.weight", (VOCABULARY, HIDDEN))
    y = DemoTensor(path, (TOKENS, HIDDEN))
    forward = Kernel("aten::embedding", "aclnnEmbedding", "GatherV2", (weight, TOKEN_IDS), (y,))
    backward = Kernel(
        "aten::embedding_backward aten::embedding_dense_backward",
        "aclnnEmbeddingDenseBackward",
        "EmbeddingDenseGrad",
        (y.grad, TOKEN_IDS),
        (weight.grad,),
    )
    return Module(path, "Embedding", forward, "EmbeddingBackward0", (backward,), weight)


def _linear(path: str, x: DemoTensor, width: int) -> Module:
    weight, y = DemoTensor(f"{path}.weight", (width, x.shape[1])), DemoTensor(path, (TOKENS, width))
    flops = 2 * TOKENS * prod(weight.shape)

    def product(calls: str, left: DemoTensor, right: DemoTensor, result: DemoTensor) -> Kernel:
        kernel = Kernel(calls, "aclnnMatmul", "MatMulV3", (left, right), (result,), CUBE, flops)
        return replace(kernel, transposes=(result == weight.grad, result == y))

    forward = product("aten::linear aten::matmul aten::mm", x, weight, y)
    of_input = product("aten::mm", y.grad, weight, x.grad)
    of_weight = product("aten::mm", y.grad, x, weight.grad)
    return Module(path, "Linear", forward, "MmBackward0", (of_input, of_weight), weight)


def _norm(path: str, x: DemoTensor) -> Module:
    weight, y = DemoTensor(f"{path}.weight", (HIDDEN,)), DemoTensor(path, x.shape)
    calls = "aten::layer_norm aten::native_layer_norm"
    forward = Kernel(calls, "aclnnLayerNorm", "LayerNormV4", (x, weight), (y,))
    backward = Kernel(
        "aten::native_layer_norm_backward",
        "aclnnLayerNormBackward",
        "LayerNormGradV3",
        (y.grad, x, weight),
        (x.grad, weight.grad),
    )
    return Module(path, "LayerNorm", forward, "NativeLayerNormBackward0", (backward,), weight)


def _attention(path: str, qkv: DemoTensor) -> Module:
    y = DemoTensor(path, (TOKENS, HIDDEN))
    views = (replace(qkv, shape=(BATCH, SEQUENCE, HIDDEN)),) * 3  # query, key and value
    softmax = DemoTensor(f"{path}.softmax_sum", (BATCH, HEADS, SEQUENCE, 8), FLOAT)
    flops, kind = 4 * TOKENS * SEQUENCE * HIDDEN, "FlashAttentionScore"
    calls = "aten::scaled_dot_product_attention npu::npu_fusion_attention"
    forward = Kernel(calls, f"aclnn{kind}", kind, views, (softmax, y), MIXED, flops)
    calls, inputs = "npu::npu_fusion_attention_grad", (*views, y.grad, softmax)
    backward = Kernel(
        calls, f"aclnn{kind}Grad", f"{kind}Grad", inputs, (qkv.grad,), MIXED, flops * 5 // 2
    )
    return Module(path, "", forward, "NpuFusionAttentionBackward0", (backward,))


def _gelu(path: str, x: DemoTensor) -> Module:
    y = DemoTensor(path, x.shape)
    forward = Kernel("aten::gelu", "aclnnGelu", "Gelu", (x,), (y,))
    calls = "aten::gelu_backward"
    backward = Kernel(calls, "aclnnGeluBackward", "GeluGrad", (y.grad, x), (x.grad,))
    return Module(path, "GELU", forward, "GeluBackward0", (backward,))


def _residual(path: str, x: DemoTensor, branch: DemoTensor) -> Module:
    y = DemoTensor(path, x.shape)
    forward = Kernel("aten::add", "aclnnAdd", "Add", (x, branch), (y,))
    calls = "aten::clone aten::copy_"
    backward = Kernel(calls, "aclnnInplaceCopy", "TensorMove", (y.grad,), (branch.grad,))
    return Module(path, "", forward, "AddBackward0", (backward,))


def _loss(path: str, logits: DemoTensor) -> Module:
    y, kind, inputs = DemoTensor(path, (1,), FLOAT), "CrossEntropyLoss", (logits, TOKEN_IDS)
    forward = Kernel("aten::cross_entropy_loss", f"aclnn{kind}", kind, inputs, (y,))
    calls = "npu::npu_cross_entropy_loss_backward"
    backward = Kernel(calls, f"aclnn{kind}Grad", f"{kind}Grad", inputs, (logits.grad,))
    return Module(path, kind, forward, "NpuCrossEntropyLossBackward0", (backward,))

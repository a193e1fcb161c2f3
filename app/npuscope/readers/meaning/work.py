"""The operators whose work can be counted. One more line of `_TABLE` teaches another.

Only operators that touch the whole of each tensor get bytes: not a gather, a slice or a fill. A new
GPU operator with FLOPs needs a higher `INDEX_VERSION`.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from npuscope.model.timeline import Section
from npuscope.model.work import Basis, Count, Family, Precision, Signature
from npuscope.readers.meaning import formulas as f
from npuscope.readers.meaning.tensors import Uncountable, sizes_in, tensors_of


class Formula(NamedTuple):
    family: Family
    flops: Callable[[f.Call], f.Flops] | None
    size_bytes: Callable[[f.Call], int] | None
    typed: int = 0  # the input whose type decides the peak


_MATRIX, _CONVOLUTION, _ATTENTION, _ELEMENTWISE = Family


def _npu_convolution(image: int, weight: int, typed: int = 0) -> Formula:
    flops = partial(f.npu_convolution, image=image, weight=weight)
    return Formula(_CONVOLUTION, flops, f.all_bytes, typed)


def _gpu_matmul(first: int) -> Formula:
    flops, size = partial(f.gpu_matmul, first=first), partial(f.gpu_matmul_bytes, first=first)
    return Formula(_MATRIX, flops, size, first)


def _gpu_attention_backward(causal: int) -> Formula:
    flops = partial(f.gpu_attention, causal=causal, first=1, halves=5)
    return Formula(_ATTENTION, flops, partial(f.gpu_attention_bytes, first=1, passes=2))


def _gpu_elementwise(operands: int, in_place: bool = False) -> Formula:
    size = partial(f.gpu_elementwise_bytes, operands=operands, in_place=in_place)
    return Formula(_ELEMENTWISE, None, size)


_NPU_MATMUL = Formula(_MATRIX, f.npu_matmul, f.all_bytes)
_NPU_ELEMENTWISE = Formula(_ELEMENTWISE, None, f.all_bytes)
_TABLE = {
    # Ascend's op types. FusedInferAttentionScore has none: its keys show the whole paged cache.
    "MatMul MatMulV2 MatMulV3 BatchMatMul BatchMatMulV2 BatchMatMulV3": _NPU_MATMUL,
    "QuantBatchMatmul QuantBatchMatmulV3": _NPU_MATMUL,
    "GroupedMatmul": Formula(_MATRIX, f.npu_grouped_matmul, None),
    "Conv2D": _npu_convolution(image=-1, weight=1),
    "Conv2DBackpropInput": _npu_convolution(image=2, weight=1, typed=1),
    "Conv2DBackpropFilter": _npu_convolution(image=2, weight=-1),
    "FlashAttentionScore": Formula(_ATTENTION, f.npu_attention, f.all_bytes),
    "FlashAttentionScoreGrad": Formula(_ATTENTION, partial(f.npu_attention, halves=5), f.all_bytes),
    "Add Adds Sub Mul Muls RealDiv Div Neg Abs Exp Log Sqrt Rsqrt Square": _NPU_ELEMENTWISE,
    "Pow Pows Reciprocal Sin Cos Tanh Sigmoid Maximum Minimum Equal NotEqual": _NPU_ELEMENTWISE,
    "Greater GreaterEqual Less LessEqual LogicalNot LogicalOr LogicalAnd": _NPU_ELEMENTWISE,
    "Relu ReluGrad Gelu GeluGrad FastGelu FastGeluGrad Swish SwiGlu SwiGluGrad": _NPU_ELEMENTWISE,
    "Cast TensorMove Transpose TransData ConcatD DropOutDoMask": _NPU_ELEMENTWISE,
    "RmsNorm RmsNormGrad AddRmsNorm LayerNormV3 LayerNormV4 SoftmaxV2": _NPU_ELEMENTWISE,
    "RotaryPositionEmbedding RotaryMul": _NPU_ELEMENTWISE,
    # PyTorch's operators on a GPU. Wrappers such as aten::linear would count the work twice.
    "aten::mm aten::bmm": _gpu_matmul(first=0),
    "aten::addmm aten::baddbmm aten::_addmm_activation": _gpu_matmul(first=1),
    "aten::_scaled_mm aten::_int_mm": Formula(_MATRIX, f.gpu_matmul, None),
    "aten::convolution": Formula(_CONVOLUTION, f.gpu_convolution, f.gpu_convolution_bytes),
    "aten::convolution_backward": Formula(
        _CONVOLUTION, f.gpu_convolution_backward, f.gpu_convolution_backward_bytes
    ),
    "aten::scaled_dot_product_attention": Formula(
        _ATTENTION, partial(f.gpu_attention, causal=5), f.gpu_attention_bytes
    ),
    "aten::_scaled_dot_product_flash_attention_backward": _gpu_attention_backward(causal=11),
    "aten::_scaled_dot_product_efficient_attention_backward": _gpu_attention_backward(causal=11),
    "aten::_scaled_dot_product_cudnn_attention_backward": _gpu_attention_backward(causal=14),
    "aten::add aten::sub aten::mul aten::div aten::pow": _gpu_elementwise(2),
    "aten::gelu_backward aten::silu_backward aten::threshold_backward": _gpu_elementwise(2),
    "aten::add_ aten::sub_ aten::mul_ aten::div_": _gpu_elementwise(2, in_place=True),
    "aten::neg aten::exp aten::sqrt aten::rsqrt aten::sin aten::cos": _gpu_elementwise(1),
    "aten::silu aten::gelu aten::tanh aten::sigmoid": _gpu_elementwise(1),
    "aten::clamp_min aten::clamp_min_": _gpu_elementwise(1),
    "aten::copy_": Formula(_ELEMENTWISE, None, f.gpu_copy_bytes),
}
FORMULAS = {name: formula for names, formula in _TABLE.items() for name in names.split()}
WITH_FLOPS = frozenset(name for name, one in FORMULAS.items() if one.flops)
WITH_ARGUMENTS = frozenset(name for name in WITH_FLOPS if FORMULAS[name].family is not _MATRIX)
"""Those whose formulas read scalar inputs, such as a stride."""

_HOST_WEIGHTS = {"aten::conv2d": 1, "aten::convolution": 1, "aten::convolution_backward": 2}
_TF32_KERNEL = re.compile(r"(?i)tf32|xf32|tensorop_s\d+(gemm|fprop|dgrad|wgrad)")
_FP32_KERNEL = re.compile(r"(?i)sgemm|scudnn|ffma|simt|gemv")
_MISFITS = (Uncountable, IndexError, ValueError, ZeroDivisionError, StopIteration)


def count_work(signature: Signature, kernel: str = "", weight: tuple[int, ...] = ()) -> Count:
    """`kernel` names the call's longest kernel, and `weight` is from `host_weight`."""
    if (formula := FORMULAS.get(signature.operator)) is None:
        return Count()
    flops = size_bytes = precision = basis = None
    with suppress(*_MISFITS):
        call = f.Call(
            tensors_of(signature.input_shapes, signature.input_types, signature.input_formats),
            tensors_of(signature.output_shapes, signature.output_types, signature.output_formats),
            signature.arguments.split(";") if signature.arguments else (),
            weight,
        )
        with suppress(*_MISFITS):
            size_bytes = formula.size_bytes(call) if formula.size_bytes and call.inputs else None
        if formula.flops:
            flops, basis = formula.flops(call)
            precision = call.inputs[formula.typed].precision
    if precision is Precision.FP32:
        precision, is_known = _fp32_mode(signature, formula.family, kernel)
        basis = basis or (None if is_known else Basis.ASSUMED_TYPE)
    return Count(formula.family, _plausible(flops), _plausible(size_bytes), precision, basis)


def _plausible(count: int | None) -> int | None:
    return count if count and 0 < count < 1 << 63 else None


def _fp32_mode(signature: Signature, family: Family, kernel: str) -> tuple[Precision, bool]:
    """And whether it is known. By default, PyTorch rounds the inputs of convolutions only."""
    if signature.hf32_eligible == "YES" or _TF32_KERNEL.search(kernel):
        return Precision.TF32, True
    if signature.hf32_eligible == "NO" or _FP32_KERNEL.search(kernel):
        return Precision.FP32, True
    return Precision.TF32 if family is _CONVOLUTION else Precision.FP32, False


def host_weight(operator: str, sections: Sequence[Section]) -> tuple[int, ...]:
    """A convolution's weight without the device's padding, from its host operator's details."""
    fields = {label: value for section in sections for label, value in section.fields}
    with suppress(KeyError, *_MISFITS):
        at = _HOST_WEIGHTS[operator]
        if "Input shapes" in fields:
            return sizes_in(fields["Input shapes"].split(";")[at])
        return sizes_in(fields[f"Input {at}"].partition("]")[0])
    return ()

"""How FLOPs and bytes follow from shapes. A multiply-add counts 2, and a bias nothing.

A formula may fail on shapes that do not fit it: the count is then unknown.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod

import numpy as np

from npuscope.model.work import Basis
from npuscope.readers.meaning.tensors import Tensor, Uncountable, sizes_in

Flops = tuple[int, Basis | None]
_TILE = 16


@dataclass(frozen=True, slots=True)
class Call:
    inputs: Sequence[Tensor]
    outputs: Sequence[Tensor]  # only Ascend records them
    arguments: Sequence[str]  # only PyTorch on a GPU records them
    weight: tuple[int, ...] = ()  # of a convolution, as the host's operator has it

    def flag(self, at: int) -> bool | None:
        return {"True": True, "False": False}.get("".join(self.arguments[at : at + 1]))


def all_bytes(call: Call) -> int:
    if not call.outputs:
        raise Uncountable
    return sum(one.size_bytes for one in (*call.inputs, *call.outputs))


def npu_matmul(call: Call) -> Flops:
    """Transposes are not recorded, so K is the size of an operand that the output lacks."""
    output = call.outputs[0]
    sides = zip(call.inputs[:2], output.matrix[-2:], strict=True)
    for operand, outer in sorted(sides, key=lambda side: side[0].is_tiled):
        sizes = operand.matrix[-2:]
        slack = _TILE - 1 if operand.is_tiled or output.is_tiled else 0
        off, inner = min((abs(one - outer), other) for one, other in (sizes, sizes[::-1]))
        if off <= slack:
            is_padded = output.is_tiled or operand.is_tiled
            return 2 * output.elements * inner, Basis.PADDED if is_padded else None
    raise Uncountable


def npu_grouped_matmul(call: Call) -> Flops:
    """Each row meets one expert. The groups' sizes are not recorded, and may leave rows out."""
    (output,) = call.outputs
    return 2 * call.inputs[0].elements * output.matrix[-1], Basis.UPPER_BOUND


def npu_convolution(call: Call, image: int, weight: int) -> Flops:
    """The places, among inputs and then outputs, of the forward output and of the filter."""
    tensors = (*call.inputs, *call.outputs)
    shape, stored = tensors[image].shape, tensors[weight]
    height, width = shape[1:3] if tensors[image].layout == "NHWC" else shape[2:4]
    per_weight = 2 * shape[0] * height * width
    if call.weight and prod(call.weight) <= stored.elements:
        return per_weight * prod(call.weight), None
    return per_weight * stored.elements, Basis.PADDED if stored.is_tiled else None


def npu_attention(call: Call, halves: int = 2) -> Flops:
    """The softmax's statistics, [batch, heads, queries, 8], tell the layout."""
    query, key, value = call.inputs[:3]
    others = (*call.outputs[:1], *call.inputs[4:])
    batch, heads, queries, _ = next(
        one.shape for one in others if one.shape[3:] == (8,) and one.item_bytes == 4
    )
    # How the query's shape begins, the axis of the batch, and that of the sequence.
    layouts: list[tuple[tuple[int, ...], int, int]] = (
        [((queries, batch), 1, 0), ((batch, queries), 0, 1)]
        if len(query.shape) == 3
        else [((batch, heads, queries), 0, 2), ((batch, queries, heads), 0, 1)]
    )
    (keys,) = {
        key.shape[along]
        for begins, across, along in layouts
        if query.shape[:-1] == begins and key.shape[across] == batch
    }
    flops = halves * query.elements * keys * (key.elements + value.elements) // key.elements
    has_mask = any(len(one.shape) > 1 and one.item_bytes == 1 for one in call.inputs[3:])
    return flops, Basis.MAYBE_CAUSAL if has_mask else None


def gpu_matmul(call: Call, first: int = 0) -> Flops:
    left, right = call.inputs[first : first + 2]
    if left.shape[-1] != right.shape[-2]:
        raise Uncountable
    return 2 * left.elements * right.shape[-1], None


def gpu_matmul_bytes(call: Call, first: int = 0) -> int:
    left, right = call.inputs[first : first + 2]
    output_bytes = left.size_bytes // left.shape[-1] * right.shape[-1]
    return sum(one.size_bytes for one in call.inputs[: first + 2]) + output_bytes


def gpu_convolution(call: Call) -> Flops:
    image, weight = call.inputs[:2]
    positions = prod(image.shape[2:] if call.flag(6) else _convolved(call)[2:])
    return 2 * image.shape[0] * positions * weight.elements, None


def gpu_convolution_bytes(call: Call) -> int:
    output = Tensor(_convolved(call), call.inputs[0].item_bytes)
    return sum(one.size_bytes for one in (*call.inputs[:3], output))


def _convolved(call: Call) -> tuple[int, ...]:
    image, weight = (one.shape for one in call.inputs[:2])
    stride, padding, dilation, extra = (
        np.broadcast_to(sizes_in(call.arguments[at]), len(image) - 2).tolist()
        for at in (3, 4, 5, 7)
    )
    axes = list(zip(image[2:], weight[2:], stride, padding, dilation, extra, strict=True))
    if call.flag(6):
        sizes = [(n - 1) * s - 2 * p + d * (k - 1) + e + 1 for n, k, s, p, d, e in axes]
        channels = weight[1] * int(call.arguments[8])
    else:
        sizes = [(n + 2 * p - d * (k - 1) - 1) // s + 1 for n, k, s, p, d, _ in axes]
        channels = weight[0]
    if min(sizes) < 1:
        raise Uncountable
    return (image[0], channels, *sizes)


def gpu_convolution_backward(call: Call) -> Flops:
    gradient, image, weight = call.inputs[:3]
    shape = (image if call.flag(7) else gradient).shape
    once = 2 * shape[0] * prod(shape[2:]) * weight.elements
    if not call.arguments:
        return 2 * once, Basis.UPPER_BOUND
    return once * sum(_gradient_mask(call)), None


def gpu_convolution_backward_bytes(call: Call) -> int:
    """Each of the two gradients reads the other operand, and writes one like its own."""
    gradient, image, weight = (one.size_bytes for one in call.inputs[:3])
    return gradient + (image + weight) * (sum(_gradient_mask(call)) if call.arguments else 2)


def _gradient_mask(call: Call) -> tuple[bool, bool]:
    of_image, of_weight, _ = ("True" in one for one in call.arguments[10].split(","))
    return of_image, of_weight


def gpu_attention(call: Call, causal: int, first: int = 0, halves: int = 2) -> Flops:
    """The causal mask begins at the top left, so of a square it leaves half."""
    query, key, value = (one.shape for one in call.inputs[first : first + 3])
    queries, keys = query[-2], key[-2]
    side = min(queries, keys)
    twice_pairs = side * (2 * queries - side) if call.flag(causal) else 2 * queries * keys
    flops = halves * prod(query[:-2]) * twice_pairs * (query[-1] + value[-1]) // 2
    return flops, Basis.MAYBE_CAUSAL if call.flag(causal) is None else None


def gpu_attention_bytes(call: Call, first: int = 0, passes: int = 1) -> int:
    """Going backward, each tensor has a gradient."""
    query, key, value = call.inputs[first : first + 3]
    output_bytes = query.size_bytes // query.shape[-1] * value.shape[-1]
    return passes * (query.size_bytes + key.size_bytes + value.size_bytes + output_bytes)


def gpu_elementwise_bytes(call: Call, operands: int, in_place: bool = False) -> int:
    inputs = [one for one in call.inputs[:operands] if one.shape]
    read_bytes = sum(one.size_bytes for one in inputs)
    if in_place:
        return read_bytes + inputs[0].size_bytes
    elements = prod(np.broadcast_shapes(*(one.shape for one in inputs)))
    return read_bytes + elements * max(one.item_bytes or 0 for one in inputs)


def gpu_copy_bytes(call: Call) -> int:
    return sum(one.size_bytes for one in call.inputs[:2])

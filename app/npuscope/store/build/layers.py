"""Infers layers from the sequence of kernels, where the modules say nothing."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from string import ascii_uppercase

import numpy as np

from npuscope.model.arrays import NONE, Flags, Ints, numbering, run_starts, stable_order
from npuscope.model.columns import Texts
from npuscope.model.kernels import COMPUTE_ROLES, KernelRole
from npuscope.model.modules import INFERRED_LAYER, ModelPhase, ModuleSource, path_within
from npuscope.readers.meaning import modules as words
from npuscope.store.build.kernel_rows import KernelRows
from npuscope.store.build.stacks import FEWEST_LAYERS, Sign, Stack, find_stacks
from npuscope.store.modules import launched_earlier

_CLASSES = [INFERRED_LAYER, *(f"{INFERRED_LAYER} {letter}" for letter in ascii_uppercase[1:])]
_NAMED_SIGNS = {
    Sign.PRODUCT: words.PRODUCT,
    Sign.ATTENTION: words.ATTENTION,
    Sign.ONCE_IN_A_PASS: words.ONCE_IN_A_PASS,
    Sign.GRADIENT: words.GRADIENT,
}


def add_layers(kernels: KernelRows, has_modules: bool, is_gpu: bool) -> None:
    """Appends the layer to `module`, and sets `phase` where the host does not tell it."""
    module, phase = kernels.texts("module"), kernels.texts("phase")
    is_replayed = kernels.numbers("replay") != NONE
    is_open = module.where(words.OPAQUE_MODULE.search)
    is_open |= ~module.where(bool) & (not has_modules)
    is_open |= is_replayed & kernels.texts("module_source").where(
        ("", ModuleSource.RECORDED).__contains__
    )
    if not (is_replayed & ~is_open & module.where(bool)).any():  # their capture has no modules
        is_open |= is_replayed
    if not is_open.any():
        return
    is_usable = ~launched_earlier(kernels.numbers) & ~phase.where(ModelPhase.OPTIMIZER.__eq__)
    is_open &= is_usable
    computes = kernels.has_role(*COMPUTE_ROLES) & is_usable
    works = computes | (kernels.has_role(KernelRole.COLLECTIVE) & is_usable)
    # On Ascend a collective is no task of the stream, so it has no fixed place in the sequence.
    sequences = list(_sequences(kernels, works if is_gpu else computes, is_open))
    if not sequences:
        return
    name = kernels.texts("name")
    if not is_gpu:  # each node of a compiled graph has a name of its own
        name = kernels.texts("type").or_else(name)
    shapes = kernels.texts("input_shapes")
    kinds = name.codes * len(shapes.values) + shapes.codes
    signs = _signs(kernels, name, shapes, is_replayed)

    paths: defaultdict[tuple[int, int, int], int] = numbering()
    classes: defaultdict[tuple[int, int], int] = numbering()
    path, stack_of, offset = (np.full(len(kernels), NONE) for _ in range(3))
    layer_counts: list[int] = []
    is_backward = []
    for rows, stacks in zip(sequences, _stacks(sequences, kinds, signs), strict=True):
        spans = [(one, rows[one.edges[0] : one.edges[-1]]) for one in stacks]
        spans = [(one, own) for one, own in spans if 2 * is_open[own].sum() > len(own)]
        if 2 * sum(len(own) for _, own in spans) < len(rows):  # a few like blocks of a CNN
            spans = [(one, own) for one, own in spans if one.has_attention]
        keys = _class_keys([(one, frozenset(name.codes[own].tolist())) for one, own in spans])
        for (stack, own), key in zip(spans, keys, strict=True):
            if classes[key] >= len(_CLASSES):
                continue
            # One outer module for all: a graph that is compiled in pieces has one for each.
            outer = int(np.bincount(module.codes[own[is_open[own]]]).argmax())
            numbers = range(stack.layers)[:: -1 if stack.is_backward else 1]
            sizes = np.diff(stack.edges)
            path[own] = np.repeat([paths[outer, classes[key], n] for n in numbers], sizes)
            offset[own] = np.arange(*stack.edges[[0, -1]]) - np.repeat(stack.edges[:-1], sizes)
            stack_of[own] = len(layer_counts)
            layer_counts.append(stack.layers)
            is_backward.append(stack.is_backward)
    if not paths:
        return
    beside, before = _between(kernels, works & is_open, stack_of, offset, np.array(layer_counts))
    path[beside], stack_of[beside] = path[before], stack_of[before]

    rows = np.flatnonzero(is_open & (path != NONE))
    texts = [path_within(module.values[one], f"{_CLASSES[kind]}_{n}") for one, kind, n in paths]
    kernels.set_modules(rows, Texts(path[rows], texts), ModuleSource.INFERRED)
    goes_back = np.array(is_backward)[stack_of[rows]]
    is_unknown = phase[rows].where(ModelPhase.OTHER.__eq__)
    is_unknown |= goes_back & phase[rows].where(ModelPhase.FORWARD.__eq__)
    passes = Texts(goes_back * 1, [ModelPhase.FORWARD.value, ModelPhase.BACKWARD.value])
    kernels.set_texts("phase", rows[is_unknown], passes[is_unknown])


def _sequences(kernels: KernelRows, chosen: Flags, is_open: Flags) -> Iterator[Ints]:
    """The rows of the busiest stream in each step of each device."""
    step, stream, rows = kernels.texts("step"), kernels.numbers("stream"), np.flatnonzero(chosen)
    key = kernels.device[rows] * len(step.values) + step.codes[rows]
    order = stable_order(key)
    for own in np.split(rows[order], run_starts(key[order])[1:]):
        if len(own) > FEWEST_LAYERS and is_open[own].any():
            streams, counts = np.unique(stream[own], return_counts=True)
            yield own[stream[own] == streams[counts.argmax()]]


def _signs(kernels: KernelRows, name: Texts, shapes: Texts, is_replayed: Flags) -> Ints:
    phase = kernels.texts("phase")
    is_backward = phase.where(ModelPhase.BACKWARD.__eq__)
    host_tells = ~is_replayed & ~phase.where(ModelPhase.OTHER.__eq__) & is_backward.any()
    flags = {sign: name.where(pattern.search) for sign, pattern in _NAMED_SIGNS.items()}
    flags[Sign.GRADIENT] &= ~host_tells
    flags[Sign.FORWARD] = host_tells & phase.where(ModelPhase.FORWARD.__eq__)
    flags[Sign.BACKWARD] = is_backward
    flags[Sign.SHAPES] = shapes.where(bool)
    flags[Sign.IN_STEP] = kernels.texts("step").where(bool)
    signs = np.zeros(len(kernels), np.uint8)
    for sign, has in flags.items():
        signs |= has * np.uint8(sign)
    return signs.astype(np.int64)


def _stacks(sequences: list[Ints], kinds: Ints, signs: Ints) -> list[list[Stack]]:
    """Of each sequence. The distinct ones are searched at once, with a unique kind between."""
    keys = [(kinds[rows] << len(Sign) | signs[rows]).tobytes() for rows in sequences]
    distinct = dict(zip(keys, sequences, strict=True))
    rows = np.concatenate([np.append(own, NONE) for own in distinct.values()])
    ends = np.flatnonzero(rows == NONE)
    joined, starts = kinds[rows], np.append(0, ends + 1)
    joined[ends] = -1 - np.arange(len(ends))
    found: list[list[Stack]] = [[] for _ in distinct]
    for stack in find_stacks(joined, signs[rows]):
        at = ends.searchsorted(stack.edges[0])
        found[at].append(replace(stack, edges=stack.edges - starts[at]))
    of_key = dict(zip(distinct, found, strict=True))
    return [of_key[key] for key in keys]


def _class_keys(stacks: list[tuple[Stack, frozenset[int]]]) -> list[tuple[int, int]]:
    """For a step's stacks, with their kernels' names: the depth, and which one of that depth.

    So a stack is the same in every micro-batch, and in prefill and decode, whose kernels differ.
    The backward pass meets the stacks in reverse.
    """
    seen: defaultdict[tuple[int, bool], dict[frozenset[int], int]] = defaultdict(dict)
    for stack, names in stacks:
        alike = seen[stack.layers, stack.is_backward]
        alike.setdefault(names, len(alike))
    keys = []
    for stack, names in stacks:
        place, forward = seen[stack.layers, stack.is_backward][names], seen[stack.layers, False]
        is_matched = stack.is_backward and place < len(forward)
        keys.append((stack.layers, len(forward) - 1 - place if is_matched else place))
    return keys


def _between(
    kernels: KernelRows, chosen: Flags, stack_of: Ints, offset: Ints, layer_counts: Ints
) -> tuple[Ints, Ints]:
    """The rows beside the sequence that a layer surely waits for, and the row before each.

    They end between two of its kernels, and do so at the same place in most of the layers.
    """
    found = []
    for device in np.unique(kernels.device[stack_of != NONE]).tolist():
        on = kernels.device == device
        inside = np.flatnonzero(on & (stack_of != NONE))
        rows = np.flatnonzero(on & chosen & (stack_of == NONE))
        at = np.searchsorted(inside, rows).clip(1, len(inside) - 1)
        before, after, end_ns = inside[at - 1], inside[at], kernels.end_ns[rows]
        fits = (before < rows) & (offset[after] > 0)
        fits &= (kernels.end_ns[before] < end_ns) & (end_ns <= kernels.start_ns[after])
        found.append(np.array([rows[fits], before[fits]]))
    rows, before = np.concatenate(found, axis=1)
    gaps, gap = np.unique(before, return_inverse=True)
    places = stack_of[gaps] << 32 | offset[gaps]
    _, place, counts = np.unique(places, return_inverse=True, return_counts=True)
    is_usual = 2 * counts[place[gap]] > layer_counts[stack_of[before]]
    return rows[is_usual], before[is_usual]

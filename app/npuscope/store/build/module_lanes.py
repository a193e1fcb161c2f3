"""The lane of modules of each device: a slice over the kernels of each module call or layer.

It is written last, as the modules are known only once the other tracks can be read.
"""

from collections.abc import Iterator
from itertools import accumulate

import numpy as np

from npuscope.model.arrays import NONE, Flags, Ints
from npuscope.model.columns import Texts
from npuscope.model.derived_lanes import DERIVED_LANES
from npuscope.model.kernels import COMPUTE_ROLES, WORK_ROLES
from npuscope.model.modules import ModelPhase, modules_in, path_within
from npuscope.model.timeline import MAX_TIME_NS, Meaning, Role
from npuscope.readers.collector import Collector, LaneInfo
from npuscope.store.build.kernel_rows import KernelRows
from npuscope.store.modules import calls_outward
from npuscope.store.slices import StoredSlices

_WRAPPER_SHARE = 0.8  # of the outermost module's kernels
_PHASES = list(ModelPhase)
_BACKWARD, _RECOMPUTE = map(_PHASES.index, (ModelPhase.BACKWARD, ModelPhase.RECOMPUTE))


def module_lanes(
    kernels: KernelRows, slices: StoredSlices, collector: Collector
) -> list[tuple[LaneInfo, list[list[Ints]]]]:
    """For each row of a lane: start, duration, name id, and the module's path as category id."""
    has_module = kernels.texts("module").where(bool) & kernels.has_role(*WORK_ROLES)
    has_module &= (kernels.start_ns >= -MAX_TIME_NS) & (kernels.end_ns <= MAX_TIME_NS)
    has_module &= kernels.start_ns < kernels.end_ns
    lanes, name = [], DERIVED_LANES[Meaning.MODULES][0]
    for device in np.unique(kernels.device[has_module]).tolist():
        rows = _in_turn(kernels, np.flatnonzero(has_module & (kernels.device == device)))
        kind, on = "GPU" if collector.identity.is_gpu else "NPU", None if device == NONE else device
        group = name if on is None else f"{name} ({kind} {on})"
        info = LaneInfo((group,), name, Role.MARKER, (), on, mirror=True, meaning=Meaning.MODULES)
        lanes.append((info, list(_rows(kernels, rows, slices, collector))))
    return [one for one in lanes if one[1]]


def _in_turn(kernels: KernelRows, rows: Ints) -> Ints:
    """Without the communication that runs beside later work, and with one kernel for a start."""
    overlaps = np.append(kernels.end_ns[rows[:-1]] > kernels.start_ns[rows[1:]], False)
    rows = rows[kernels.has_role(*COMPUTE_ROLES)[rows] | ~overlaps]
    in_turn: Ints = rows[np.append(np.diff(kernels.start_ns[rows]) > 0, True)]
    return in_turn


def _rows(
    kernels: KernelRows, rows: Ints, slices: StoredSlices, collector: Collector
) -> Iterator[list[Ints]]:
    start_ns = kernels.start_ns[rows]
    end_ns = np.minimum(kernels.end_ns[rows], np.append(start_ns[1:], MAX_TIME_NS))
    phases = kernels.texts("phase")[rows]
    phase = np.array([_PHASES.index(ModelPhase(one)) for one in phases.values])[phases.codes]
    module = kernels.texts("module")[rows]
    trails = _shown_trails(module)
    depths = np.array(list(map(len, trails)))[module.codes]
    call_ids, call = np.unique(kernels.numbers("module_id")[rows], return_inverse=True)
    calls = calls_outward(slices, call_ids)
    begins = _changes(kernels.texts("step").codes[rows])
    for depth in range(int(depths.max())):
        paths = Texts.of(one[depth] if depth < len(one) else "" for one in trails)[module.codes]
        call_id = calls[(depths - 1 - depth).clip(0, len(calls) - 1), call]
        # The outer modules of a recomputation are not called again: they are going backward.
        is_outer = (phase == _RECOMPUTE) & (call_id == NONE) & (depth < depths - 1)
        own_phase = np.where(is_outer, _BACKWARD, phase)
        key = np.where(depth < depths, paths.codes * len(_PHASES) + own_phase, NONE)
        begins |= _changes(key)
        (known,) = (call_id != NONE).nonzero()
        is_same_run = np.diff(np.cumsum(begins)[known]) == 0
        begins[known[1:][is_same_run & (np.diff(call_id[known]) != 0)]] = True

        first = np.flatnonzero(begins)
        last = np.append(first[1:], len(rows)) - 1
        first, last = first[key[first] != NONE], last[key[first] != NONE]
        keys, at = np.unique(key[first], return_inverse=True)
        named = [(paths.values[one // len(_PHASES)], _PHASES[one % len(_PHASES)]) for one in keys]
        name_id = collector.string_ids(_label(*one) for one in named)
        path_id = collector.string_ids(path for path, _ in named)
        yield [start_ns[first], end_ns[last] - start_ns[first], name_id[at], path_id[at]]


def _shown_trails(module: Texts) -> list[list[str]]:
    """The paths down to each module, less those of wrappers, which would only fill rows."""
    counts = np.bincount(module.codes, minlength=len(module.values)).tolist()
    trails = [list(accumulate(modules_in(path), path_within)) for path in module.values]
    below: dict[str, int] = {}
    for trail, count in zip(trails, counts, strict=True):
        for path in trail[:-1]:
            below[path] = below.get(path, 0) + count
    most = max(_WRAPPER_SHARE * max(below.values(), default=0), len(module) / 2)
    return [[path for path in trail if below.get(path, 0) < most] for trail in trails]


def _label(path: str, phase: ModelPhase) -> str:
    name = modules_in(path)[-1]
    return f"{name} {phase}" if phase in (ModelPhase.BACKWARD, ModelPhase.RECOMPUTE) else name


def _changes(values: Ints) -> Flags:
    return np.append(True, values[1:] != values[:-1])

"""Finds the phase and the module that host slices work for. See docs/definitions.md."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from npuscope.model.arrays import NONE, Array, Flags, Ints, look_up, no_ints
from npuscope.model.columns import Texts
from npuscope.model.modules import MAX_MODULE_DEPTH, ModelPhase, path_within
from npuscope.model.side_tables import SideTable
from npuscope.model.timeline import Activity, Meaning, Role
from npuscope.readers.meaning.modules import module_named
from npuscope.store.enclosing import HostSlices, enclosing
from npuscope.store.slices import StoredSlices

_PHASES = [one.value for one in ModelPhase]
_FORWARD, _RECOMPUTE, _BACKWARD, _OPTIMIZER, _OTHER = range(len(_PHASES))


def has_module_calls(slices: StoredSlices) -> bool:
    has_ranges = any(track.meaning == Meaning.MODULE_RANGES for track in slices.tracks)
    return has_ranges or bool((slices.activities(Role.PYTHON) == Activity.MODULE).any())


def _calls_around(slices: StoredSlices, inner: HostSlices) -> Iterator[tuple[Ints, HostSlices]]:
    """The profiler's module events, or else the ranges that the user has marked as modules."""
    if (is_module := slices.activities(Role.PYTHON) == Activity.MODULE).any():
        return enclosing(slices, inner, Role.PYTHON, is_module)
    return enclosing(slices, inner, Role.MARKER, meaning=Meaning.MODULE_RANGES)


def launched_earlier(numbers: Callable[[str], Array]) -> Flags:
    """By the columns of the kernel table: those before the first with a launch on their stream."""
    is_linked = (numbers("launch_id") != NONE) | (numbers("operator_id") != NONE)
    linked, stream = np.flatnonzero(is_linked), numbers("stream")
    first_linked = look_up(stream[linked], linked, stream, linked[0] if len(linked) else 0)
    is_earlier: Flags = ~is_linked & (np.arange(len(stream)) < first_linked)
    return is_earlier


@dataclass(frozen=True, slots=True)
class ModelPlaces:
    """For each slice that was asked about."""

    phase: Texts
    module: Texts
    call_id: Ints  # of its innermost module; in the backward pass, that of the forward call
    host_times: SideTable  # as `MODULE_CALLS`, where a kernel row is a place among those asked


def model_places(
    slices: StoredSlices, ids: Ints, forward_id: Ints, backward_id: Ints
) -> ModelPlaces:
    """Any of `ids` may be NONE. The other two are the ends of the forward-to-backward flows."""
    asked, count = slices.host_slices(ids), len(ids)
    function_id = _innermost(slices, asked, Activity.AUTOGRAD)
    optimizer_id = _innermost(slices, asked, Activity.OPTIMIZER)
    # A flow ends on a child of the backward function, and kernels lie beside that child too.
    linked_id = _innermost(slices, slices.host_slices(backward_id), Activity.AUTOGRAD)
    origin_id = np.where(function_id != NONE, look_up(linked_id, forward_id, function_id), NONE)
    origins, origin = np.unique(origin_id, return_inverse=True)
    calls = _Calls(slices, slices.host_slices(np.append(ids, origins)))
    own_call, origin_call = calls.innermost[:count], calls.innermost[count:][origin]

    in_backward = function_id != NONE
    is_begun_inside = in_backward & (calls.function_id[own_call] == function_id)
    phase = np.select(
        [is_begun_inside, in_backward, optimizer_id != NONE, own_call != NONE],
        [_RECOMPUTE, _BACKWARD, _OPTIMIZER, _FORWARD],
        _OTHER,
    )
    call = np.select([phase == _BACKWARD, phase == _OPTIMIZER], [origin_call, NONE], own_call)
    path = calls.path[call]

    spans = [calls.spans(np.where(phase <= _RECOMPUTE, call, NONE))]
    for code, span_id in ((_BACKWARD, function_id), (_OPTIMIZER, optimizer_id)):
        (rows,) = (phase == code).nonzero()
        own_id, first = np.unique(span_id[rows], return_index=True)
        outer_id = _innermost(slices, slices.host_slices(own_id), Activity.AUTOGRAD, itself=False)
        rows = rows[first]
        spans.append(np.array([own_id, outer_id, rows, phase[rows], path[rows]]))
    host_times = _host_times(slices, np.concatenate(spans, axis=1), calls.paths)
    return ModelPlaces(Texts(phase, _PHASES), Texts(path, calls.paths), calls.id[call], host_times)


def calls_outward(slices: StoredSlices, call_ids: Ints) -> Ints:
    """A row of these module calls, a row of those around them, and so on to a row of NONE."""
    calls = _Calls(slices, slices.host_slices(call_ids))
    levels, outer = [call_ids], calls.innermost
    while (levels[-1] != NONE).any():
        levels.append(calls.id[outer])
        outer = calls.parent[outer]
    return np.array(levels)


def _innermost(
    slices: StoredSlices, inner: HostSlices, activity: Activity, *, itself: bool = True
) -> Ints:
    """The id of the operator with this activity around each slice, or NONE."""
    activities = slices.activities(Role.OPERATOR)
    if activity is Activity.AUTOGRAD and not (activities == activity).any():
        activity = Activity.BACKWARD  # older PyTorch records the function with nothing around it
    is_wanted, found = activities == activity, np.full(len(inner.id), NONE)
    for at, outer in enclosing(slices, inner, Role.OPERATOR, is_wanted):
        found[at] = outer.id
    return np.where(is_wanted[inner.name_id] & (inner.id != NONE) & itself, inner.id, found)


class _Calls:
    """The module calls around some slices, outer ones first. Each column ends with NONE's value."""

    def __init__(self, slices: StoredSlices, inner: HostSlices) -> None:
        self.innermost = np.full(len(inner.id), NONE)
        depth, ids, parents = np.zeros(len(inner.id), np.int64), [no_ints()], [no_ints()]
        ends = [0]
        for at, outer in _calls_around(slices, inner):
            kept = depth[at] < MAX_MODULE_DEPTH
            at = at[kept]
            new, first, number = np.unique(outer.id[kept], return_index=True, return_inverse=True)
            ids.append(new)
            parents.append(self.innermost[at[first]])
            self.innermost[at], depth[at] = ends[-1] + number, depth[at] + 1
            ends.append(ends[-1] + len(new))
        self._rows = [np.arange(*span) for span in pairwise(ends)]
        self.id, self.parent = (np.append(np.concatenate(one), NONE) for one in (ids, parents))
        calls = slices.host_slices(self.id)
        self.function_id = _innermost(slices, calls, Activity.AUTOGRAD, itself=False)
        """The backward function in which it began, which makes it a recomputation."""
        self._begins_again: Flags = self.function_id != self.function_id[self.parent]
        self.path = np.zeros(len(self.id), np.int64)
        self.paths = self._name(slices, calls.name_id)

    def _name(self, slices: StoredSlices, name_id: Ints) -> list[str]:
        """A recomputation lacks its outer modules, so it takes those of the forward call."""
        paths, codes = [""], {"": 0}
        forward_outer: dict[int, int] = {}
        for is_again in (False, True):
            for rows in self._rows:
                rows = rows[(self.function_id[rows] != NONE) == is_again]
                outer = np.where(self._begins_again[rows], NONE, self.path[self.parent[rows]])
                pairs, at = np.unique((outer + 1) << 32 | name_id[rows], return_inverse=True)
                found = []
                for pair in pairs.tolist():
                    code, name = (pair >> 32) - 1, pair & 0xFFFFFFFF
                    if code == NONE:
                        code = forward_outer.get(name, 0)
                    elif not is_again:
                        forward_outer.setdefault(name, code)
                    path = path_within(paths[code], module_named(*slices.strings([name])))
                    if codes.setdefault(path, len(paths)) == len(paths):
                        paths.append(path)
                    found.append(codes[path])
                self.path[rows] = np.array(found, np.int64)[at]
        return paths

    def spans(self, call: Ints) -> Ints:
        """Of these calls and those around them: id, outer id, first asker, phase and path."""
        first = np.full(len(self.id), len(call))
        np.minimum.at(first, call, np.arange(len(call)))
        for rows in reversed(self._rows):
            rows = rows[~self._begins_again[rows]]
            np.minimum.at(first, self.parent[rows], first[rows])
        outer_id = np.where(self._begins_again, self.function_id, self.id[self.parent])
        phase = np.where(self.function_id != NONE, _RECOMPUTE, _FORWARD)
        spans: Ints = np.array([self.id, outer_id, first, phase, self.path])
        return spans[:, (first < len(call)) & (self.id != NONE)]


def _host_times(slices: StoredSlices, spans: Ints, paths: list[str]) -> SideTable:
    own_id, outer_id, row, phase, path = spans
    duration_ns = slices.slice_columns(own_id)[1]
    self_ns = np.append(duration_ns, 0)
    np.subtract.at(self_ns, look_up(own_id, np.arange(len(own_id)), outer_id), duration_ns)
    return {
        "phase": Texts(phase, _PHASES),
        "module": Texts(path, paths),
        "kernel_row": row,
        "self_ns": np.maximum(self_ns[:-1], 0),
    }

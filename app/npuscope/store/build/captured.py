"""Gives replayed kernels the operators, shapes and modules of the launches that were captured."""

from collections.abc import Mapping

import numpy as np

from npuscope.model.arrays import NONE, Flags, Ints
from npuscope.model.columns import ColumnData, Texts
from npuscope.model.modules import ModelPhase, ModuleSource
from npuscope.model.receipt import Receipt
from npuscope.model.timeline import FlowRole
from npuscope.store.build.captured_graphs import PLACE_KEYS, SIZED_KEYS, CaptureTraces
from npuscope.store.build.flows import BoundFlows
from npuscope.store.build.kernel_rows import KernelRows
from npuscope.store.build.launches import add_launches
from npuscope.store.build.modules import add_modules
from npuscope.store.build.pairing import Pairing, pair_replays
from npuscope.store.slices import StoredSlices


def places_at_capture(
    kernels: KernelRows, is_replayed: Flags, flows: BoundFlows, slices: StoredSlices
) -> dict[str, Texts]:
    """What the kernels get by the profiler's own flows. An ACL graph's lead to its capture."""
    replayed_id = kernels.numbers("slice_id")[is_replayed]
    if not len(replayed_id):
        return {}
    is_asking = flows.has_role(FlowRole.LAUNCH, FlowRole.OPERATOR)
    if not np.isin(replayed_id, flows.target_id[is_asking]).any():
        return {}
    before = dict(kernels.derived)
    add_launches(kernels, flows, slices, is_gpu=False)
    add_modules(kernels, flows, slices)
    places = {key: kernels.texts(key) for key in PLACE_KEYS}
    kernels.derived = before
    return places


def take_recorded_capture(kernels: KernelRows, places: Mapping[str, Texts]) -> None:
    if places:
        captured_id = kernels.numbers("captured_id")
        rows = np.flatnonzero((captured_id != NONE) & (captured_id != kernels.numbers("launch_id")))
        _take(kernels, rows, {key: texts[rows] for key, texts in places.items()})


def take_capture_traces(
    kernels: KernelRows, slices: StoredSlices, traces: CaptureTraces, receipt: Receipt
) -> None:
    if not (kernels.numbers("replay") != NONE).any():
        return
    if not (paired := pair_replays(kernels, slices, traces, receipt)):
        return
    rows, nodes, first = [], [], 0
    for replays in paired.values():
        rows += replays
        nodes.append(np.tile(first + np.arange(len(replays[0])), len(replays)))
        first += len(replays[0])
    node = np.concatenate(nodes)
    columns = {
        key: _joined([_agreed(pairing, key) for pairing in paired])[node]
        for key in (*PLACE_KEYS, *SIZED_KEYS)
    }
    _take(kernels, np.concatenate(rows), columns)


def _agreed(pairing: Pairing, key: str) -> ColumnData:
    """Missing wherever the graphs that fit differ."""
    first, *others = (graph.columns[key] for graph in pairing.graphs)
    is_unknown = np.full(len(first), key in SIZED_KEYS and not pairing.has_shapes)
    for other in others:
        is_unknown |= np.array(first.tolist(), object) != np.array(other.tolist(), object)
    if isinstance(first, Texts):
        return first.replaced(is_unknown, "")
    return np.where(is_unknown, NONE, first)


def _joined(parts: list[ColumnData]) -> ColumnData:
    if isinstance(parts[0], Texts):
        return Texts.of(text for part in parts for text in part.tolist())
    return np.concatenate([part for part in parts if not isinstance(part, Texts)])


def _take(kernels: KernelRows, rows: Ints, columns: Mapping[str, ColumnData]) -> None:
    """`module_source` marks them as paired even if they have no module.

    Where the capture knows no module or phase, those around the replay still hold.
    """
    module, phase = columns["module"], columns["phase"]
    assert isinstance(module, Texts)
    assert isinstance(phase, Texts)
    has_module = module.where(bool)
    known = {
        "module": has_module,
        "module_id": has_module,
        "module_source": has_module | ~kernels.texts("module").where(bool)[rows],
        "phase": phase.where(lambda text: text not in ("", ModelPhase.OTHER)),
    }
    marks: dict[str, ColumnData] = {
        "module_id": np.full(len(rows), NONE),
        "module_source": Texts.repeat(ModuleSource.CAPTURED.value, len(rows)),
    }
    for key, data in {**columns, **marks}.items():
        at = np.flatnonzero(known.get(key, np.ones(len(rows), np.bool_)))
        if isinstance(data, Texts):
            kernels.set_texts(key, rows[at], data[at])
        else:
            numbers = kernels.numbers(key).copy()
            numbers[rows[at]] = data[at]
            kernels.derived[key] = numbers

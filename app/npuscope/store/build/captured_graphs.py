"""The graphs in a run's capture traces. A trace is indexed only when it is asked for."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from npuscope.model import held_files
from npuscope.model.arrays import NONE, Ints, look_up, run_starts
from npuscope.model.columns import ColumnData
from npuscope.model.errors import InputError
from npuscope.model.kernels import WORK_KEYS
from npuscope.model.progress import Progress
from npuscope.model.receipt import Receipt, Source
from npuscope.model.timeline import ARGUMENTS, Role
from npuscope.readers.kineto.graph_captures import captured_sizes
from npuscope.readers.meaning.graph_captures import KERNEL_ARGUMENT, batch_size_in
from npuscope.store import cache
from npuscope.store.capture import Capture
from npuscope.store.enclosing import enclosing
from npuscope.store.slices import StoredSlices

PLACE_KEYS = ("operator", "framework_operator", "module", "phase")
SIZED_KEYS = ("input_shapes", "input_types", *WORK_KEYS)
"""What depends on the batch size."""


@dataclass(frozen=True, slots=True, eq=False)
class CapturedGraph:
    names: list[str]  # of its kernels in order; "" where the launch does not say
    columns: dict[str, ColumnData]


@dataclass(frozen=True, slots=True)
class CapturedPass:
    """The graphs that are replayed one after another: one, or the pieces of a model."""

    file: str
    size: int  # the batch size, or NONE
    graphs: list[CapturedGraph]
    may_be_piece: bool = False  # one of several graphs that no mark groups or sets apart


class CaptureTraces:
    def __init__(
        self,
        source: Source,
        folder: Path,
        build: Callable[[Source, Path], None],
        receipt: Receipt,
        progress: Progress,
    ) -> None:
        self._source, self._folder, self._build = source, folder, build
        self._receipt, self._progress = receipt, progress
        self._read: dict[Path, list[CapturedPass]] = {}

    @cached_property
    def _sizes_of(self) -> dict[Path, set[int]]:
        sizes = {}
        for path in self._source.capture_traces:
            try:
                sizes[path] = captured_sizes(path, self._progress) or {NONE}
            except (InputError, OSError) as error:
                self._leave_out(path, error)
        return sizes

    @property
    def sizes(self) -> list[int]:
        """Ascending. NONE stands for the traces that do not tell."""
        return sorted(set[int]().union(*self._sizes_of.values()))

    def passes(self, size: int) -> list[CapturedPass]:
        paths = [path for path, sizes in self._sizes_of.items() if size in sizes]
        for path in paths:
            if path not in self._read:
                self._read[path] = self._passes_in(path)
        return [one for path in paths for one in self._read[path] if one.size == size]

    def _passes_in(self, path: Path) -> list[CapturedPass]:
        source = Source(self._source.format, path, (path,), is_graph_capture=True)
        try:
            with held_files.scratch_folder(self._folder) as scratch:
                self._build(source, scratch)
                with closing(Capture(source, scratch, cache.fingerprint(source))) as capture:
                    passes = _passes(capture, path.name, self._sizes_of[path])
        except (InputError, OSError) as error:
            self._leave_out(path, error)
            return []
        if not passes:
            self._receipt.warn(f"The capture trace {path.name} holds no whole graph")
        return passes

    def _leave_out(self, path: Path, error: Exception) -> None:
        self._receipt.warn(f"The capture trace {path.name} was left out: {error}")


def sized_marks(slices: StoredSlices, call_id: Ints) -> tuple[Ints, Ints]:
    """The id of the mark around each call that names a batch size, and that size; or NONE."""
    mark_id, size = np.full((2, len(call_id)), NONE)
    for at, outer in enclosing(slices, slices.host_slices(call_id), Role.OPERATOR):
        name_ids, code = np.unique(outer.name_id, return_inverse=True)
        named = np.array([batch_size_in(name) or NONE for name in slices.strings(name_ids)])[code]
        is_new = (named != NONE) & (size[at] == NONE)
        mark_id[at[is_new]], size[at[is_new]] = outer.id[is_new], named[is_new]
    return mark_id, size


def _passes(capture: Capture, file: str, sizes: set[int]) -> list[CapturedPass]:
    kernels = capture.kernels
    if not len(kernels):
        return []
    launch_id, firsts = kernels.numbers("slice_id"), run_starts(kernels.numbers("graph"))
    names = [_kernel_named(capture, one) for one in launch_id.tolist()]
    columns = {key: kernels.texts(key) for key in (*PLACE_KEYS, *SIZED_KEYS) if key != "work_call"}
    graphs = []
    for rows in np.split(np.arange(len(kernels)), firsts[1:]):
        node_columns: dict[str, ColumnData] = {key: data[rows] for key, data in columns.items()}
        # A call is known by its first node, which is alike in every trace.
        call = kernels.numbers("work_call", rows)
        node_columns["work_call"] = np.where(
            call == NONE, NONE, look_up(call, rows - rows[0], call)
        )
        graphs.append(CapturedGraph([names[row] for row in rows], node_columns))
    mark_id, size = sized_marks(capture, launch_id[firsts])
    if len(sizes) == 1:
        size[:] = min(sizes)
    passes = []
    for own in np.split(np.arange(len(graphs)), run_starts(mark_id)[1:]):
        pieces, own_size = [graphs[at] for at in own], int(size[own[0]])
        passes.append(CapturedPass(file, own_size, pieces))
        if mark_id[own[0]] == NONE and len(own) > 1:
            passes += [CapturedPass(file, own_size, [one], may_be_piece=True) for one in pieces]
    return passes


def _kernel_named(capture: Capture, launch_id: int) -> str:
    sections = (one for one in capture.sections(launch_id) if one.title == ARGUMENTS)
    return next((dict(one.fields).get(KERNEL_ARGUMENT, "") for one in sections), "")

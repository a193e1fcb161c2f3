"""The kernels that ran for some nodes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from npuscope.graph.model import Node
from npuscope.graph.timing.model import Timing
from npuscope.model.arrays import Ints, run_starts
from npuscope.store.capture import Capture

HELPER_SUFFIXES = ("_MemSet", "_AtomicClean")
"""After a node's name, they name the task that clears its output."""


class KernelRuns(NamedTuple):
    name: str
    rows: Ints
    duration_ns: Ints

    @property
    def total_ns(self) -> int:
        return int(self.duration_ns.sum())


def kernels_of(capture: Capture, timing: Timing, nodes: Sequence[Node]) -> list[KernelRuns]:
    """By name. The main kernel is first: the costliest that is no helper."""
    if not (works := timing.device.works(nodes)):
        return []
    rows = np.unique(np.concatenate([work.ids for work in works]))
    names = capture.kernels.texts("name", rows)
    duration_ns = capture.kernels.durations_ns(rows)
    order = np.argsort(names.codes, kind="stable")
    kernels = (
        KernelRuns(names.values[names.codes[own[0]]], rows[own], duration_ns[own])
        for own in np.split(order, run_starts(names.codes[order]))[1:]
    )
    return sorted(kernels, key=lambda one: (one.name.endswith(HELPER_SUFFIXES), -one.total_ns))

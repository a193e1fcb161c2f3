"""Puts the measured time of a profile on the nodes of a GE graph. See docs/graphs.md."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from npuscope.graph.model import Model
from npuscope.graph.timing.host import host_times
from npuscope.graph.timing.model import Timing
from npuscope.graph.timing.steps import host_span_ns, rows_of_step
from npuscope.graph.timing.targets import Targets, node_times_of
from npuscope.model.arrays import NONE, Flags, Ints
from npuscope.model.progress import Progress
from npuscope.model.translation import translatable
from npuscope.store.capture import Capture

_STAGE = translatable("Linking the graph to the profile")
_NO_MODEL = 0xFFFFFFFF
_PART_SHARE = 0.5  # of its names must match, for a further model to count as a part of the graph
_INSERTED = re.compile(r"trans_[A-Za-z]+_\d+")  # GE numbers these afresh in every graph


class _Candidate(NamedTuple):
    model_id: int
    matched: frozenset[int]  # codes of kernel names
    names: int

    @property
    def share(self) -> float:
        return len(self.matched) / self.names

    def is_by_chance(self, names: Sequence[str]) -> bool:
        inserted = (_INSERTED.fullmatch(names[code]) for code in self.matched)
        return self.share < _PART_SHARE and all(inserted)

    def __str__(self) -> str:
        title = "Kernels of no model" if self.model_id == NONE else f"Model {self.model_id}"
        return f"{title}: {len(self.matched):,} of {self.names:,} names match ({self.share:.0%})"


def link(model: Model, capture: Capture, progress: Progress, step: str | None = None) -> Timing:
    """Totals over one step, or over the whole capture. The model is only read."""
    progress.report(_STAGE, 0)
    rows = rows_of_step(capture, step)
    timing = Timing(kernels=len(rows))
    targets = Targets(model, capture.source.path, progress, timing.notes)
    names = capture.kernels.texts("name", rows)
    nodes_of = targets.of_kernels(names)
    name_matches = np.array([bool(nodes) for nodes in nodes_of], np.bool_)

    model_id = capture.kernels.numbers("model_id", rows)
    model_id = np.where(model_id == _NO_MODEL, NONE, model_id)
    candidates = _candidates(model_id, names.codes, name_matches)
    if candidates and all(one.is_by_chance(names.values) for one in candidates):
        timing.notes.append(
            "This graph is not of this profile: only names that GE gives in every graph match, "
            "such as trans_Cast_0"
        )
        return timing
    chosen = _choose(candidates, timing.notes)
    matched = name_matches[names.codes] & np.isin(model_id, chosen)
    own_rows = rows[matched]
    timing.matched_kernels = len(own_rows)
    duration_ns = capture.kernels.numbers("duration_ns", own_rows)
    timing.device = node_times_of(nodes_of, names.codes[matched], own_rows, duration_ns)
    if len(rows) and not len(own_rows):
        timing.notes.append(
            "No kernel is named after a node of this graph. Choose the last stage of the dump "
            "that was made in the profiled run"
        )

    progress.report(_STAGE, 0.6)
    span_ns = host_span_ns(capture, step, rows)
    timing.host = host_times(capture, targets, span_ns, own_rows, progress, timing.notes)
    return timing


def _candidates(model_id: Ints, name_code: Ints, name_matches: Flags) -> list[_Candidate]:
    """The profile's models in which any name matches."""
    model_ids, model_code = np.unique(model_id, return_inverse=True)
    width = max(len(name_matches), 1)
    model_code, name_code = np.divmod(np.unique(model_code * width + name_code), width)
    names = np.bincount(model_code)
    matches = name_matches[name_code]
    matched: dict[int, list[int]] = {}
    for own, name in zip(model_code[matches].tolist(), name_code[matches].tolist(), strict=True):
        matched.setdefault(own, []).append(name)
    return [
        _Candidate(int(model_ids[own]), frozenset(codes), int(names[own]))
        for own, codes in matched.items()
    ]


def _choose(candidates: list[_Candidate], notes: list[str]) -> list[int]:
    """The best model, and those that run other parts of the graph, as static subgraphs do.

    Names such as `trans_Cast_0` recur in every model, so two that share a name are rivals.
    """
    chosen: list[int] = []
    taken: set[int] = set()
    rivals = []
    for one in sorted(candidates, key=lambda one: (-len(one.matched), -one.share, one.model_id)):
        is_part = one.model_id == NONE or one.share >= _PART_SHARE
        if not chosen or (is_part and taken.isdisjoint(one.matched)):
            chosen.append(one.model_id)
            taken |= one.matched
            notes.append(str(one))
        else:
            rivals.append(one)
    if rivals:
        others = f", as were {len(rivals) - 1:,} more" if len(rivals) > 1 else ""
        notes.append(f"{rivals[0]}; left out as another graph's{others}")
    return chosen

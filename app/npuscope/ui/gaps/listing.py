"""What the Gaps panel shows. `list_gaps` and `tell` run in a job."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QCoreApplication, QObject

from npuscope.analysis.idle import DEFINITIONS, TITLES, Cause, Gaps, explain, find_gaps
from npuscope.model.arrays import NONE, Ints
from npuscope.model.columns import Texts
from npuscope.model.progress import Progress
from npuscope.model.text import natural_key
from npuscope.model.timeline import Slice
from npuscope.store.capture import Capture
from npuscope.ui.widgets.table import Column, Form


@dataclass(frozen=True, slots=True)
class Sum:
    cause: int  # NONE for all causes
    total_ns: int
    count: int


@dataclass(frozen=True, slots=True)
class Listing:
    gaps: Gaps
    steps: list[str]
    sums: list[Sum]
    cause: int
    indices: Ints  # into `gaps`, longest first
    kernel: Texts
    operator: Texts
    origin_ns: int


@dataclass(frozen=True, slots=True)
class Story:
    text: str
    definition: str
    operator: str
    python_line: str
    evidence: list[Slice]


def list_gaps(capture: Capture, step: str | None, cause: int, progress: Progress) -> Listing:
    """A cause that the step lacks gives way to all causes."""
    gaps = find_gaps(capture, progress)
    steps = {gaps.step.values[code] for code in np.unique(gaps.step.codes).tolist()} - {""}
    is_wanted = np.array([step in (None, one) for one in gaps.step.values], np.bool_)
    indices = np.flatnonzero(is_wanted[gaps.step.codes])
    causes, duration_ns = gaps.cause[indices], gaps.duration_ns[indices]
    sums = [Sum(NONE, int(duration_ns.sum()), len(indices))]
    for code in np.unique(causes).tolist():
        own = causes == code
        sums.append(Sum(code, int(duration_ns[own].sum()), int(own.sum())))
    sums.sort(key=lambda one: -one.total_ns)
    if (causes == cause).any():
        indices = indices[causes == cause]
    else:
        cause = NONE
    progress.check()
    rows = gaps.next_row[indices]
    kernel = capture.kernels.texts("name", rows) if len(rows) else Texts.of(())
    operator = _names(capture, capture.kernels.numbers("operator_id", rows))
    ordered = sorted(steps, key=natural_key)
    return Listing(gaps, ordered, sums, cause, indices, kernel, operator, capture.summary.start_ns)


def tell(capture: Capture, gaps: Gaps, index: int) -> Story:
    found = explain(capture, gaps, index)
    return Story(
        _translated(found.template).format_map(found.values),
        _translated(DEFINITIONS[list(Cause)[gaps.cause[index]]]),
        found.operator or "",
        found.python_line or "",
        [one for one in map(capture.slice, found.evidence) if one is not None],
    )


class GapColumns(QObject):
    def of_sums(self, sums: Sequence[Sum]) -> list[Column]:
        titles = [*_titles(), self.tr("All causes")]
        shares = [one.total_ns / max(sums[0].total_ns, 1) for one in sums]
        idle = self.tr("Time between kernels in which the device runs no kernel or collective.")
        definitions = "\n".join(
            f"{_translated(TITLES[one])}: {_translated(DEFINITIONS[one])}" for one in Cause
        )
        causes = [titles[one.cause] for one in sums]
        return [
            Column("cause", self.tr("Cause"), Form.TEXT, causes, definitions),
            Column("idle_ns", self.tr("Idle"), Form.DURATION, [one.total_ns for one in sums], idle),
            Column("share", self.tr("Share"), Form.SHARE, shares, self.tr("Of all idle time.")),
            Column("count", self.tr("Count"), Form.COUNT, [one.count for one in sums]),
        ]

    def of_gaps(self, listing: Listing) -> list[Column]:
        gaps, at = listing.gaps, listing.indices
        return [
            Column("duration_ns", self.tr("Idle"), Form.DURATION, gaps.duration_ns[at]),
            Column("cause", self.tr("Cause"), Form.TEXT, Texts(gaps.cause[at], _titles())),
            Column("next_kernel", self.tr("Next kernel"), Form.TEXT, listing.kernel),
            Column("operator", self.tr("Operator"), Form.TEXT, listing.operator),
            Column("step", self.tr("Step"), Form.TEXT, gaps.step[at]),
            Column("start_ns", self.tr("Start"), Form.TIME, gaps.start_ns[at]),
            Column("device", self.tr("Device"), Form.NUMBER, gaps.device[at]),
        ]


def _names(capture: Capture, slice_ids: Ints) -> Texts:
    known = slice_ids != NONE
    name_ids, codes = np.unique(capture.slice_columns(slice_ids[known])[2], return_inverse=True)
    all_codes = np.full(len(slice_ids), len(name_ids))
    all_codes[known] = codes
    return Texts(all_codes, [*capture.strings(name_ids.tolist()), ""])


def _titles() -> list[str]:
    return [_translated(TITLES[cause]) for cause in Cause]


def _translated(text: str) -> str:
    return QCoreApplication.translate("Gaps", text)

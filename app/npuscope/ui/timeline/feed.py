"""What the timeline draws, fetched off the GUI thread for the rows and the time in view."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from PySide6.QtCore import QObject, Signal

from npuscope.model.arrays import Floats
from npuscope.model.progress import Progress
from npuscope.model.timeline import MAX_TIME_NS, CounterItems, Role, RowItems, Track, Window
from npuscope.store.capture import Capture
from npuscope.ui.colours import shades_of
from npuscope.ui.jobs import Job
from npuscope.ui.timeline.axis import Span
from npuscope.ui.timeline.raster import EDGED_PX, Strip
from npuscope.ui.timeline.tree import Lane

RowKey = tuple[int, int]  # track id, depth

LABELLED_PX = 26
"""A narrower slice has no room for a label."""
_MARGIN = 0.75  # fetched on each side, as a share of the view
_RESERVE = 0.3  # a row is fetched again, ahead of need, once less margin than this is left


@dataclass(frozen=True, slots=True)
class Row:
    items: RowItems | CounterItems
    span: Span
    resolution_ns: int
    is_merged: bool
    strip: Strip | None = None  # of a row of slices
    names: dict[int, str] = field(default_factory=dict)  # of the items that can carry a label

    def is_exact(self, view: Span, resolution_ns: int) -> bool:
        return self.span.holds(view) and (self.resolution_ns <= resolution_ns or not self.is_merged)


@dataclass(frozen=True, slots=True)
class Outline:
    """The capture from afar: how busy it is, from 0 to 1, in equal bins over its focus."""

    groups: dict[Lane, Floats]
    host: Floats | None
    device: Floats | None
    whole: Span  # counters can begin before the first slice, and outlast the last


def resolution_of(view: Span, width_px: int) -> int:
    """The largest power of two within one pixel, so that most zoom steps need no query."""
    return 1 << max((view.length_ns // width_px).bit_length() - 1, 0)


class Feed(QObject):
    """Keeps the last answer for each wanted row, so there is always something to draw."""

    rows_arrived = Signal()
    outline_arrived = Signal()
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: dict[RowKey, Row] = {}
        self.outline: Outline | None = None
        self._capture: Capture | None = None
        self._wanted: tuple[Sequence[RowKey], Span, int] = ((), Span(0, 1), 1)
        self._fetching, self._outlining = Job(self), Job(self)
        self._fetching.failed.connect(self.failed)
        self._outlining.failed.connect(self.failed)

    def reset(self, capture: Capture | None, groups: Sequence[Lane]) -> None:
        self._fetching.cancel()
        self._outlining.cancel()
        self._capture, self.rows, self.outline = capture, {}, None
        if capture is not None:
            self._outlining.start(
                lambda progress: _outline(capture, groups, progress), self._take_outline
            )

    def want(self, keys: Sequence[RowKey], view: Span, width_px: int) -> None:
        self._wanted = (keys, view, resolution_of(view, width_px))
        # Replacing a running fetch would deliver nothing for as long as the view keeps moving.
        if not self._fetching.busy:
            self._fetch_missing()

    def _fetch_missing(self) -> None:
        keys, view, resolution_ns = self._wanted
        reserve = Span.around(view.start_ns, view.end_ns, _RESERVE)
        missing = [
            key
            for key in keys
            if (row := self.rows.get(key)) is None
            or row.resolution_ns != resolution_ns
            or not row.span.holds(reserve)
        ]
        if not missing or (capture := self._capture) is None:
            return
        span = Span.around(view.start_ns, view.end_ns, _MARGIN)

        def fetch(progress: Progress) -> dict[RowKey, Row]:
            return {key: _row(capture, key, span, resolution_ns, progress) for key in missing}

        self._fetching.start(fetch, self._take_rows)

    def _take_rows(self, fetched: dict[RowKey, Row]) -> None:
        known = self.rows | fetched
        self.rows = {key: known[key] for key in self._wanted[0] if key in known}
        self._fetch_missing()
        self.rows_arrived.emit()

    def _take_outline(self, outline: Outline) -> None:
        self.outline = outline
        self.outline_arrived.emit()


def _row(capture: Capture, key: RowKey, span: Span, resolution_ns: int, progress: Progress) -> Row:
    progress.check()
    window = Window(span.start_ns, span.end_ns, resolution_ns)
    if capture.tracks[key[0]].role is Role.COUNTER:
        return Row(capture.counter_items(key[0], window), span, resolution_ns, True)
    items = capture.row_items(*key, window)
    # Below 2 ns a pixel the resolution no longer tells how wide a slice is drawn.
    pixel_ns = resolution_ns if resolution_ns > 1 else 0
    strip = Strip.of(items, shades_of(capture.tints.take(items.name_id)), pixel_ns * (EDGED_PX - 1))
    start_ns, end_ns, name_id, _ = strip.notable
    ids = sorted(set(name_id[end_ns - start_ns > pixel_ns * LABELLED_PX // 2].tolist()))
    names = dict(zip(ids, capture.strings(ids), strict=True))
    return Row(items, span, resolution_ns, bool((items.count > 1).any()), strip, names)


def _outline(capture: Capture, groups: Sequence[Lane], progress: Progress) -> Outline:
    start_ns, end_ns = capture.summary.start_ns, capture.summary.end_ns
    busy: dict[int, Floats] = {}
    for track in capture.tracks:
        progress.check()
        if track.role is not Role.COUNTER:
            busy[track.id] = capture.activity(track.id).astype(np.float32)
            continue
        everything = Window(-MAX_TIME_NS, MAX_TIME_NS, MAX_TIME_NS)
        if len(coarse_ns := capture.counter_items(track.id, everything).time_ns):
            tail = capture.counter_items(track.id, Window(MAX_TIME_NS, MAX_TIME_NS))
            start_ns, end_ns = min(start_ns, int(coarse_ns[0])), max(end_ns, int(tail.time_ns[-1]))

    def together(tracks: Sequence[Track]) -> Floats | None:
        parts = [busy[track.id] for track in tracks if track.id in busy]
        if not parts:
            return None
        total = sum(parts, np.zeros(len(parts[0])))
        # The root keeps one busy track visible beside a burst on many.
        return np.sqrt(total / max(float(total.max()), 1))

    working = [track for track in capture.tracks if track.role is not Role.OVERLAP]
    return Outline(
        {group: bins for group in groups if (bins := together(group.members)) is not None},
        together([track for track in working if not track.role.on_device]),
        together([track for track in working if track.role.on_device]),
        Span.around(start_ns, end_ns),
    )

"""What the timeline draws, fetched off the GUI thread for the rows and the time in view."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np
from PySide6.QtCore import QObject, Signal

from npuscope.analysis.search.slices import Hits
from npuscope.model.arrays import Floats, no_ints
from npuscope.model.progress import Progress
from npuscope.model.text import short_name
from npuscope.model.timeline import MAX_TIME_NS, CounterItems, Role, RowItems, Track, Window
from npuscope.store.timeline_data import TimelineData
from npuscope.ui.jobs import Job
from npuscope.ui.slice_kinds import SliceKinds
from npuscope.ui.theme import DIMMED
from npuscope.ui.time_axis import Span
from npuscope.ui.timeline.colour_scheme import ColourScheme
from npuscope.ui.timeline.raster import EDGED_PX, Strip, changes, fade_steps
from npuscope.ui.timeline.tree import TimelineLane

RowKey = tuple[int, int]  # track id, depth

LABELLED_PX = 26
"""A narrower slice has no room for a label."""
_MARGIN = 0.75  # fetched on each side, as a share of the view
_RESERVE = 0.3  # a row is fetched again, ahead of need, once less margin than this is left
_JUMP_MARGIN = 0.1  # while the picture waits; the rest follows
_ZOOM_RESERVE = 1.25  # finer data is fetched this much ahead of need


@dataclass(frozen=True, slots=True)
class Row:
    items: RowItems | CounterItems
    span: Span
    resolution_ns: int
    strip: Strip | None = None  # of a row of slices
    names: dict[int, str] = field(default_factory=dict)  # of the items that can carry a label
    is_outdated: bool = False  # drawn in its old colours until it is fetched again

    def label_of(self, slice_id: int) -> str | None:
        """What is written on a slice in place of its name."""
        ids = self.items.slice_id if isinstance(self.items, RowItems) else no_ints()
        at = np.flatnonzero(ids == slice_id)
        return self.names.get(~int(at[0])) if len(at) else None

    def is_exact(self, view: Span, resolution_ns: int) -> bool:
        return self.span.holds(view) and self.resolution_ns <= resolution_ns


class ActivityOverview:
    """How busy the whole capture is, from 0 to 1, in equal bins over its focus."""

    def __init__(self, capture: TimelineData, groups: Sequence[TimelineLane], progress: Progress):
        start_ns, end_ns = capture.summary.start_ns, capture.summary.end_ns
        everything = Window(-MAX_TIME_NS, MAX_TIME_NS, MAX_TIME_NS)
        busy: dict[int, Floats] = {}
        for track in capture.tracks:
            progress.check()
            if track.role is not Role.COUNTER:
                busy[track.id] = capture.activity(track.id).astype(np.float32)
            elif len(coarse_ns := capture.counter_items(track.id, everything).time_ns):
                tail_ns = capture.counter_items(track.id, Window(MAX_TIME_NS, MAX_TIME_NS)).time_ns
                start_ns, end_ns = min(start_ns, int(coarse_ns[0])), max(end_ns, int(tail_ns[-1]))
        # Counters can begin before the first slice, and outlast the last.
        self.whole = Span.around(start_ns, end_ns)

        def together(tracks: Sequence[Track]) -> Floats | None:
            parts = [busy[track.id] for track in tracks if track.id in busy]
            return activity_shares(sum(parts, np.zeros(len(parts[0])))) if parts else None

        working = [
            one for one in capture.tracks if one.role is not Role.OVERLAP and not one.is_computed
        ]
        self.host = together([track for track in working if not track.role.on_device])
        self.device = together([track for track in working if track.role.on_device])
        self.groups = {one: bins for one in groups if (bins := together(one.members)) is not None}


def activity_shares(total: Floats) -> Floats:
    """From 0 to 1. The root keeps one busy track visible beside a burst on many."""
    return np.sqrt(total / max(float(total.max()), 1))


def resolution_of(view: Span, width_px: int) -> int:
    """The largest power of two within one pixel, so that most zoom steps need no query."""
    return 1 << max((view.length_ns // width_px).bit_length() - 1, 0)


@dataclass(frozen=True, slots=True)
class _Wanted:
    shown: Sequence[RowKey]
    near: Sequence[RowKey]  # those too that a little scrolling would show
    view: Span
    width_px: int


class RowCache(QObject):
    """Keeps the last answer for each wanted row, so there is always something to draw."""

    rows_arrived = Signal()
    overview_arrived = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: dict[RowKey, Row] = {}
        self.overview: ActivityOverview | None = None
        self.scheme = ColourScheme()
        self.kinds: SliceKinds | None = None
        self.hits: Hits | None = None
        self._capture: TimelineData | None = None
        self._wanted = _Wanted((), (), Span(0, 1), 1)
        self._rows_job, self._overview_job = Job(self), Job(self)

    def reset(self, capture: TimelineData | None, groups: Sequence[TimelineLane]) -> None:
        self._rows_job.cancel()
        self._overview_job.cancel()
        self._capture, self.rows, self.overview = capture, {}, None
        self.scheme, self.hits = ColourScheme(), None
        self.kinds = None if capture is None else SliceKinds(capture)
        if capture is not None:
            work = partial(ActivityOverview, capture, groups)
            self._overview_job.start(work, self._take_overview)

    def recolour(self, scheme: ColourScheme, hits: Hits | None) -> None:
        self._rows_job.cancel()
        self.scheme, self.hits = scheme, hits
        self.rows = {key: replace(row, is_outdated=True) for key, row in self.rows.items()}
        self._fetch_missing()

    def want(
        self, shown: Sequence[RowKey], near: Sequence[RowKey], view: Span, width_px: int
    ) -> None:
        self._wanted = _Wanted(shown, near, view, width_px)
        # Replacing a running fetch would deliver nothing for as long as the view keeps moving.
        if not self._rows_job.busy:
            self._fetch_missing()

    def _fetch_missing(self) -> None:
        """First what is in view and not covered at all, then what a small move would need."""
        wanted, view = self._wanted, self._wanted.view
        scheme, hits = self.scheme, self.hits
        resolution_ns = resolution_of(view, round(wanted.width_px * _ZOOM_RESERVE))
        usable_ns = 2 * resolution_of(view, wanted.width_px)
        reserve = Span.around(view.start_ns, view.end_ns, _RESERVE)
        urgent = [key for key in wanted.shown if not self._has(key, view, usable_ns)]
        missing = urgent or [
            key
            for key in wanted.near
            if not self._has(key, reserve, resolution_ns)
            or self.rows[key].resolution_ns != resolution_ns
        ]
        if not missing or (capture := self._capture) is None or (kinds := self.kinds) is None:
            return
        span = Span.around(view.start_ns, view.end_ns, _JUMP_MARGIN if urgent else _MARGIN)

        def fetch(progress: Progress) -> dict[RowKey, Row]:
            fetched = {}
            for key in missing:
                progress.check()
                fetched[key] = _row(capture, kinds, key, span, resolution_ns, scheme, hits)
            return fetched

        self._rows_job.start(fetch, self._take_rows)

    def _has(self, key: RowKey, span: Span, resolution_ns: int) -> bool:
        row = self.rows.get(key)
        return row is not None and not row.is_outdated and row.is_exact(span, resolution_ns)

    def _take_rows(self, fetched: dict[RowKey, Row]) -> None:
        wanted, known = self._wanted, self.rows | fetched
        # Wider margins alone change no pixel.
        shown = fetched.keys() & wanted.shown
        is_same = all(self._has(key, wanted.view, fetched[key].resolution_ns) for key in shown)
        self.rows = {key: known[key] for key in wanted.near if key in known}
        self._fetch_missing()
        if not is_same:
            self.rows_arrived.emit()

    def _take_overview(self, overview: ActivityOverview) -> None:
        self.overview = overview
        self.overview_arrived.emit()


def _row(
    capture: TimelineData,
    kinds: SliceKinds,
    key: RowKey,
    span: Span,
    resolution_ns: int,
    scheme: ColourScheme,
    hits: Hits | None,
) -> Row:
    window = Window(span.start_ns, span.end_ns, resolution_ns)
    if capture.tracks[key[0]].role is Role.COUNTER:
        return Row(changes(capture.counter_items(key[0], window)), span, resolution_ns)
    items = capture.row_items(*key, window)
    # Below 2 ns a pixel the resolution no longer tells how wide a slice is drawn.
    pixel_ns = resolution_ns if resolution_ns > 1 else 0
    labelled_ns = pixel_ns * (LABELLED_PX - 2)
    found = kinds.of(key[0], items, labelled_ns)
    shades = found.shades if scheme.by == "kind" else scheme.shades(capture, items)
    if hits is not None:
        shades = np.where(hits.is_match[items.name_id], shades, DIMMED)
    # A label of its own takes the place of a slice's name, under an id below all others.
    names, label_id = {~at: text for at, text in found.labels.items()}, items.name_id.copy()
    label_id[list(found.labels)] = list(names)
    labelled, fade = replace(items, name_id=label_id), fade_steps(items, pixel_ns)
    strip = Strip(labelled, shades, pixel_ns * (EDGED_PX - 1), fade)
    if hits is not None:
        strip.hits_ns = hits.starts_in(*key, window)
    start_ns, end_ns, name_id, _ = strip.notable
    ids = sorted(set(name_id[end_ns - start_ns > labelled_ns].tolist()) - names.keys())
    names |= dict(zip(ids, map(short_name, capture.strings(ids)), strict=True))
    return Row(items, span, resolution_ns, strip, names)

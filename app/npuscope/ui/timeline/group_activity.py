"""Sharpens the activity of the folded groups in view, once the view has come to rest."""

from collections.abc import Sequence

import numpy as np

from npuscope.model.arrays import Floats
from npuscope.model.progress import Progress
from npuscope.model.timeline import Role, Track, Window
from npuscope.store.timeline_data import TimelineData
from npuscope.ui.jobs import Job, delay
from npuscope.ui.time_axis import Span
from npuscope.ui.timeline.raster import PixelGrid, busy_before
from npuscope.ui.timeline.row_cache import activity_shares, resolution_of
from npuscope.ui.timeline.tree import TimelineLane
from npuscope.ui.timeline.widget import Feature, TimelineWidget

_REST_MS = 150
_MIN_ZOOM = 3  # until then the overview's bins are only a few pixels wide
_MARGIN = 0.5
_MAX_TRACKS = 500  # each is a query; a larger group keeps the overview's bins


class GroupActivity(Feature):
    def __init__(self, panel: TimelineWidget) -> None:
        super().__init__(panel)
        self._job = Job(self)
        self._rest = delay(self, _REST_MS, self._fetch)
        self._view.changed.connect(self._wait)

    def _wait(self) -> None:
        self._job.cancel()
        if self._model.axis.view.length_ns * _MIN_ZOOM < self._model.focus.length_ns:
            self._rest.start()
        else:
            self._rest.stop()

    def _fetch(self) -> None:
        model, view = self._model, self._model.axis.view
        groups = [
            lane
            for lane, _ in model.lanes()
            if lane.is_heading
            and not (lane.is_open or lane.shows_activity)
            and len(lane.members) <= _MAX_TRACKS
            and any(track.role is not Role.COUNTER for track in lane.members)
        ]
        if not groups or (capture := model.capture) is None:
            return
        span = Span.around(view.start_ns, view.end_ns, _MARGIN)
        bins = round(model.device_width_px * (1 + 2 * _MARGIN))
        self._job.start(
            lambda progress: {
                group: (_activity(capture, group.members, span, bins, progress), span)
                for group in groups
            },
            self._take,
        )

    def _take(self, activity: dict[TimelineLane, tuple[Floats, Span]]) -> None:
        self._model.activity = activity
        self._view.plot.update()


def _activity(
    capture: TimelineData, tracks: Sequence[Track], span: Span, bins: int, progress: Progress
) -> Floats:
    """From 0 to 1 in equal bins, scaled as the overview is but to the peak within the span."""
    window = Window(span.start_ns, span.end_ns, resolution_of(span, bins))
    edges_ns, total = PixelGrid(span, bins).first_ns, np.zeros(bins)
    for track in tracks:
        progress.check()
        if track.role is Role.COUNTER:
            continue
        total += np.diff(busy_before(capture.row_items(track.id, 0, window), edges_ns))
    return activity_shares(total.clip(0) * (bins / span.length_ns))

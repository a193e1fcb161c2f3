"""What is under the pointer: the highlight, the tooltip, and the slice that a click means."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QObject, QPoint, Signal
from PySide6.QtWidgets import QToolTip, QWidget

from npuscope.model.timeline import CounterItems, Slice, Track
from npuscope.model.units import exact_duration
from npuscope.ui.jobs import Job
from npuscope.ui.timeline.canvas_model import CanvasModel, Hit
from npuscope.ui.timeline.margins import value_text
from npuscope.ui.timeline.tree import TimelineLane
from npuscope.ui.track_names import track_name
from npuscope.ui.translation import tr
from npuscope.ui.widgets.labels import plain_tooltip

_REACH_PX = 3


class Pointer(QObject):
    picked = Signal(object)  # a Slice, or None for a click on nothing

    def __init__(self, model: CanvasModel, widget: QWidget) -> None:
        super().__init__(widget)
        self._model, self._widget = model, widget
        self._has_tip = False
        self.ruler_tips: list[Callable[[QPoint], str]] = []
        """Each gives the tooltip for a place above the tracks, or nothing."""
        self._tip_job, self._pick_job = Job(self), Job(self)

    def pick(self, point: QPoint) -> None:
        capture, row = self._model.capture, self._model.row_at(point.y())
        if capture is None or row is None:
            self.picked.emit(None)
        else:
            place = *row, self._time_at(point), self._reach_ns()
            self._pick_job.start(lambda _: capture.slice_at(*place), self.picked.emit)

    def slice_at(self, point: QPoint) -> Slice | None:
        """At once, for a menu. What is drawn has been read already."""
        capture, row = self._model.capture, self._model.row_at(point.y())
        if capture is None or row is None or point.x() < self._model.header_px:
            return None
        return capture.slice_at(*row, self._time_at(point), self._reach_ns())

    def cancel_pick(self) -> None:
        self._pick_job.cancel()

    def hover(self, point: QPoint) -> None:
        model = self._model
        lane, _ = model.lane_at(point.y())
        hit, text = None, ""
        if point.y() < model.top_px:
            text = "".join(tip(point) for tip in self.ruler_tips)
        elif lane is not None and point.x() < model.header_px:
            text = " / ".join(lane.path) if lane.is_pinned or lane.note else lane.name
        elif lane is not None and lane.shows_activity:
            text = self._activity_text(lane, point)
        elif lane is not None and lane.track is not None and lane.is_counter:
            text = self._counter_text(lane.track, self._time_at(point))
        else:
            hit = self._hit(point.y(), self._time_at(point))
        if hit is None or (capture := model.capture) is None:
            self._tip_job.cancel()
            self._show_tip(point, text)
        else:
            self._tip_job.start(
                lambda _: capture.slice(hit.slice_id),
                lambda one: self._show_tip(point, self._slice_text(one, hit) if one else ""),
            )
        self._set_hover(hit)

    def leave(self) -> None:
        self._tip_job.cancel()
        self._show_tip(QPoint(), "")
        self._set_hover(None)

    def _set_hover(self, hit: Hit | None) -> None:
        if hit != self._model.hover:
            self._model.hover = hit
            self._widget.update(self._model.plot)

    def _show_tip(self, point: QPoint, text: str) -> None:
        if text:
            QToolTip.showText(self._widget.mapToGlobal(point), plain_tooltip(text), self._widget)
        elif self._has_tip:
            QToolTip.hideText()
        self._has_tip = bool(text)

    def _time_at(self, point: QPoint) -> int:
        """The whole ns that the pixel lies in."""
        view, plot = self._model.axis.view, self._model.plot
        return view.start_ns + (point.x() - plot.x()) * view.length_ns // plot.width()

    def _reach_ns(self) -> int:
        return max(_REACH_PX * self._model.axis.view.length_ns // self._model.plot.width(), 1)

    def _hit(self, y_px: int, time_ns: int) -> Hit | None:
        def distance_ns(hit: Hit) -> int:
            return max(hit.start_ns - time_ns, time_ns - hit.end_ns, 0)

        nearest = min(self._model.items_around(y_px, time_ns), key=distance_ns, default=None)
        return nearest if nearest and distance_ns(nearest) <= self._reach_ns() else None

    def _slice_text(self, one: Slice, hit: Hit) -> str:
        lines = [one.name, exact_duration(one.duration_ns) if one.duration_ns else tr("Instant")]
        if (row := self._model.cache.rows.get(hit.row)) and (label := row.label_of(one.id)):
            lines.insert(0, label)
        if hit.count > 1:
            text = tr("The longest of {0} slices here; zoom in to see them all")
            lines.append(text.format(f"{hit.count:,}"))
        return "\n".join(lines)

    def _activity_text(self, lane: TimelineLane, point: QPoint) -> str:
        start_ns = self._time_at(point)
        end_ns = max(self._time_at(point + QPoint(1, 0)), start_ns + 1)
        shares = self._model.activity_shares(lane, np.array([start_ns, end_ns]))[:, 0]
        parts = zip((tr("Computing"), tr("Exposed communication"), tr("Idle")), shares, strict=True)
        return "\n".join(f"{name} {share:.0%}" for name, share in parts if share >= 0.005)

    def _counter_text(self, track: Track, time_ns: int) -> str:
        row = self._model.cache.rows.get((track.id, 0))
        if row is None or not isinstance(items := row.items, CounterItems):
            return ""
        at = int(items.time_ns.searchsorted(time_ns, "right")) - 1
        if at < 0:
            return ""
        text = value_text(items.last[at], track.unit)
        if items.low[at] < items.high[at] and time_ns - int(items.time_ns[at]) <= self._reach_ns():
            text = f"{value_text(items.low[at])} – {value_text(items.high[at], track.unit)}"
        return f"{track_name(track)}\n{text}"

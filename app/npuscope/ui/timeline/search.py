"""The slices that fit the search: going from hit to hit, and the hits in the overview."""

import numpy as np
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage, QPainter

from npuscope.analysis.search.slices import Hits, Place, search
from npuscope.model.progress import Progress
from npuscope.ui.jobs import Job
from npuscope.ui.search import Finder, HitKind
from npuscope.ui.state import TimelineState
from npuscope.ui.timeline.canvas_model import OVERVIEW_PX, CanvasLayer
from npuscope.ui.timeline.raster import activity_columns
from npuscope.ui.timeline.widget import TimelineWidget
from npuscope.ui.translation import tr

_MARK_PX = 6


class SliceSearch(Finder):
    def __init__(self, panel: TimelineWidget, state: TimelineState) -> None:
        super().__init__(state.search, HitKind.SLICES, panel)
        self._state, self._view, self._cache = state, panel.view, panel.view.model.cache
        self._place: Place | None = None  # runs ahead of the selection, which has to be read first
        self._steps = 0  # asked for, and not yet taken
        self._step_job = Job(self)
        for action in (
            panel.add_action(tr("Next Hit"), lambda: self.walk(1), "Return", "Enter"),
            panel.add_action(
                tr("Previous Hit"), lambda: self.walk(-1), "Shift+Return", "Shift+Enter"
            ),
        ):
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)  # boxes keep their Enter
            self._view.addAction(action)
        self._view.add_layer(_HitsLayer)
        state.search.changed.connect(self._find)
        state.capture_changed.connect(self._find)
        state.selection_changed.connect(self._follow_selection)
        self._find()

    def walk(self, by: int) -> None:
        self._steps += by
        self._take_steps()

    def _find(self) -> None:
        self.job.cancel()
        self._step_job.cancel()
        capture, query, self._steps = self._state.capture, self.search.query, 0
        if capture is None or not query.text:
            self._show(None)
        else:
            self.job.start(
                lambda progress: search(capture, query.text, query.is_regex, progress),
                self._show,
                self._fail,
            )
            self.report(None)

    def _fail(self, failure: str) -> None:
        self._show(None)
        self.report(None, None, failure)

    def _show(self, hits: Hits | None) -> None:
        self.report(hits.count if hits else None)
        if hits is not self._cache.hits:
            self._cache.recolour(self._cache.scheme, hits)
            self._view.refresh()
        self._take_steps()

    def _follow_selection(self) -> None:
        if (selection := self._state.selection).origin is not self:
            self._place = (one.start_ns, one.id) if (one := selection.slice) else None
            self._take_steps()

    def _take_steps(self) -> None:
        """Takes the steps asked for, and finds the number of the hit reached."""
        hits, steps, first = self._cache.hits, self._steps, self._place
        if self.job.busy or hits is None or not hits.count:
            return
        view_start_ns = self._state.view_ns[0]

        def find(_: Progress) -> tuple[Place, int | None]:
            place = first or (view_start_ns, -1)
            for _step in range(abs(steps)):
                place = hits.after(place) if steps > 0 else hits.before(place)
            return place, hits.number_of(place)

        def arrive(found: tuple[Place, int | None]) -> None:
            place, number = found
            self.report(hits.count, number)
            if steps:
                self._steps, self._place = 0, place
                self._state.select_slice(place[1], self)

        self._step_job.start(find, arrive, self._fail)


class _HitsLayer(CanvasLayer):
    """Marks along the top of the overview's host and device bands."""

    follows_view = False

    def area(self) -> QRect:
        plot = self.model.plot
        return QRect(plot.x(), 0, plot.width(), OVERVIEW_PX) if self.model.cache.hits else QRect()

    def draw(self, painter: QPainter, area: QRect) -> None:
        model, hits, overview = self.model, self.model.cache.hits, self.model.cache.overview
        if hits is None:
            return
        device_px = 0 if overview and overview.host is None else OVERVIEW_PX // 2
        width_px = model.device_width_px
        for top_px, bins in ((0, hits.on_host), (device_px, hits.on_device)):
            marked = activity_columns(bins.astype(float), model.focus, model.focus, width_px + 1)
            # Two pixels wide, as one alone is easy to miss.
            pixels = (marked[1:] + marked[:-1] > 0) * np.uint32(model.theme.hit.rgba())
            image = QImage(pixels.data, width_px, 1, QImage.Format.Format_ARGB32_Premultiplied)
            painter.drawImage(QRect(area.x(), top_px + 1, area.width(), _MARK_PX), image)

"""The search box, going from hit to hit, and the hits in the overview."""

import numpy as np
from PySide6.QtCore import QRect, Qt, QTimer
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QLabel

from npuscope.analysis.search.slices import Hits, Place, search
from npuscope.model.progress import Progress
from npuscope.ui.jobs import Job
from npuscope.ui.timeline.canvas_model import OVERVIEW_PX, CanvasLayer
from npuscope.ui.timeline.raster import activity_columns
from npuscope.ui.timeline.text_box import TextBox
from npuscope.ui.timeline.widget import Feature, TimelineWidget
from npuscope.ui.translation import tr
from npuscope.ui.widgets.actions import action_button
from npuscope.ui.widgets.layouts import row

_TYPING_MS = 200
_MARK_PX = 6


class SliceSearch(Feature):
    def __init__(self, panel: TimelineWidget) -> None:
        super().__init__(panel)
        self._cache = self._model.cache
        self._place: Place | None = None  # runs ahead of the selection, which has to be read first
        self._steps = 0  # asked for, and not yet taken
        self._search_job, self._step_job = Job(self), Job(self)
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_MS)
        self._pause.timeout.connect(self._search)
        self.box = TextBox(panel, tr("Search slices"), {Qt.Key.Key_Escape: self._leave})
        self.box.setClearButtonEnabled(True)
        self.box.setMinimumWidth(100)
        self.box.setMaximumWidth(260)
        self.box.textChanged.connect(self._edited)
        self.count = QLabel(panel, textFormat=Qt.TextFormat.PlainText, margin=3)
        self._add_controls()
        self._view.add_layer(_HitsLayer)
        self._state.capture_changed.connect(self._reset)
        self._state.selection_changed.connect(self._follow_selection)
        self._reset()

    def _add_controls(self) -> None:
        panel = self._panel
        panel.add_action(tr("Search Slices"), self.box.begin_typing, "/", "Ctrl+F")
        regex = panel.add_action(tr("Search by Regular Expression"), self._search)
        regex.setCheckable(True)
        self.next = panel.add_action(tr("Next Hit"), lambda: self._step(1), "Return", "Enter")
        previous = panel.add_action(
            tr("Previous Hit"), lambda: self._step(-1), "Shift+Return", "Shift+Enter"
        )
        for action in (self.next, previous):  # the panel's other boxes keep their Enter
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            self.box.addAction(action)
            self._view.addAction(action)
        self.regex = action_button(regex, ".*")
        self._arrows = action_button(previous, "‹"), action_button(self.next, "›")
        panel.bar.addLayout(row(self.box, self.regex, *self._arrows, self.count, spacing_px=0))

    def _leave(self) -> None:
        self.box.clear()
        self._panel.setFocus()

    def _reset(self) -> None:
        if not self._state.keeps_place:
            self.box.clear()
        self.box.setEnabled(self._state.capture is not None)
        self._edited()
        self._follow_selection()

    def _edited(self) -> None:
        self._search_job.cancel()
        self._step_job.cancel()
        self._steps = 0
        if self.box.text():
            self._pause.start()
        else:
            self._search()

    def _search(self) -> None:
        self._pause.stop()
        self._step_job.cancel()
        capture, text, is_regex = self._state.capture, self.box.text(), self.regex.isChecked()
        if capture is None or not text:
            self._show(None, "")
            return
        self.count.setText(tr("Searching…"))
        self._search_job.start(
            lambda progress: search(capture, text, is_regex, progress), self._take, self._fail
        )

    def _take(self, hits: Hits) -> None:
        self._show(hits, self.count.text() if hits.count else tr("No hits"))
        self._take_steps()

    def _fail(self, message: str) -> None:
        self._show(None, tr("Search failed"))
        self._state.message.emit(message)

    def _show(self, hits: Hits | None, text: str) -> None:
        self.count.setText(text)
        has_hits = hits is not None and hits.count > 0
        if not has_hits:
            self._steps = 0
        for arrow in self._arrows:
            arrow.setVisible(has_hits)
        if hits is not self._cache.hits:
            self._cache.recolour(self._cache.scheme, hits)
            self._view.refresh()

    def _step(self, by: int) -> None:
        self._steps += by
        if self._pause.isActive() or (self._cache.hits is None and not self._search_job.busy):
            self._search()
        else:
            self._take_steps()

    def _follow_selection(self) -> None:
        if (selection := self._state.selection).origin is not self:
            self._place = (one.start_ns, one.id) if (one := selection.slice) else None
            self._take_steps()

    def _take_steps(self) -> None:
        """Takes the steps asked for, and finds the number of the hit reached."""
        hits, steps, first = self._cache.hits, self._steps, self._place
        if self._search_job.busy or self._pause.isActive() or hits is None or not hits.count:
            return
        view_start_ns = self._state.view_ns[0]

        def find(_: Progress) -> tuple[Place, int | None]:
            place = first or (view_start_ns, -1)
            for _step in range(abs(steps)):
                place = hits.after(place) if steps > 0 else hits.before(place)
            return place, hits.number_of(place)

        def arrive(found: tuple[Place, int | None]) -> None:
            place, number = found
            text = tr("{0} of {1}").format(f"{number:,}" if number else "–", f"{hits.count:,}")
            self.count.setText(text)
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

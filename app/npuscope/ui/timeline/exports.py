"""Saves a picture of the timeline, and the selected range as a Chrome trace."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QBuffer, QRect, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QMenu

from npuscope.model.files import PICTURE, OutputFile
from npuscope.model.progress import Progress
from npuscope.ui.theme import SYNTHETIC, WHITE
from npuscope.ui.timeline.widget import Feature, TimelineWidget
from npuscope.ui.translation import tr
from npuscope.ui.widgets.export import Exporter

if TYPE_CHECKING:
    from npuscope.analysis.ranges.trace import TraceContents


class Exports(Feature):
    def __init__(self, panel: TimelineWidget) -> None:
        super().__init__(panel)
        self._exporter = Exporter(panel, self._state)
        self._picture = panel.add_action(tr("Export Picture…"), self._ask_for_picture)
        self._trace = panel.add_action(tr("Export Range as Trace…"), self._ask_for_trace)
        panel.menu_opening.connect(self._fill_menu)

    def _fill_menu(self, menu: QMenu) -> None:
        menu.addSeparator()
        menu.addActions([self._picture, self._trace] if self._state.range else [self._picture])

    def _ask_for_picture(self) -> None:
        image = self._image()

        def write(output: OutputFile, _: Progress) -> None:
            encoded = QBuffer()
            image.save(encoded, "PNG")  # type: ignore[call-overload]
            with output.drafted(PICTURE) as draft:
                draft.write_bytes(encoded.data().data())

        title, kinds = tr("Export Picture"), tr("PNG pictures (*.png)")
        self._exporter.ask(title, "timeline.png", kinds, write)

    def _ask_for_trace(self) -> None:
        capture, chosen = self._state.capture, self._state.range
        if capture is None or chosen is None:
            self._state.message.emit(tr("Drag across the timeline to select a range first."))
            return

        def write(output: OutputFile, progress: Progress) -> str:
            from npuscope.analysis.ranges.trace import write_range  # not needed at start

            stretch = chosen.start_ns, chosen.end_ns, chosen.track_ids
            return self._describe(write_range(capture, *stretch, output, progress))

        title, kinds = tr("Export Range as Trace"), tr("Chrome traces (*.json)")
        self._exporter.ask(title, "range.json", kinds, write)

    def _image(self) -> QImage:
        shot, model = self._panel.canvas.grab().toImage(), self._model
        if model.capture is None or not model.capture.identity.synthetic:
            return shot
        ratio, strip_px = shot.devicePixelRatio(), model.tree.row_px + 4
        image = shot.copy(0, 0, shot.width(), shot.height() + round(strip_px * ratio))
        strip = QRect(0, round(shot.height() / ratio), round(shot.width() / ratio), strip_px)
        text = tr("Synthetic: no device recorded these times.")
        with QPainter(image) as painter:
            painter.fillRect(strip.adjusted(0, 0, 1, 1), SYNTHETIC)
            painter.setPen(WHITE)
            painter.setFont(model.titles.font)
            painter.drawText(strip.adjusted(6, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, text)
        image.setText("Comment", "synthetic")
        return image

    def _describe(self, written: "TraceContents") -> str:
        text = tr("{0:,} slices, {1:,} counter samples, {2:,} flows.")
        parts = [text.format(written.slices, written.samples, written.flows)]
        if written.source_problem:
            parts.append(tr("Arguments are missing: {0}").format(written.source_problem))
        elif not written.has_arguments:
            parts.append(tr("No arguments: select fewer slices to keep them."))
        if written.cut_flows:
            parts.append(tr("Flows that leave it, left out: {0:,}.").format(written.cut_flows))
        if written.moved_flow_ends:
            text = tr("Flow ends that will read back on a nested slice: {0:,}.")
            parts.append(text.format(written.moved_flow_ends))
        return " ".join(parts)

"""The slim strips around the panels: failures, progress, and what is open."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QComboBox, QProgressBar, QWidget

from npuscope.model.receipt import Source
from npuscope.store.capture import Capture
from npuscope.ui.jobs import delay
from npuscope.ui.shell.opener import Opener
from npuscope.ui.shell.receipt import export_label, run_index, source_labels
from npuscope.ui.translation import tr
from npuscope.ui.widgets.clipboard import SelectableLabel
from npuscope.ui.widgets.controls import combo_box, push_button, tool_button
from npuscope.ui.widgets.labels import ElidedLabel, badge
from npuscope.ui.widgets.layouts import row

# Translucent, so that they suit both themes.
_FAILURE = QColor(225, 60, 60, 56)
_WARNING = QColor(240, 170, 20, 64)
_NOTE = QColor(60, 130, 230, 30)
_PROGRESS_PACE_MS = 100
_PROGRESS_STEPS = 1000
_MESSAGE_CHARACTERS = 1500


class _Strip(QWidget):
    def __init__(self, tint: QColor) -> None:
        super().__init__()
        self._tint = tint
        self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self._tint)


class FailureBar(_Strip):
    """One message at a time, which stays until it is dismissed or something else is opened."""

    def __init__(self) -> None:
        super().__init__(_FAILURE)
        self.label = SelectableLabel()
        self.label.setMinimumWidth(1)  # a long path has no place to wrap at
        self.dismiss = push_button(tr("Dismiss"), self.hide)
        self.setLayout(row((self.label, 1), self.dismiss, margins=(10, 8, 8, 8), spacing_px=10))

    def show_message(self, message: str) -> None:
        if len(message) > _MESSAGE_CHARACTERS:  # the remedy is at the end
            half = _MESSAGE_CHARACTERS // 2
            message = f"{message[:half]} … {message[-half:]}"
        self.label.setText(message)
        self.show()


class ProgressRow(QWidget):
    """Follows the opener, once `begin` has shown it."""

    def __init__(self, opener: Opener) -> None:
        super().__init__()
        self._name = ""
        self._newest: tuple[str, float] | None = None
        # Painting every report would take processor time from the workers.
        self._pace = delay(self, _PROGRESS_PACE_MS, self._show_newest)
        self.label = ElidedLabel(Qt.TextElideMode.ElideMiddle)
        self.bar = QProgressBar()
        self.bar.setFixedSize(180, 16)
        self.cancel = tool_button(tr("Cancel"), opener.cancel)
        self.setLayout(row((self.label, 1), self.bar, self.cancel, margins=(4, 0, 4, 0)))
        opener.progressed.connect(self._advance)
        opener.ended.connect(self.hide)
        self.hide()

    def begin(self, name: str) -> None:
        self._name, self._newest = name, None
        self._pace.stop()
        self.label.set_line(tr("Opening {name}…").format(name=name))
        self.bar.setRange(0, 0)
        self.show()

    def _advance(self, stage: str, fraction: float) -> None:
        self._newest = stage, fraction
        if not self._pace.isActive():
            self._show_newest()

    def _show_newest(self) -> None:
        if self._newest is None:
            return
        (stage, fraction), self._newest = self._newest, None
        self.label.set_line(f"{self._name}: {stage}")
        self.bar.setRange(0, _PROGRESS_STEPS)
        self.bar.setValue(round(fraction * _PROGRESS_STEPS))
        self._pace.start()


def _chooser(name: str) -> QComboBox:
    chooser = combo_box(name=name, grows=True)
    chooser.setMaximumWidth(460)
    chooser.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # W, A, S, D would pick an item
    return chooser


def _offer(chooser: QComboBox, labels: Sequence[str], chosen: int) -> None:
    chooser.clear()
    chooser.addItems(labels)
    chooser.setCurrentIndex(chosen)
    chooser.setVisible(len(labels) > 1)


class CaptureBar(_Strip):
    """The synthetic mark, the choosers of rank and export, and the receipt's remarks."""

    def __init__(self, show_receipt: Callable[[], None]) -> None:
        super().__init__(_NOTE)
        self.synthetic = badge(tr("Synthetic"), "#7a3fd1")
        self.synthetic.setToolTip(tr("Generated data: no device recorded these times."))
        self.ranks = _chooser(tr("Rank"))
        self.exports = _chooser(tr("Read from"))
        self.exports.setToolTip(tr("Which export of this run is read"))
        self.remarks = ElidedLabel()
        self.receipt = tool_button(tr("Load receipt…"), show_receipt)
        parts = self.synthetic, self.ranks, self.exports, (self.remarks, 1), self.receipt
        self.setLayout(row(*parts, margins=(10, 2, 6, 2), spacing_px=10))

    def show_capture(self, capture: Capture | None, sources: Sequence[Source]) -> None:
        if capture is None:
            self.hide()
            return
        self.synthetic.setVisible(capture.identity.synthetic)
        _offer(self.ranks, source_labels(sources), run_index(capture, sources))
        exports = sources[self.ranks.currentIndex()].exports
        _offer(self.exports, [*map(export_label, exports)], exports.index(capture.source))
        warnings, notes = capture.receipt.warnings, capture.receipt.notes
        left_out = capture.source.left_out
        counts = [
            (one if len(remarks) == 1 else many).format(count=len(remarks))
            for remarks, one, many in (
                (warnings, tr("1 warning"), tr("{count} warnings")),
                (left_out, tr("1 problem elsewhere"), tr("{count} problems elsewhere")),
                (notes, tr("1 note"), tr("{count} notes")),
            )
            if remarks
        ]
        first = next(iter([*warnings, *left_out, *notes]), "")
        self.remarks.set_line(f"{', '.join(counts)}: {first}" if counts else "")
        self._tint = _WARNING if warnings or left_out else _NOTE
        has_choice = len(sources) > 1 or len(exports) > 1
        self.setVisible(bool(counts) or capture.identity.synthetic or has_choice)
        self.update()

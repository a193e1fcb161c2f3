"""The slim strips around the panels: failures, progress, and warnings."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from npuscope.model.receipt import Origin
from npuscope.store.capture import Capture
from npuscope.ui.jobs import delay
from npuscope.ui.shell.opener import Opener
from npuscope.ui.shell.receipt import warnings_of, without_folders
from npuscope.ui.state import SharedState
from npuscope.ui.theme import FAILURE_TINT, WARNING_TINT
from npuscope.ui.translation import tr, tr_remark
from npuscope.ui.widgets.clipboard import SelectableLabel
from npuscope.ui.widgets.controls import push_button, tool_button
from npuscope.ui.widgets.labels import ElidedLabel, plain_tooltip
from npuscope.ui.widgets.layouts import row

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
        super().__init__(FAILURE_TINT)
        self.label = SelectableLabel()
        self.label.setMinimumWidth(1)  # a long path has no place to wrap at
        self.dismiss = push_button(tr("Dismiss"), self.hide)
        self.setLayout(row((self.label, 1), self.dismiss, margins=(10, 8, 8, 8), spacing_px=10))

    def show_message(self, message: str, paths: Sequence[Path] = ()) -> None:
        """Only the tooltip says which folder the paths are in."""
        whole = tr_remark(message)
        message = without_folders(whole, paths)
        self.label.setToolTip(plain_tooltip(whole) if whole != message else "")
        if len(message) > _MESSAGE_CHARACTERS:  # the remedy is at the end
            half = _MESSAGE_CHARACTERS // 2
            message = f"{message[:half]} … {message[-half:]}"
        self.label.setText(message)
        self.show()


class ProgressRow(QWidget):
    """Follows the opener, once `begin` has shown it."""

    def __init__(self, opener: Opener) -> None:
        super().__init__()
        self._title = ""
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
        self._title, self._newest = tr("Opening {name}…").format(name=name), None
        self._pace.stop()
        self.label.set_line(self._title)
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
        self.label.set_line(f"{self._title} ({tr(stage)})")
        self.bar.setRange(0, _PROGRESS_STEPS)
        self.bar.setValue(round(fraction * _PROGRESS_STEPS))
        self._pace.start()


class PartialBar(_Strip):
    """Says that only a first stage is open, and offers the rest if that is not on its way."""

    def __init__(self, state: SharedState, opener: Opener) -> None:
        super().__init__(WARNING_TINT)
        self._state, self._opener = state, opener
        self.label = ElidedLabel()
        self.load = tool_button(tr("Load the Rest"), opener.load_rest, flat=True)
        self.setLayout(row((self.label, 1), self.load, margins=(8, 0, 6, 0)))
        opener.started.connect(self._follow)
        opener.ended.connect(self._follow)

    def _follow(self) -> None:
        text, capture = (
            tr("Kernels only. Steps, totals and ≈ times may change."),
            self._state.capture,
        )
        if capture and capture.source.origin is Origin.DATABASE:
            text = tr("Kernels only, without PMU values. Steps, totals and ≈ times may change.")
        self.label.set_line(text)
        self.load.setVisible(not self._opener.busy)
        self.setVisible(self._state.is_partial)


class WarningBar(_Strip):
    """The first warning about what is open."""

    def __init__(self, show_receipt: Callable[[], None]) -> None:
        super().__init__(WARNING_TINT)
        self.remarks = ElidedLabel()
        self.more = tool_button(tr("Show all"), show_receipt, flat=True)
        self.dismiss = tool_button("×", self.hide, tr("Dismiss"), flat=True)
        self.setLayout(row((self.remarks, 1), self.more, self.dismiss, margins=(10, 1, 6, 1)))

    def show_capture(self, capture: Capture | None, paths: Sequence[Path]) -> None:
        warnings = warnings_of(capture) if capture else []
        if warnings:
            first = without_folders(tr_remark(warnings[0]), paths)
            text = tr("Warning: {first}") if len(warnings) == 1 else tr("{count} warnings: {first}")
            self.remarks.set_line(text.format(count=len(warnings), first=first))
        self.setVisible(bool(warnings))

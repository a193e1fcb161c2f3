"""What the panels share: the open capture, the selection and the visible time range."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QObject, Signal

from npuscope.model.arrays import NONE
from npuscope.model.progress import Progress
from npuscope.model.timeline import Slice
from npuscope.store.capture import Capture
from npuscope.ui.jobs import Job


@dataclass(frozen=True, slots=True)
class Selection:
    slice: Slice | None = None
    kernel_row: int | None = None  # a kernel can lack a slice, if the trace was cut short
    origin: object = None  # the panel that selected; the others reveal the selection


class SharedState(QObject):
    """Panels observe this, and never each other."""

    capture_changed = Signal()
    selection_changed = Signal()
    view_changed = Signal()
    zoom_requested = Signal(object, object)  # start_ns, end_ns: too big for Qt's int
    message = Signal(str)  # plain text for the status bar

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.capture: Capture | None = None
        self.selection = Selection()
        self.view_ns = (0, 1)
        """What the timeline shows. Only the timeline sets it; others use `zoom_requested`."""
        self._resolving = Job(self)
        self._resolving.failed.connect(self.message)

    def set_capture(self, capture: Capture | None) -> None:
        """Takes ownership: the capture before it is closed."""
        self._resolving.cancel()
        before, self.capture = self.capture, capture
        self.selection = Selection()
        if capture is not None:
            self.view_ns = (capture.summary.focus_start_ns, capture.summary.focus_end_ns)
        self.capture_changed.emit()
        self.selection_changed.emit()
        if before is not None:
            before.close()

    def set_view(self, start_ns: int, end_ns: int) -> None:
        if (start_ns, end_ns) != self.view_ns:
            self.view_ns = (start_ns, end_ns)
            self.view_changed.emit()

    def select_slice(self, slice_id: int, origin: object = None) -> None:
        if (capture := self.capture) is None:
            return

        def resolve(_: Progress) -> Selection:
            row = capture.kernels.row_of_slice(slice_id)
            return Selection(capture.slice(slice_id), row, origin)

        self._resolving.start(resolve, self._set_selection)

    def select_kernel(self, row: int, origin: object = None) -> None:
        if (capture := self.capture) is None:
            return

        def resolve(_: Progress) -> Selection:
            slice_id = int(capture.kernels.numbers("slice_id", np.array([row]))[0])
            return Selection(None if slice_id == NONE else capture.slice(slice_id), row, origin)

        self._resolving.start(resolve, self._set_selection)

    def clear_selection(self, origin: object = None) -> None:
        self._resolving.cancel()
        self._set_selection(Selection(origin=origin))

    def _set_selection(self, selection: Selection) -> None:
        self.selection = selection
        self.selection_changed.emit()

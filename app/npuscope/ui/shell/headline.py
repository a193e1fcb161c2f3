"""How long the chosen step took, and where that time went."""

from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QWidget

from npuscope.analysis.idle.gaps import earlier_work_ns
from npuscope.analysis.steps.model import StepRow
from npuscope.model.units import short_duration
from npuscope.ui.jobs import Job
from npuscope.ui.shell.steps import OpenSteps
from npuscope.ui.state import SharedState
from npuscope.ui.step_titles import scope_title
from npuscope.ui.theme import COMMUNICATION, COMPUTING, HEADING, IDLE, heading_font, text_on
from npuscope.ui.translation import tr
from npuscope.ui.widgets.labels import ElidedLabel
from npuscope.ui.widgets.layouts import column

_COLOURS = (COMPUTING, COMMUNICATION, IDLE)
_PANELS = ("kernels", "communication", "gaps")
_MOST, _MUCH = 0.5, 0.1
_PADDING_PX = 6


class Headline(QWidget):
    def __init__(self, state: SharedState, steps: OpenSteps) -> None:
        super().__init__()
        self._state, self._steps, self._job = state, steps, Job(self)
        self.sentence, self.bar = ElidedLabel(), PartsBar()
        self.sentence.setFont(heading_font(self.font()))
        self.missing = ElidedLabel()  # in the bar's place, so that nothing moves when it goes
        self.missing.set_line(
            tr("Any host tracks, launches, planes, counters and memory come with the rest.")
        )
        self.missing.setFixedHeight(self.bar.height())
        self.missing.hide()
        self.setLayout(column(self.sentence, self.bar, self.missing, margins=HEADING, spacing_px=4))
        self.bar.picked.connect(lambda part: state.panel_requested.emit(_PANELS[part]))
        steps.changed.connect(self._show)
        state.step_changed.connect(self._show)

    def _show(self) -> None:
        steps, capture = self._steps, self._state.capture
        row = steps.chosen or steps.typical
        self._job.cancel()
        self.bar.show_parts(row.parts_ns if row else (0, 0, 0))
        self.bar.setVisible(not self._state.is_partial)
        self.missing.setVisible(self._state.is_partial)
        if self._state.is_partial:
            self.sentence.set_line(tr("Only the device's kernels are loaded so far."))
        elif row is None or capture is None:
            is_host_only = capture is not None and not len(capture.kernels)
            host_only = tr("This capture has no device kernels, so it shows only the host.")
            self.sentence.set_line(host_only if is_host_only else tr("Measuring…"))
        elif row is next(iter(steps.rows.values())) and row.parts_ns[-1] > _MUCH * row.duration_ns:
            self.sentence.set_line(self._length(row))
            work = partial(earlier_work_ns, capture, step=row)
            self._job.start(work, partial(self._describe, row), self._state.message.emit)
        else:
            self._describe(row, earlier_ns=0)

    def _describe(self, row: StepRow, earlier_ns: int) -> None:
        where = _where(row)
        if earlier_ns > _MOST * row.duration_ns:
            where = tr("Most of it was probably work from before the recording.")
        if earlier_ns > _MOST * row.parts_ns[-1]:
            self.bar.show_parts(row.parts_ns, tr("Earlier work or idle"))
        self.sentence.set_line(f"{self._length(row)} {where}".strip())

    def _length(self, row: StepRow) -> str:
        steps, text = self._steps, tr("{step} took {time}.")
        if row.step is None:
            text = tr("No steps are marked; the kernels span {time}.")
        elif row is steps.typical and len(steps.rows) > 1:
            text = tr("{step} took {time}, typical of the {count:,} steps.")
        elif row.is_outlier:
            text = tr("{step} took {time}, which is an outlier.")
        step = scope_title(self._state.capture, self._state.scope or row.step or "")
        return text.format(step=step, time=short_duration(row.duration_ns), count=len(steps.rows))


def _where(row: StepRow) -> str:
    sentences = (
        tr("Most of it was computing."),
        tr("Most of it was exposed communication."),
        tr("The device was idle for most of it."),
    )
    longest_ns = max(row.parts_ns)
    return sentences[row.parts_ns.index(longest_ns)] if longest_ns > _MOST * row.duration_ns else ""


class PartsBar(QWidget):
    """The parts of a step side by side, the largest first."""

    picked = Signal(int)  # a place in `StepRow.parts_ns`

    def __init__(self) -> None:
        super().__init__()
        self.parts_ns: tuple[int, ...] = (0, 0, 0)
        self._titles = ("", "", "")
        self.setFixedHeight(self.fontMetrics().height() + 4)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_parts(self, parts_ns: tuple[int, ...], idle_title: str = "") -> None:
        self.parts_ns = parts_ns
        self._titles = (tr("Computing"), tr("Exposed communication"), idle_title or tr("Idle"))
        lines = [self._labels(part)[0] for part in self.boxes()]
        self.setToolTip("\n".join(lines))
        self.setAccessibleName("; ".join(lines))
        self.update()

    def boxes(self) -> dict[int, QRectF]:
        found, left_px = {}, 0.0
        for part in sorted(range(len(self.parts_ns)), key=lambda at: -self.parts_ns[at]):
            if self.parts_ns[part]:
                width_px = self.width() * self.parts_ns[part] / sum(self.parts_ns)
                found[part] = QRectF(left_px, 0, width_px, self.height())
                left_px += width_px
        return found

    def paintEvent(self, event: QPaintEvent) -> None:
        outline = QPainterPath()
        outline.addRoundedRect(QRectF(self.rect()), 3, 3)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipPath(outline)
            for part, box in self.boxes().items():
                painter.fillRect(box, colour := QColor(_COLOURS[part]))
                painter.setPen(text_on(colour))
                room = box.adjusted(_PADDING_PX, 0, -2, 0)
                width_of = self.fontMetrics().horizontalAdvance
                fitting = (text for text in self._labels(part) if width_of(text) <= room.width())
                painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, next(fitting, ""))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        for part, box in self.boxes().items():
            if event.button() == Qt.MouseButton.LeftButton and box.contains(event.position()):
                self.picked.emit(part)

    def _labels(self, part: int) -> tuple[str, ...]:
        """The longest first."""
        title, share = self._titles[part], f"{self.parts_ns[part] / sum(self.parts_ns):.0%}"
        return f"{title} {short_duration(self.parts_ns[part])} · {share}", f"{title} {share}", share

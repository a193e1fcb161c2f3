"""The capture's steps: a band under the ruler, and going from one to the next."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QPainter

from npuscope.analysis.steps.breakdown import marks_by_wall_time
from npuscope.model.timeline import Step
from npuscope.model.units import exact_duration
from npuscope.store.capture import Capture
from npuscope.ui.jobs import Job
from npuscope.ui.state import SharedState
from npuscope.ui.step_titles import step_title, with_batch
from npuscope.ui.theme import mix
from npuscope.ui.time_axis import Span, round_step
from npuscope.ui.timeline.canvas_model import CanvasLayer
from npuscope.ui.timeline.margins import draw_band
from npuscope.ui.timeline.widget import Feature, TimelineWidget
from npuscope.ui.translation import tr

_LEAST_CELL_PX = 8
_PAD_PX = 4


class StepList:
    def __init__(self, steps: Sequence[Step]) -> None:
        self.steps = sorted(steps, key=lambda step: step.start_ns)
        self.starts_ns = [step.start_ns for step in self.steps]
        lengths_ns = sorted(step.end_ns - step.start_ns for step in steps)
        self._usual_ns = max(lengths_ns[len(steps) // 2], 1) if steps else 1
        self._characters = min(max((len(step.name) for step in steps), default=0), 12)

    def at(self, time_ns: int) -> Step | None:
        number = bisect_right(self.starts_ns, time_ns) - 1
        return self.steps[number] if number >= 0 and time_ns <= self.steps[number].end_ns else None

    def next_to(self, view: Span, direction: int) -> Step | None:
        """The first step that begins in or after the view, or the last that begins before it."""
        first = bisect_left(self.starts_ns, view.start_ns)
        if direction < 0:
            return self.steps[first - 1] if first else None
        for number in range(first, len(self.steps)):
            step = self.steps[number]
            if Span.around(step.start_ns, step.end_ns) == view:
                first = number + 1
            elif step.start_ns > view.start_ns:
                break
        return self.steps[first] if first < len(self.steps) else None

    def cells(self, view: Span, width_px: int, digit_px: float) -> Iterator[tuple[Step, Step]]:
        """The first and last of each run of steps that is wide enough for a label."""
        pixel_ns = view.length_ns / width_px
        stride = 1
        if (self._characters * digit_px + 2 * _PAD_PX) * pixel_ns > self._usual_ns:
            room_ns = ((2 * self._characters + 2) * digit_px + 2 * _PAD_PX) * pixel_ns
            stride = round_step(room_ns / self._usual_ns)
        first = max(bisect_right(self.starts_ns, view.start_ns) - 1, 0) // stride * stride
        while first < len(self.steps) and self.starts_ns[first] < view.end_ns:
            least_ns = self.starts_ns[first] + int(_LEAST_CELL_PX * pixel_ns)
            end = max(first + 1, bisect_left(self.starts_ns, least_ns))
            end = min(-(-end // stride) * stride, len(self.steps))
            yield self.steps[first], self.steps[end - 1]
            first = end


class StepLayer(CanvasLayer):
    list = StepList(())

    def area(self) -> QRect:
        return self.model.step_band

    def draw(self, painter: QPainter, area: QRect) -> None:
        model, theme, labels = self.model, self.model.theme, self.model.labels
        draw_band(painter, model, area, tr("Steps"))
        fill, ratio = mix(theme.background, theme.accent, 0.24), model.pixel_ratio
        painter.setPen(theme.text)
        for first, last in self.list.cells(model.axis.view, model.plot.width(), labels.digit_px):
            left_px = round(max(model.x_of(first.start_ns), model.header_px) * ratio) / ratio
            right_px = round(min(model.x_of(last.end_ns), area.width() + 1) * ratio) / ratio
            if right_px < left_px:
                continue
            width_px = max(right_px - left_px - round(ratio) / ratio, 1)
            painter.fillRect(QRectF(left_px, area.y() + 1, width_px, area.height() - 3), fill)
            text = first.name if first is last else f"{first.name}–{last.name}"
            if first is last:
                full = with_batch(text, first.phase, first.batch_size)
                text = full if labels.width_px(full) <= width_px else text
            if (spare_px := width_px - labels.width_px(text)) >= 0:
                x_px = int(left_px + spare_px / 2)
                painter.drawStaticText(x_px, area.y() + 1, labels.fitted(text, area.width()))


class Steps(Feature):
    def __init__(self, panel: TimelineWidget) -> None:
        super().__init__(panel)
        self._layer = self._view.add_layer(StepLayer)
        self._measuring = Job(self)
        panel.add_action(tr("Previous Step"), partial(self._go, -1), "Shift+N")
        panel.add_action(tr("Next Step"), partial(self._go, 1), "N")
        self._view.ruler_clicked.connect(self._click)
        self._view.pointer.ruler_tips.append(self._tip)
        self._state.capture_changed.connect(self._load)
        self._load()

    def _load(self) -> None:
        """The marks stand in until the wall times are measured, and for several ranks at once."""
        capture = self._state.capture
        self._measuring.cancel()
        self._take(capture.steps if capture else ())
        if isinstance(capture, Capture) and capture.steps and len(capture.kernels):
            work = partial(marks_by_wall_time, capture)
            self._measuring.start(work, self._take, self._state.message.emit)

    def _take(self, steps: Sequence[Step]) -> None:
        self._layer.list = StepList(steps)
        self._layer.update()
        self._layer.setVisible(bool(steps))

    def _go(self, direction: int) -> None:
        """From the chosen step while that is in view, and otherwise from the view."""
        view, state = self._model.axis.view, self._state
        chosen = state.marked_step if isinstance(state, SharedState) else None
        for one in self._layer.list.steps:
            if one.name == chosen and one.start_ns < view.end_ns and view.start_ns < one.end_ns:
                view = Span.around(one.start_ns, one.end_ns)
        if step := self._layer.list.next_to(view, direction):
            self._show(step)
        elif self._layer.list.steps:
            self._state.message.emit(tr("No more steps in that direction"))
        else:
            self._state.message.emit(tr("This capture has no steps"))

    def _show(self, step: Step) -> None:
        if isinstance(self._state, SharedState):
            self._state.set_step(step.name, self._panel)
        axis = self._model.axis
        # A step can begin before the first slice, or end after the last.
        axis.whole = Span(
            min(axis.whole.start_ns, step.start_ns), max(axis.whole.end_ns, step.end_ns)
        )
        self._view.show_span(Span(step.start_ns, step.end_ns))
        self._state.message.emit(self._describe(step))

    def _describe(self, step: Step) -> str:
        length = exact_duration(step.end_ns - step.start_ns)
        if not step.on_host:
            length = tr("{0} from its first kernel to its last").format(length)
        return f"{step_title(step.name, step.phase, step.batch_size)}: {length}"

    def _step_at(self, point: QPoint) -> Step | None:
        model = self._model
        is_over = point.x() >= model.header_px and model.step_band.contains(point)
        return self._layer.list.at(model.time_at(point.x())) if is_over else None

    def _click(self, point: QPoint) -> None:
        if step := self._step_at(point):
            self._show(step)

    def _tip(self, point: QPoint) -> str:
        return self._describe(step) if (step := self._step_at(point)) else ""

"""Where the view has been: back and forward, and the view that the workspace keeps."""

from collections import deque

from npuscope.ui.jobs import delay
from npuscope.ui.time_axis import Span
from npuscope.ui.timeline.widget import Feature, TimelineWidget
from npuscope.ui.translation import tr

_REST_MS = 400  # a move that follows another sooner than this continues it
_KEPT = 200


class ViewHistory(Feature):
    def __init__(self, panel: TimelineWidget) -> None:
        super().__init__(panel)
        self._axis = self._model.axis
        self._span = self._axis.view
        self._back: deque[Span] = deque(maxlen=_KEPT)
        self._forward: deque[Span] = deque(maxlen=_KEPT)
        self._is_moving = False
        self._rest = delay(self, _REST_MS, self._come_to_rest)
        add = panel.add_action
        add(tr("Previous View"), lambda: self._travel(self._back, self._forward), "Backspace")
        add(tr("Next View"), lambda: self._travel(self._forward, self._back), "Shift+Backspace")
        self._view.changed.connect(self._record)
        self._view.drag_ended.connect(self._end_move)
        self._state.workspace_changed.connect(self._restore)

    def _record(self) -> None:
        axis = self._model.axis
        if axis is not self._axis:  # another capture
            self._axis, self._span, self._is_moving = axis, axis.view, False
            self._back.clear()
            self._forward.clear()
            self._rest.stop()
        elif axis.view != self._span:
            is_jump = axis.has_jumped and not self._view.is_dragging
            if is_jump or not self._is_moving:
                self._back.append(self._span)
                self._forward.clear()
            self._span, self._is_moving = axis.view, not is_jump
            self._rest.start()

    def _travel(self, source: deque[Span], left: deque[Span]) -> None:
        if not source:
            self._state.message.emit(tr("No more views in that direction"))
            return
        left.append(self._span)
        self._axis.show(source.pop())
        self._span, self._is_moving = self._axis.view, False
        self._view.show_span(self._span)
        self._rest.start()

    def _end_move(self) -> None:
        self._is_moving = False

    def _come_to_rest(self) -> None:
        if self._view.is_dragging:
            self._rest.start()
        else:
            self._end_move()
            self._state.edit_workspace(self, view_ns=(self._span.start_ns, self._span.end_ns))

    def _restore(self, origin: object) -> None:
        if origin is None and (view_ns := self._state.workspace.view_ns) is not None:
            self._view.show_span(Span(*view_ns))

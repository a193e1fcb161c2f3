"""The memory curves of one device, above the allocations alive at the chosen instant."""

from PySide6.QtGui import QShowEvent

from npuscope.analysis import memory as analysis
from npuscope.analysis.allocations import (
    NO_STACKS,
    AllocationGroups,
    group_allocations,
    lacks_stacks,
    owner,
)
from npuscope.analysis.memory import Allocations, DeviceMemory, Instant
from npuscope.model.arrays import NONE
from npuscope.model.progress import Progress
from npuscope.model.table import Table
from npuscope.model.timeline import Slice
from npuscope.model.units import short_size, short_time
from npuscope.store.capture import Capture
from npuscope.ui.memory.chart import MemoryChart
from npuscope.ui.state import SharedState
from npuscope.ui.theme import INSET
from npuscope.ui.translation import tr
from npuscope.ui.widgets.controls import check_box, combo_box, tool_button
from npuscope.ui.widgets.labels import ElidedLabel, plain_tooltip
from npuscope.ui.widgets.layouts import column, row, splitter
from npuscope.ui.widgets.panel import Panel, Work
from npuscope.ui.widgets.table import TableView
from npuscope.ui.widgets.table_model import translated

_ZOOM_PARTS = 200  # the peak is shown with this part of the curve on either side
_LEAST_MARGIN_NS = 1000


def _measure(capture: Capture, progress: Progress) -> list[tuple[DeviceMemory, Instant]]:
    found = []
    for memory in analysis.memory_curves(capture):
        progress.check()
        found.append((memory, analysis.peak(memory)))
    return found


def _defined(*keys: str) -> str:
    return "\n".join(translated(analysis.MEMORY_COLUMNS[key]).definition for key in keys)


class MemoryPanel(Panel[list[tuple[DeviceMemory, Instant]]]):
    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
        self._instant_job, self._operator_job = self.new_job(), self.new_job()
        self._group_job = self.new_job()
        self.instant: Instant | None = None
        self._groups: AllocationGroups | None = None
        self._listed: Allocations | None = None
        self._picked: int | None = None  # of those listed, if it was made during the capture

        self.devices = combo_box(name=tr("Device"), grows=True)
        tip = plain_tooltip(_defined("time_ns"))
        self.to_peak = tool_button(tr("Zoom to Peak"), self._zoom_to_peak, tip)
        self.to_peak.setCheckable(True)
        self.to_timeline = tool_button(tr("Show in Timeline"), self._show_in_timeline)
        self.follow = check_box(tr("Follow timeline"))
        self.follow.setToolTip(tr("Draw only the time that the timeline shows"))
        self.about, self.totals, self.sums = self.status, ElidedLabel(), ElidedLabel()
        self.chart, self.table = MemoryChart(), TableView(state, "allocations", 26)
        self.by = combo_box(
            (tr("By operator"), "operator"),
            (tr("By Python stack"), "stack"),
            (tr("By module"), "module"),
            (tr("By pass"), "phase"),
            (tr("Not grouped"), None),
            name=tr("Group allocations"),
        )
        self.groups = TableView(state, "allocation_groups", 26)
        bar = row(self.devices, (self.about, 1), self.follow, self.to_peak, self.to_timeline)
        top = column(bar, (self.chart, 1), margins=INSET)
        lists = splitter((self.groups, 50), (self.table, 50))
        bottom = column(row((self.totals, 1), self.by), self.sums, (lists, 1), margins=INSET)
        self.setLayout(column(self.covered(splitter((top, 45), (bottom, 55), vertical=True))))
        self.setFocusProxy(self.table)

        self.devices.currentIndexChanged.connect(self._show_device)
        self.follow.toggled.connect(self._zoom_out)
        self.chart.picked.connect(self._pick_instant)
        self.chart.failed.connect(state.message)
        self.by.activated.connect(self._group)
        self.groups.picked.connect(self._pick_group)
        self.table.picked.connect(self._pick_allocation)
        self.table.opened.connect(lambda number: self._pick_allocation(number, goes_there=True))
        state.step_changed.connect(self._follow_step)
        state.view_changed.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._follow()

    def measure(self) -> Work[list[tuple[DeviceMemory, Instant]]] | None:
        return self.on_capture(_measure)

    def clear(self) -> None:
        self.instant = self._groups = self._listed = self._picked = None
        self.groups.clear()
        self.devices.clear()
        self.chart.show_memory(None, None, 0)
        self.table.clear()

    def present(self, found: list[tuple[DeviceMemory, Instant]]) -> None:
        if not found:
            self.cover.say(tr(analysis.HOW_TO_RECORD))
            return
        numbers = ("?" if memory.device is None else memory.device for memory, _ in found)
        self.devices.addItems([tr("Device {0}").format(number) for number in numbers])
        self.devices.setVisible(len(found) > 1)

    def _chosen(self) -> tuple[DeviceMemory, Instant] | None:
        index = self.devices.currentIndex()
        return self.result[index] if self.result and index >= 0 else None

    def _origin_ns(self) -> int:
        return self.state.capture.summary.start_ns if self.state.capture else 0

    def _show_device(self) -> None:
        if chosen := self._chosen():
            memory, top = chosen
            size = short_size(top.allocated_bytes or top.reserved_bytes or 0)
            text = tr("Peak of the whole run: {0}")
            if memory.is_summed:
                text = tr("Peak of the whole run: {0}, summed from the allocations")
            self.about.set_line(text.format(size))
            self.chart.show_memory(memory, top, self._origin_ns())
            self._show_step()

    def _step_ns(self) -> tuple[int, int] | None:
        steps = self.state.capture.steps if self.state.capture else ()
        spans = ((one.start_ns, one.end_ns) for one in steps if one.name == self.state.marked_step)
        return next(spans, None)

    def _follow_step(self, origin: object) -> None:
        if self.isVisible() and origin is not self:
            self._show_step()
        elif origin is not self:
            self.start_over()

    def _show_step(self) -> None:
        """Its curve, and what is alive at its own peak."""
        self._zoom_out()
        if step_ns := self._step_ns():
            self._pick_instant(*step_ns)
        elif chosen := self._chosen():
            self._show_instant(chosen[1])

    def _follow(self) -> None:
        if self.follow.isChecked() and self.isVisible():
            self._draw()

    def _draw(self) -> None:
        if chosen := self._chosen():
            span_ns = self._step_ns() or (chosen[0].start_ns, chosen[0].end_ns)
            if self.to_peak.isChecked():
                span_ns = self._around_ns(chosen[1])
            self.chart.show_span(*(self.state.view_ns if self.follow.isChecked() else span_ns))

    def _zoom_out(self) -> None:
        self.to_peak.setChecked(False)
        self._draw()

    def _zoom_to_peak(self) -> None:
        """Turns to the step that holds it, and zooms the timeline too. A second press zooms out."""
        if not self.to_peak.isChecked():
            self._draw()
        elif (chosen := self._chosen()) and (capture := self.state.capture):
            top = chosen[1]
            around = (one for one in capture.steps if one.start_ns <= top.time_ns < one.end_ns)
            self.state.set_step(next((one.name for one in around), None), self)
            self.state.zoom_requested.emit(*self._around_ns(top))
            self.to_peak.setChecked(not self.follow.isChecked())
            self._draw()
            self._show_instant(top)

    def _show_in_timeline(self) -> None:
        if self._picked is not None:
            self._pick_allocation(self._picked, goes_there=True)
        elif instant := self.instant:
            self.state.show_time(instant.time_ns, instant.time_ns, self._margin_ns())

    def _around_ns(self, instant: Instant) -> tuple[int, int]:
        margin_ns = self._margin_ns()
        return instant.time_ns - margin_ns, instant.time_ns + margin_ns

    def _margin_ns(self) -> int:
        chosen = self._chosen()
        length_ns = chosen[0].end_ns - chosen[0].start_ns if chosen else 0
        return max(length_ns // _ZOOM_PARTS, _LEAST_MARGIN_NS)

    def _pick_instant(self, start_ns: int, end_ns: int) -> None:
        if (chosen := self._chosen()) is None:
            return
        memory = chosen[0]

        def look(_: Progress) -> Instant:
            # A pixel shows its highest sample, so that is the one the user means.
            top = memory.allocated.highest(start_ns, end_ns) if memory.allocated else None
            return analysis.alive_at(memory, top[0] if top else start_ns)

        self._instant_job.start(look, self._show_instant)

    def _show_instant(self, instant: Instant) -> None:
        self._instant_job.cancel()
        self.instant, alive = instant, instant.alive
        self.chart.mark(instant.time_ns)
        at = tr("At {0}").format(short_time(instant.time_ns - self._origin_ns()))
        totals = _sizes(
            (tr("Allocated: {0}"), instant.allocated_bytes),
            (tr("Reserved: {0}"), instant.reserved_bytes),
        )
        self.totals.set_line(" · ".join([at, *totals]))
        if (chosen := self._chosen()) and len(chosen[0].allocations):
            text = tr("Alive: {count:,}, with {size}")
            sums = [text.format(count=len(alive), size=short_size(instant.alive_bytes))]
            sums += _sizes(
                (tr("GE's: {0}"), instant.ge_bytes or None),
                (tr("From before the capture: {0}"), instant.before_bytes),
            )
        else:
            sums = [tr("This capture has the totals, but no single allocations.")]
        self.sums.set_line(" · ".join(sums))
        for label, keys in (
            (self.totals, ("allocated_bytes", "reserved_bytes")),
            (self.sums, ("alive_bytes", *["ge_bytes"] * bool(instant.ge_bytes), "before_bytes")),
        ):
            label.setToolTip(plain_tooltip(f"{label.text()}\n{_defined(*keys)}"))
        self._group()

    def _group(self) -> None:
        by, capture = self.by.currentData(), self.state.capture
        self._group_job.cancel()
        self._groups = None
        self.groups.placeholder = tr("Measuring…")
        self.groups.clear()
        self.groups.setVisible(by is not None)
        if self.instant is None or capture is None:
            return
        self._list(alive := self.instant.alive)
        if by is not None:
            self._group_job.start(
                lambda progress: group_allocations(capture, alive, by, progress), self._show_groups
            )

    def _show_groups(self, groups: AllocationGroups) -> None:
        self._groups, is_bare = groups, lacks_stacks(groups.table)
        self.groups.placeholder = tr(NO_STACKS) if is_bare else ""
        self.groups.show_table(Table.of() if is_bare else _named(groups.table))
        self.groups.viewport().update()

    def _pick_group(self, number: int) -> None:
        if self.instant and self._groups:
            self._list(self.instant.alive[self._groups.members[number]])

    def _list(self, alive: Allocations) -> None:
        self._listed, self._picked = alive, None
        self.table.show_table(alive.table().select("operator", "size_bytes", "start_ns", "end_ns"))

    def _pick_allocation(self, number: int, goes_there: bool = False) -> None:
        if self._listed is None or (capture := self.state.capture) is None:
            return
        alive, tell = self._listed, self.state.message.emit
        time_ns = int(alive.start_ns[number])
        self._operator_job.cancel()
        self._picked = None if time_ns == NONE else number
        if time_ns == NONE:
            tell(tr("This was allocated before the capture, so its operator is not in it."))
            return

        def show(found: Slice | None) -> None:
            if found is None:
                self.state.clear_selection(self)
                tell(tr("Its operator is not in this capture."))
            else:
                self.state.select_slice(found.id, self)
            if goes_there and found:
                margin_ns = max(2 * found.duration_ns, _LEAST_MARGIN_NS)
                self.state.show_time(found.start_ns, found.end_ns, margin_ns)
            elif goes_there:
                self.state.show_time(time_ns, time_ns, 50_000)

        self._operator_job.start(lambda _: owner(capture, alive, number), show)


def _named(groups: Table) -> Table:
    key = groups.keys[0]
    nameless = tr("(no operator)") if key == "operator" else tr("(no Python stack)")
    records = [record | {key: record[key] or nameless} for record in groups.records()]
    return Table.of_records(groups.columns, records)


def _sizes(*parts: tuple[str, int | None]) -> list[str]:
    return [text.format(short_size(size)) for text, size in parts if size is not None]

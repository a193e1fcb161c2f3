"""Times the real window as it opens a capture, pans and zooms it. `launch` runs this."""

import random
import time
from types import SimpleNamespace

import psutil
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QScrollBar

from npuscope.model.timeline import Role
from npuscope.ui.jobs import is_settled
from npuscope.ui.search import Query
from npuscope.ui.shell.arrangement import Arrangement
from npuscope.ui.shell.panel_table import PANELS, Needs

FRAME_S = 1 / 60
_DIRECT = Qt.FindChildOption.FindDirectChildrenOnly


class Heartbeat:
    """The longest time for which the GUI thread handled no event, at most 10 ms too long."""

    def __init__(self):
        self._last_s, self._longest_s = time.perf_counter(), 0
        self._timer = QTimer(interval=10, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._beat)
        self._timer.start()

    def _beat(self):
        before_s, self._last_s = self._last_s, time.perf_counter()
        self._longest_s = max(self._longest_s, self._last_s - before_s)

    def take_ms(self):
        self._beat()
        longest_s, self._longest_s = self._longest_s, 0
        return longest_s * 1000


def run_until(done):
    loop = QEventLoop()
    poll = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    poll.timeout.connect(lambda: done() and loop.quit())
    poll.start()
    loop.exec()
    poll.stop()


def wait_for_opener(window):
    """Without polling, which would take processor time from the workers."""
    loop = QEventLoop()
    window.opener.ended.connect(loop.quit)
    if window.opener.busy:
        loop.exec()


def p95(values):
    return sorted(values)[int(0.95 * (len(values) - 1))]


def scroll_stops(window):
    """Scrolls to the top, to the busiest stream and the busiest counter, and to the bottom."""
    timeline, tracks = window.panels.timeline, window.state.capture.tracks
    bar, tree = timeline.findChild(QScrollBar, options=_DIRECT), timeline.canvas.parent().model.tree
    tops_px = {0, bar.maximum()}
    for role in (Role.STREAM, Role.COUNTER):
        if same := [track for track in tracks if track.role is role]:
            busiest = max(same, key=lambda track: track.count)
            tops_px.add(min(tree.lane_of(busiest.id).top_px, bar.maximum()))
    for top_px in sorted(tops_px):
        bar.setValue(top_px)
        run_until(lambda: is_settled(window))
        yield top_px


def frames(window):
    """The worst of the scroll positions."""
    sweeps = [sweep(window) for _ in scroll_stops(window)]
    return {key: max(one[key] for one in sweeps) for key in sweeps[0]}


def sweep(window):
    """At 60 frames a second: zoom in from the whole capture, pan at each level, and back out."""
    timeline, summary = window.panels.timeline, window.state.capture.summary
    centre_ns = (summary.focus_start_ns + summary.focus_end_ns) / 2 - summary.focus_start_ns
    span_ns = whole_ns = summary.focus_end_ns - summary.focus_start_ns
    times_ms, stale = [], 0
    for zoom in (1 / 1.06, 1.06):
        while span_ns > 2000 if zoom < 1 else span_ns < whole_ns:
            panning = len(times_ms) // 30 % 2
            span_ns *= 1 if panning else zoom
            centre_ns += panning * 0.02 * span_ns * (1 if len(times_ms) // 60 % 2 else -1)
            start_ns = summary.focus_start_ns + int(centre_ns - span_ns / 2)
            began_s = time.perf_counter()
            window.state.zoom_requested.emit(start_ns, start_ns + int(span_ns))
            timeline.canvas.repaint()
            times_ms.append((time.perf_counter() - began_s) * 1000)
            stale += timeline.view.plot.was_stale
            run_until(lambda due_s=began_s + FRAME_S: time.perf_counter() >= due_s)
    return {"frame_p95_ms": p95(times_ms), "stale_share": stale / len(times_ms)}


def jumps(window):
    """The worst of the scroll positions."""
    return {"jump_p95_ms": max(p95(jump_times_ms(window)) for _ in scroll_stops(window))}


def jump_times_ms(window):
    timeline, summary, rng = (
        window.panels.timeline,
        window.state.capture.summary,
        random.Random(0),
    )
    whole_ns, times_ms = summary.focus_end_ns - summary.focus_start_ns, []
    for _ in range(100):
        span_ns = int(1000 * (whole_ns / 1000) ** rng.random())
        start_ns = summary.focus_start_ns + rng.randrange(max(whole_ns - span_ns, 1))
        began_s = time.perf_counter()
        window.state.zoom_requested.emit(start_ns, start_ns + span_ns)
        timeline.canvas.repaint()
        run_until(lambda: not timeline.view.plot.was_stale)
        times_ms.append((time.perf_counter() - began_s) * 1000)
        run_until(lambda: is_settled(window))
    return times_ms


def searches(window):
    """The slowest search, until its count and its dimmed picture are painted."""
    timeline, times_ms = window.panels.timeline, []
    search = window.scope.search
    for text, is_regex in (("matmul", False), ("a", False), (".", True)):
        search.regex.defaultAction().setChecked(is_regex)
        began_s = time.perf_counter()
        search.box.setText(text)
        search.next.defaultAction().trigger()
        run_until(lambda: is_settled(window))
        timeline.canvas.repaint()
        times_ms.append((time.perf_counter() - began_s) * 1000)
    search.box.clear()
    return {"search_ms": max(times_ms)}


def table(window):
    """The slowest of each kind of change, until its first page is painted."""
    panel = window.panels.panel("kernels")
    controls, header = panel.controls, panel.table.horizontalHeader()

    def timed_ms(change, *arguments):
        began_s = time.perf_counter()
        change(*arguments)
        run_until(lambda: is_settled(window))
        panel.repaint()
        return (time.perf_counter() - began_s) * 1000

    def search(text):
        window.state.search.set_query(Query(text))

    timed_ms(window.steps.choose, None)
    timed_ms(controls.group_box.setCurrentIndex, controls.group_box.count() - 1)  # no grouping
    columns, groupings = panel.table.items.columnCount(), controls.group_box.count()
    if not columns:
        return {}
    return {
        "kernel_rows": panel.table.items.rowCount(),
        "sort_ms": max(timed_ms(header.sectionClicked.emit, at) for at in range(columns)),
        "filter_ms": max(timed_ms(search, text) for text in ("mat", "a", "")),
        "group_ms": max(
            timed_ms(controls.group_box.setCurrentIndex, at) for at in range(groupings - 1)
        ),
    }


def analysis(window, heartbeat):
    """From asking for each panel until it is painted with its figures, one after the other."""
    figures, stalls_ms = {}, {}
    for entry in PANELS:
        if entry.is_lazy and Needs.CAPTURE in entry.needs:
            place, began_s = window.panels.panel(entry.name), time.perf_counter()
            window.panels.bring(entry.name)
            run_until(lambda place=place: place.is_built and is_settled(window))
            place.repaint()
            figures[f"{entry.name}_s"] = time.perf_counter() - began_s
            stalls_ms[entry.name] = heartbeat.take_ms()
    worst = max(stalls_ms, key=stalls_ms.get)
    return figures | {f"{worst}_stall_ms": stalls_ms[worst]}


def cancel(window):
    """In the middle of reading, until the last worker has gone."""
    fractions = [0]
    window.opener.progressed.connect(lambda _, fraction: fractions.append(fraction))
    run_until(lambda: fractions[-1] >= 0.3 or not window.opener.busy)
    if not window.opener.busy:
        return {}
    workers = psutil.Process().children(recursive=True)
    began_s = time.perf_counter()
    (window.progress if window.state.is_partial else window.welcome.progress).cancel.click()
    run_until(lambda: not any(map(is_running, workers)) or time.perf_counter() - began_s > 5)
    return {
        "cancel_ms": (time.perf_counter() - began_s) * 1000,
        "workers_left": sum(map(is_running, workers)),
    }


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def cluster(window, heartbeat):
    """The first rank's timeline, frames while the others are indexed, then those of all ranks."""
    timeline, ranks = window.panels.timeline, window.state.cluster
    figures = {}
    if window.state.capture is not None:
        run_until(lambda: is_settled(timeline) and is_settled(window.panels.panel("kernels")))
    else:
        run_until(lambda: is_settled(window) and window.panels.panel("ranks").is_built)
    window.repaint()
    figures["opened_at_s"] = began_s = time.time()
    if window.state.capture is not None:
        figures["indexing_frame_p95_ms"] = sweep(window)["frame_p95_ms"]
        finished = QEventLoop()
        ranks.progressed.connect(lambda: ranks.pending or finished.quit())
        if ranks.pending:
            finished.exec()
        figures |= {"all_indexed_s": time.time() - began_s, "stall_ms": heartbeat.take_ms()}
        window.panels.toggle_bottom()
        window.panels.bring("all")
        stack = window.panels.panel("all").build().stack
        run_until(lambda: stack.capture is not None and is_settled(window))
        figures["all_shown_stall_ms"] = heartbeat.take_ms()
        stack.panel.expand_all.trigger()
        run_until(lambda: is_settled(window))
        figures |= sweep(
            SimpleNamespace(panels=SimpleNamespace(timeline=stack.panel), state=stack.state)
        )
    return figures


def measure(window, heartbeat, parts):
    figures = cancel(window) if "cancel" in parts else {}
    wait_for_opener(window)
    if "cluster" in parts:
        return cluster(window, heartbeat)
    indexed_at_s, is_staged = time.time(), window.state.is_partial
    first = (window.panels.timeline, window.panels.panel("kernels"))
    run_until(lambda: window.windowHandle().isExposed() and all(map(is_settled, first)))
    window.repaint()
    figures["first_view_at_s"] = time.time()
    if is_staged:
        wait_for_opener(window)
        indexed_at_s = time.time()
    run_until(lambda: window.windowHandle().isExposed() and is_settled(window))
    window.repaint()
    figures["findings_after_s"] = time.time() - indexed_at_s
    figures |= {"opened_at_s": time.time(), "open_stall_ms": heartbeat.take_ms()}
    if "analysis" in parts:
        figures |= analysis(window, heartbeat)
    if "table" in parts:
        figures |= table(window) | {"table_stall_ms": heartbeat.take_ms()}
    if "view" in parts:
        window.panels.arrange_as(Arrangement(shows_tabs=False, shows_side=False))
        window.panels.timeline.expand_all.trigger()
        run_until(lambda: is_settled(window))
        figures |= frames(window) | jumps(window) | searches(window)
        figures |= {"view_stall_ms": heartbeat.take_ms()}
    return figures

"""Times the real window as it opens a graph, searches, pans and zooms it. `launch` runs this."""

import math
import time

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication

from npuscope.ui.jobs import is_settled
from npuscope.ui.search import Query
from npuscope.ui.shell.arrangement import Arrangement
from tests.benchmarks.drive import p95, run_until, wait_for_opener

ZOOMS = (2, 1, 0.4, 0.2, 0.05, 0.01)  # 0.4 is the furthest with text, so the most work
PAN_FRAMES = 120
PAN_PX = 40  # in each frame: a brisk drag


def timed(moves):
    """Frames a second, and the time of the slower frames."""
    times_ms = []
    for move in moves:
        began_s = time.perf_counter()
        move()
        QApplication.processEvents()  # paints
        times_ms.append((time.perf_counter() - began_s) * 1000)
    return 1000 / np.mean(times_ms), p95(times_ms)


def strokes(view):
    """Down and back up, swaying: these graphs are tall, and beside them is nothing to draw."""
    for frame in range(PAN_FRAMES):
        step = QPointF(math.cos(frame / 3) / 2, 1 if frame // 20 % 2 else -1) * PAN_PX
        yield lambda step=step: view.pan(step)


def busiest_box(scene):
    """The centre of a box in the most crowded screenful."""
    corners = scene.layout.boxes
    cells = (corners[:, :2] // (4000, 2000)).astype(int)
    _, first, counts = np.unique(cells, axis=0, return_index=True, return_counts=True)
    return scene.boxes.rect(first[counts.argmax()]).center()


def frames(view):
    centre, rates = busiest_box(view.scene), {}
    for zoom in ZOOMS:
        view.centre_on(centre, zoom)
        rates[f"pan at {zoom:g}"] = timed(strokes(view))
    view.fit()
    rates["pan, whole"] = timed(strokes(view))
    steps = round(math.log(2 / view.camera.zoom, 1.1))
    view.centre_on(centre, 2)
    rates["zoom out"] = timed([lambda: view.zoom(1 / 1.1)] * steps)
    size = f"{view.width()}x{view.height()}"
    return {"boxes": len(view.scene.diagram.boxes), "view": size, "frames": rates}


def measure(window, heartbeat, parts):
    wait_for_opener(window)
    run_until(lambda: window.panels.graph_place.is_built)
    panel, model = window.panels.graph, window.state.graph.model
    view, largest = panel.view, max(model.graphs(), key=lambda graph: len(graph.nodes))
    run_until(lambda: view.has_layout and is_settled(window))
    if view.scene.diagram.graph is not largest:
        panel.navigator.enter(largest)
        run_until(lambda: is_settled(window))
    window.repaint()
    figures = {"opened_at_s": time.time(), "open_stall_ms": heartbeat.take_ms()}
    if "search" in parts:
        for text in ("a", "launch"):
            window.state.search.set_query(Query(text))
            panel.finder.walk(1)
            run_until(lambda: is_settled(window))
        window.repaint()
        figures["search_stall_ms"] = heartbeat.take_ms()
    if "view" in parts:
        window.panels.arrange_as(Arrangement(shows_tabs=False, shows_side=False))
        figures["folded"] = frames(view)
        began_s = time.perf_counter()
        panel.commands.unfold_all.trigger()
        run_until(lambda: is_settled(window))
        window.repaint()
        figures["unfold_s"] = time.perf_counter() - began_s
        figures["unfolded"] = frames(view)
    return figures

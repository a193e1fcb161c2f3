"""Draws docs/images again from synthetic data: .venv/bin/python packaging/screenshots.py"""

import sys
import tempfile
from importlib import import_module
from pathlib import Path
from typing import Any, cast

import numpy as np
from PySide6.QtGui import QImage

from npuscope.model.trace_marks import SYNTHETIC_MARK
from npuscope.ui.shell.application import settle, start_application
from npuscope.ui.shell.main_window import MainWindow
from npuscope.ui.shell.settings import Settings
from npuscope.ui.state import SharedState

ROOT = Path(__file__).resolve().parents[1]
IMAGES = ROOT / "docs" / "images"
SIZE = (1440, 860)
PICTURES = {"timeline": "window", "insight": "kernels", "efficiency": "efficiency"}


def in_256_colours(picture: QImage) -> QImage:
    """It makes a much smaller file. Qt's own palette would tint the greys."""
    picture = picture.convertToFormat(QImage.Format.Format_RGB32)
    colours, counts = np.unique(np.frombuffer(picture.constBits(), np.uint32), return_counts=True)
    channels = colours.view(np.uint8).reshape(-1, 4).astype(float)
    errors, palette = np.full(len(colours), 1e6), []
    for _ in range(256):
        worst = (errors * counts).argmax()
        palette.append(int(colours[worst]))
        errors = np.minimum(errors, ((channels - channels[worst]) ** 2).sum(axis=1))
    return picture.convertToFormat(QImage.Format.Format_Indexed8, palette)


class Camera:
    def __init__(self) -> None:
        self.window = MainWindow(Settings(None))
        self.window.setFixedSize(*SIZE)
        self.window.show()

    def bring(self, name: str) -> Any:
        """The panel, once it has its answers."""
        self.window.panels.bring(name)
        settle(self.window)
        place = cast(Any, self.window.panels.panel(name))
        return place.build() if hasattr(place, "build") else place

    def save(self, name: str) -> None:
        settle(self.window)
        picture = in_256_colours(self.window.grab().toImage())
        if not picture.save(str(IMAGES / f"{name}.png")):
            raise SystemExit(f"{IMAGES} cannot be written.")


def select_a_kernel(window: MainWindow, state: SharedState) -> None:
    """The chosen step's longest matrix multiplication in a block of the model."""
    if (capture := state.capture) is None:
        raise SystemExit(window.failure.label.text())
    kernels = capture.kernels
    wanted = kernels.texts("step").where(lambda step: step == state.marked_step)
    wanted &= kernels.texts("name").where(lambda name: "blocks." in name and "MatMul" in name)
    state.select_kernel(int((kernels.numbers("duration_ns") * wanted).argmax()))
    settle(window)


def write_job(folder: Path) -> Path:
    """Eight ranks, of which rank 5 computes for too long. The demo has only one rank."""
    sys.path.append(str(ROOT))
    jobs = import_module("tests.support.jobs")  # by name, as mypy would reject its untyped code
    job = jobs.Job(tp=2, pp=1, dp=4, late=5)
    for events in job.events:
        events.append({"ph": "M", "name": SYNTHETIC_MARK, "pid": 1, "args": {}})
    job.write(folder)
    return folder


def main() -> None:
    start_application(print, offscreen=True)
    camera = Camera()
    window, state = camera.window, camera.window.state
    window.opener.open_demo()
    settle(window)
    select_a_kernel(window, state)
    camera.save("graph")
    state.clear_selection()
    window.panels.feature("timeline")
    window.steps.choose(state.marked_step)
    for panel, name in PICTURES.items():
        camera.bring(panel)
        camera.save(name)
    camera.bring("gaps").table.picked.emit(0)
    camera.save("idle")

    state.clear_selection()
    window.panels.feature("graph")
    stages = window.panels.graph.controls.stage
    stages.setCurrentIndex(stages.count() - 1)  # the map
    stages.activated.emit(stages.currentIndex())
    camera.bring("model")
    camera.save("model")

    compare = camera.bring("compare")
    compare.before.step.setCurrentIndex(2)
    compare.before.step.activated.emit(2)
    settle(window)
    compare.table.picked.emit(0)
    camera.save("compare")

    with tempfile.TemporaryDirectory() as scratch:
        window.opener.open_paths([write_job(Path(scratch, "profiles", "synthetic_job"))])
        settle(window)
        camera.bring("ranks")
        camera.save("ranks")
        window.close()


if __name__ == "__main__":
    main()

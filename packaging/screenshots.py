"""Draws docs/images again from the synthetic demo: .venv/bin/python packaging/screenshots.py"""

import shutil
import tempfile
from pathlib import Path
from typing import Any, cast

from PySide6.QtGui import QImage

from npuscope.ui.shell.application import settle, start_application
from npuscope.ui.shell.main_window import MainWindow
from npuscope.ui.shell.settings import Settings
from npuscope.ui.state import SharedState

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
SIZE = (1440, 860)
PICTURES = {
    "timeline": "window",
    "overview": "steps",
    "communication": "communication",
    "insight": "kernels",
    "efficiency": "efficiency",
    "memory": "memory",
}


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
        picture = self.window.grab().toImage().convertToFormat(QImage.Format.Format_RGB888)
        if not picture.save(str(IMAGES / f"{name}.png")):
            raise SystemExit(f"{IMAGES} cannot be written.")


def select_a_kernel(window: MainWindow, state: SharedState) -> None:
    """The chosen step's longest matrix multiplication of the forward pass."""
    if (capture := state.capture) is None:
        raise SystemExit(window.failure.label.text())
    kernels = capture.kernels
    wanted = kernels.texts("step").where(lambda step: step == state.step)
    wanted &= kernels.texts("name").where(lambda name: "blocks." in name and "MatMul" in name)
    state.select_kernel(int((kernels.numbers("duration_ns") * wanted).argmax()))
    settle(window)


def main() -> None:
    start_application("Qt cannot start.", offscreen=True)
    camera = Camera()
    window, state = camera.window, camera.window.state
    window.opener.open_demo()
    settle(window)
    select_a_kernel(window, state)
    camera.save("graph")
    state.clear_selection()
    window.panels.feature("timeline")
    window.steps.choose(state.step)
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

    assert state.capture is not None
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "profiles", "synthetic_job")
        for rank in range(4):
            (own := Path(folder, f"rank{rank}_ascend_pt")).mkdir(parents=True)
            for file in (*state.capture.source.files, *state.capture.source.side_files):
                shutil.copy(file, own)
        window.opener.open_paths([folder])
        settle(window)
        camera.bring("ranks")
        camera.save("ranks")
        window.close()


if __name__ == "__main__":
    main()

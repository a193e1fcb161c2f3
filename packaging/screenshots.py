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


def show_a_step(window: MainWindow, state: SharedState) -> None:
    """With its longest matrix multiplication of the forward pass selected."""
    if (capture := state.capture) is None:
        raise SystemExit(window.failure.label.text())
    step, kernels = capture.steps[1], capture.kernels
    start_ns = kernels.numbers("start_ns")
    wanted = (start_ns >= step.start_ns) & (start_ns < step.end_ns)
    wanted &= ["blocks." in name and "MatMul" in name for name in kernels.texts("name").tolist()]
    state.select_kernel(int((kernels.numbers("duration_ns") * wanted).argmax()))
    settle(window)
    state.zoom_requested.emit(step.start_ns, step.end_ns)


def main() -> None:
    start_application("Qt cannot start.", offscreen=True)
    camera = Camera()
    window, state = camera.window, camera.window.state
    window.opener.open_demo()
    settle(window)
    show_a_step(window, state)
    camera.save("window")
    window.panels.feature("timeline")
    for name in ("overview", "insight", "communication", "memory"):
        camera.bring(name)
        camera.save(name)
    camera.bring("gaps").table.picked.emit(0)
    camera.save("gaps")

    window.panels.toggle_bottom()
    compare = camera.bring("compare")
    for side, step in ((compare.before, 2), (compare.after, 5)):
        side.step.setCurrentIndex(step)
    compare.after.changed.emit()
    settle(window)
    compare.table.picked.emit(0)
    camera.save("compare")

    assert state.capture is not None
    with tempfile.TemporaryDirectory() as folder:
        for rank in range(4):
            (own := Path(folder, f"rank{rank}_ascend_pt")).mkdir()
            for file in (*state.capture.source.files, *state.capture.source.side_files):
                shutil.copy(file, own)
        window.opener.open_paths([Path(folder)])
        settle(window)
        camera.bring("ranks")
        camera.save("ranks")
        window.close()


if __name__ == "__main__":
    main()

"""Draws docs/images again from the synthetic demo: .venv/bin/python packaging/screenshots.py"""

from pathlib import Path

from npuscope.ui.application import settle, start_application
from npuscope.ui.main_window import MainWindow
from npuscope.ui.settings import Settings

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
SIZE = (1600, 900)


def main() -> None:
    start_application("Qt cannot start.", offscreen=True)
    window = MainWindow(Settings(None))
    window.setFixedSize(*SIZE)
    window.show()
    window.opener.open_demo()
    settle(window)
    capture = window.state.capture
    if capture is None:
        raise SystemExit(window.failure.label.text())

    # One step, with its longest matrix multiplication selected.
    step, kernels = capture.steps[1], capture.kernels
    start_ns = kernels.numbers("start_ns")
    wanted = (start_ns >= step.start_ns) & (start_ns < step.end_ns)
    wanted &= ["MatMul" in kind for kind in kernels.texts("type").tolist()]
    window.state.select_kernel(int((kernels.numbers("duration_ns") * wanted).argmax()))
    settle(window)
    window.state.zoom_requested.emit(step.start_ns, step.end_ns)
    settle(window)
    IMAGES.mkdir(exist_ok=True)
    if not window.grab().save(str(IMAGES / "window.png")):
        raise SystemExit(f"{IMAGES} cannot be written.")
    window.close()


if __name__ == "__main__":
    main()

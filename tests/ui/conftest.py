import gc
from functools import partial

import pytest
from PySide6.QtCore import QEvent, QtMsgType

from npuscope.ui.shell.main_window import MainWindow
from npuscope.ui.shell.settings import Settings, settings_file

_OFFSCREEN_LIMITS = "This plugin does not support"


@pytest.fixture(autouse=True)
def tidy_qt(qapp, qtlog):
    """Fails a test that makes Qt warn, or leaves a window that `qtbot.addWidget` was not given."""

    def windows():
        qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        found = qapp.topLevelWidgets()
        return {one for one in found if one.parent() is None and not one.inherits("QTipLabel")}

    before, palette = windows(), qapp.palette()
    yield
    qapp.setPalette(palette)
    if windows() - before:
        gc.collect()
    leaked = windows() - before
    for window in leaked:
        window.deleteLater()
    assert not leaked
    assert not [
        record.message
        for record in qtlog.records
        if record.type not in (QtMsgType.QtDebugMsg, QtMsgType.QtInfoMsg)
        and not record.message.startswith(_OFFSCREEN_LIMITS)
    ]


@pytest.fixture
def qtbot(qtbot):
    """Its own 5 s are too few for a busy machine, where Windows is slow to start a worker."""
    qtbot.waitUntil = partial(qtbot.waitUntil, timeout=60_000)
    return qtbot


@pytest.fixture
def new_window(qtbot):
    def make():
        window = MainWindow(Settings(settings_file()))
        qtbot.addWidget(window)
        window.resize(1366, 740)
        with qtbot.waitExposed(window):
            window.show()
        return window

    return make


@pytest.fixture
def window(new_window):
    return new_window()

"""Starts the window as `npuscope PATH` does, and hands it to a driver: DRIVER PATH [PART...]

Nothing heavy may be imported here, since the order of imports is part of what is timed.
"""

import json
import os
import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path

import npuscope.cli.main  # noqa: F401  (the real command pays for it)
from npuscope.cli.window import prepared_window


def main(driver, path, *parts):
    """With "" as the path, it times the empty window."""
    with tempfile.TemporaryDirectory() as config:
        os.environ["NPUSCOPE_CONFIG"] = config
        with prepared_window([Path(path)] if path else [], demo=False) as window:
            from tests.benchmarks.drive import Heartbeat

            measure = import_module(f"tests.benchmarks.{driver}").measure
            window.opener.failed.connect(sys.exit)
            window.setFixedSize(1920, 1080)
            window.show()
            figures = {"shown_at_s": time.time()}
            print(json.dumps(figures | measure(window, Heartbeat(), parts)))


main(*sys.argv[1:])

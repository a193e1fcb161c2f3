"""Begins to open the paths of the command line, while Qt and the panels are still to be loaded."""

import threading
from collections.abc import Sequence
from pathlib import Path

from npuscope.model.errors import Cancelled
from npuscope.model.progress import Progress
from npuscope.ui.loading import Opened, open_first

_STOP_S = 5


class HeadStart:
    """Until `finish` has handed the result over, it is this object's to close."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self.paths = paths
        self._outcome: Opened | Exception = Cancelled()
        self._follower: Progress | None = None
        self._last_report: tuple[str, float] | None = None
        self._progress = Progress(self._hear)
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def finish(self, progress: Progress) -> Opened:
        """Waits for the result. From here on, `progress` is told the stages and can cancel."""
        with progress.stopping(self.cancel):
            self._follower = progress
            if self._last_report:
                progress.report(*self._last_report)
            self._thread.join()
        outcome, self._outcome = self._outcome, Cancelled()
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def cancel(self) -> None:
        self._progress.cancel()

    def close(self) -> None:
        """Leaves no worker and no draft behind."""
        self.cancel()
        self._thread.join(_STOP_S)
        outcome, self._outcome = self._outcome, Cancelled()
        if isinstance(outcome, Opened) and outcome.capture is not None:
            outcome.capture.close()

    def _run(self) -> None:
        try:
            self._outcome = open_first(self.paths, self._progress)
        except Exception as error:
            self._outcome = error

    def _hear(self, stage: str, fraction: float) -> None:
        self._last_report = stage, fraction
        if self._follower:
            self._follower.report(stage, fraction)

"""Begins to open the paths of the command line, while Qt and the panels are still to be loaded."""

import threading
from collections.abc import Sequence
from pathlib import Path

from npuscope import workers
from npuscope.model.errors import Cancelled
from npuscope.model.progress import Progress
from npuscope.run.opened import Opened
from npuscope.ui.shell.workspace.received import WorkspaceFile, open_any

_LEAD_S = 0.3
_STOP_S = 5


class HeadStart:
    """Until `finish` has handed the result over, it is this object's to close."""

    def __init__(self, paths: Sequence[Path], rules: Sequence[Path] = ()) -> None:
        self.paths, self._rules = paths, rules
        self._outcome: Opened | WorkspaceFile | Exception = Cancelled()
        self._follower: Progress | None = None
        self._last_report: tuple[str, float] | None = None
        self._under_way = threading.Event()
        self._progress = Progress(self._hear)
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()
        # Threads take turns, so loading Qt now would only keep the indexer waiting.
        self._under_way.wait(_LEAD_S)

    def finish(self, progress: Progress) -> Opened | WorkspaceFile:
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
            self._outcome = open_any(self.paths, self._progress, self._rules)
        except Exception as error:
            self._outcome = error
        self._under_way.set()
        workers.dismiss()

    def _hear(self, stage: str, fraction: float) -> None:
        self._last_report = stage, fraction
        self._under_way.set()
        if self._follower:
            self._follower.report(stage, fraction)

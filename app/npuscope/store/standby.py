"""A worker that loads the indexer while this process is still finding out what to index."""

from collections.abc import Callable
from contextlib import closing, suppress
from importlib import import_module
from typing import cast

from npuscope import workers
from npuscope.model.errors import NpuscopeError
from npuscope.model.progress import Progress
from npuscope.workers import Result, Task

_standing_by: list[workers.Worker] = []


def stand_by() -> None:
    """The next `run_apart` takes this worker. Call `dismiss` once none is to come."""
    with suppress(NpuscopeError):  # it is said when a worker is really needed
        worker = workers.Worker()
        worker.send(_load, "npuscope.store.build.index")
        _standing_by.append(worker)


def dismiss() -> None:
    if worker := _take():
        worker.close()


def run_apart(
    function: Callable[[Task, Progress], Result], task: Task, progress: Progress
) -> Result:
    if (worker := _take()) is None:
        return workers.run_apart(function, task, progress)
    with closing(worker), progress.stopping(worker.kill):
        worker.send(function, task, reports=True)
        worker.receive(progress)  # the answer of `_load`
        return cast(Result, worker.receive(progress))


def _take() -> workers.Worker | None:
    try:
        return _standing_by.pop()
    except IndexError:
        return None


def _load(module: str) -> None:
    import_module(module)

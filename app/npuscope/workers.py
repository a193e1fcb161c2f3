"""Child processes that run our own functions.

Why not `multiprocessing` or `concurrent.futures`:

- Forking is unsafe beside Qt and threads, and their other ways to start import the caller's main
  script again. That breaks any unguarded script that calls `npuscope.open`.
- Their workers outlive a killed parent.
- Their pools cannot cancel a task that is running, nor hear its progress.

These workers start from this module alone, can be killed at once, and exit as soon as their pipe
closes. Only our own objects cross the pipe.
"""

import contextlib
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from pathlib import Path
from typing import IO, Any, NoReturn, Self, TypeVar, cast

from npuscope.model.errors import NpuscopeError
from npuscope.model.progress import Progress

Task = TypeVar("Task")
Result = TypeVar("Result")

MAX_WORKERS = 8
FROZEN_FLAG = "--serve-as-worker"
_TASKS_AHEAD = 3
_PIPE_BYTES = 1 << 20
_PULSE_S = 0.2
_NICENESS = 10
"""Workers fill every core, and the window must not wait its turn among them."""
_WINDOWS_FLAGS = 0
if sys.platform == "win32":
    _WINDOWS_FLAGS = subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS
_PROGRAM = "from npuscope.workers import serve; serve()"
_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    # Or glibc hands each task's buffers back to the system, and the next task faults them in.
    "MALLOC_MMAP_THRESHOLD_": str(16 << 20),
    "MALLOC_TRIM_THRESHOLD_": str(64 << 20),
    "MALLOC_ARENA_MAX": "1",  # or what one thread frees is of no use to the others
}


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(cores, MAX_WORKERS)


def _command() -> list[str]:
    if getattr(sys, "frozen", False):
        # Its windowed twin, on Windows and macOS, may have no pipes.
        return [str(Path(sys.executable).with_stem("npuscope")), FROZEN_FLAG]
    # -P: the working folder may be a capture, and nothing is imported from one.
    return [sys.executable, "-P", "-c", _PROGRAM]


class Worker:
    def __init__(self, preload: str = "numpy") -> None:
        """It imports `preload` while this process prepares the first task."""
        try:
            self._process = subprocess.Popen(
                _command(),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env={**os.environ, **_ENVIRONMENT},
                creationflags=_WINDOWS_FLAGS,
            )
        except OSError as error:
            raise NpuscopeError(
                f"A worker process cannot be started: {error.strerror}. "
                "Close other programs and try again."
            ) from error
        self._tasks = cast(IO[bytes], self._process.stdin)
        self._answers = cast(IO[bytes], self._process.stdout)
        if sys.platform == "linux":
            import fcntl

            for pipe in (self._tasks, self._answers):
                with contextlib.suppress(OSError):
                    fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
        self._post(preload)

    def send(self, function: Callable[..., object], task: object, reports: bool = False) -> None:
        self._post((function, task, reports))

    def _post(self, message: object) -> None:
        # A dead worker is reported by `receive`.
        with contextlib.suppress(OSError):
            _write(self._tasks, message)

    def receive(self, progress: Progress) -> Any:
        while True:
            try:
                kind, value = pickle.load(self._answers)
            except (EOFError, pickle.UnpicklingError):
                progress.check()
                raise NpuscopeError(
                    "A worker process was stopped before it finished, perhaps because memory "
                    "ran out. Close other programs and try again."
                ) from None
            if kind == "result":
                return value
            if kind == "error":
                raise value
            if kind == "progress":
                progress.report(*value)

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self.kill()
        self._process.wait()
        for pipe in (self._tasks, self._answers):
            with contextlib.suppress(OSError):
                pipe.close()


class Pool:
    """Maps a module-level function over tasks, in order. With no workers it runs them here."""

    def __init__(self, workers: int, progress: Progress) -> None:
        self._workers = [Worker() for _ in range(workers)]
        self._progress = progress
        self._waiting: deque[Worker] = deque()

    def map(self, function: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        """Tasks are taken only a few ahead. The results of an unfinished map are dropped."""
        waiting = self._waiting
        while waiting:
            waiting.popleft().receive(self._progress)
        for number, task in enumerate(tasks):
            self._progress.check()
            if not self._workers:
                yield function(task)
                continue
            worker = self._workers[number % len(self._workers)]
            worker.send(function, task)
            waiting.append(worker)
            if len(waiting) >= _TASKS_AHEAD * len(self._workers):
                yield waiting.popleft().receive(self._progress)
        while waiting:
            yield waiting.popleft().receive(self._progress)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for worker in self._workers:
            worker.close()


_spare_workers: list[Worker] = []


def stand_by(module: str) -> None:
    """Starts a worker that imports the module meanwhile, for the next `run_apart` to take.

    Call `dismiss` once no such call is to come.
    """
    with contextlib.suppress(NpuscopeError):  # it is said when a worker is really needed
        _spare_workers.append(Worker(preload=module))


def dismiss() -> None:
    if worker := _take_spare():
        worker.close()


def _take_spare() -> Worker | None:
    try:
        return _spare_workers.pop()
    except IndexError:
        return None


def run_apart(
    function: Callable[[Task, Progress], Result], task: Task, progress: Progress
) -> Result:
    """Run one long function in its own process: it holds no lock of ours, and can be killed."""
    worker = _take_spare() or Worker()
    with contextlib.closing(worker), progress.stopping(worker.kill):
        worker.send(function, task, reports=True)
        return cast(Result, worker.receive(progress))


def _write(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


def _take_tasks(pipe: IO[bytes], tasks: "queue.SimpleQueue[Any]") -> NoReturn:
    try:
        while True:
            tasks.put(pickle.load(pipe))
    except (EOFError, pickle.UnpicklingError):
        pass
    except Exception:
        traceback.print_exc()
    os._exit(0)


def serve() -> NoReturn:
    """The main function of a worker."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    if sys.platform != "win32":
        os.nice(max(_NICENESS - os.nice(0), 0))
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    # On Windows a library that looks at stdin as it loads would wait for our read of it to end.
    pipe = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    tasks: queue.SimpleQueue[Any] = queue.SimpleQueue()
    with contextlib.suppress(EOFError):  # the parent is gone, as `_take_tasks` will find
        import_module(pickle.load(pipe))
    threading.Thread(target=_take_tasks, args=(pipe, tasks), daemon=True).start()

    answering = threading.Lock()

    def answer(kind: str, value: object) -> None:
        try:
            with answering:
                _write(answers, (kind, value))
        except OSError:
            os._exit(0)

    def pulse() -> None:
        """On Windows, Ctrl+C does not wake a parent that waits at the pipe."""
        while True:
            time.sleep(_PULSE_S)
            answer("pulse", None)

    if sys.platform == "win32":
        threading.Thread(target=pulse, daemon=True).start()

    progress = Progress(lambda *report: answer("progress", report))
    while True:
        function, task, reports = tasks.get()
        try:
            answer("result", function(task, progress) if reports else function(task))
        except (NpuscopeError, OSError, MemoryError) as error:
            answer("error", error)
        except Exception:
            answer("error", RuntimeError(f"In a worker process:\n{traceback.format_exc()}"))

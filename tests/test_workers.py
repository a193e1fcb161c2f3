import operator
import os
import signal
import subprocess
import sys
import threading
import time

import psutil
import pytest

from npuscope.model.errors import Cancelled, NpuscopeError
from npuscope.model.progress import Progress
from npuscope.workers import Pool, dismiss, run_apart, stand_by
from tests.support.systems import IS_WINDOWS, not_under_wine


@pytest.mark.parametrize("workers", [0, 2])
def test_results_come_in_the_order_of_their_tasks(workers):
    with Pool(workers, Progress()) as pool:
        assert list(pool.map(operator.neg, range(50))) == [-n for n in range(50)]
        next(pool.map(abs, range(50)))
        assert list(pool.map(operator.neg, [7, 8])) == [-7, -8]
    assert not psutil.Process().children()


def test_a_worker_that_dies_is_a_message():
    with Pool(1, Progress()) as pool, pytest.raises(NpuscopeError, match="worker process"):
        list(pool.map(os._exit, [3]))


def test_a_fault_in_a_worker_keeps_its_traceback():
    with Pool(1, Progress()) as pool, pytest.raises(RuntimeError, match="ValueError"):
        list(pool.map(int, ["x"]))


def test_cancel_ends_work_that_never_looks_up(tmp_path, monkeypatch):
    (tmp_path / "endless.py").write_text(
        "def spin(task, progress):\n    progress.report('Spinning', 0)\n    while True: pass\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    from endless import spin

    progress = Progress(lambda *_: threading.Thread(target=progress.cancel).start())
    with pytest.raises(Cancelled):
        run_apart(spin, None, progress)
    assert not psutil.Process().children()


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere the signal ends the wait itself")
def test_ctrl_c_ends_the_wait_for_a_silent_worker():
    with Pool(1, Progress()) as pool, pytest.raises(KeyboardInterrupt):
        for _ in pool.map(time.sleep, [0, 5000]):
            # Windows, too, hands Ctrl+C to another thread.
            threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()


def test_workers_end_with_a_killed_parent():
    script = (
        "import os, time; from npuscope.workers import Pool, Progress\n"
        "for _ in Pool(2, Progress()).map(time.sleep, [0, 0, 500, 500]):\n"
        "    print(os.getpid(), flush=True)"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as parent:
        # In a virtual environment on Windows, `parent` is only a launcher.
        python = psutil.Process(int(parent.stdout.readline()))
        assert len(python.children()) == 2
        python.kill()
        # The workers share its stderr, which ends only when the last of them has.
        assert parent.communicate(timeout=60)[1] == b""


def test_nothing_is_imported_from_the_working_folder(tmp_path, monkeypatch):
    (tmp_path / "queue.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    with Pool(1, Progress()) as pool:
        assert list(pool.map(abs, [-1])) == [1]


def test_a_worker_that_stands_by_is_taken_or_dismissed(tmp_path, monkeypatch):
    (tmp_path / "probe.py").write_text(
        "import sys\ndef is_loaded(module, progress):\n    return module in sys.modules\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    from probe import is_loaded

    stand_by("colorsys")
    assert [run_apart(is_loaded, "colorsys", Progress()) for _ in range(2)] == [True, False]
    stand_by("colorsys")
    assert len(psutil.Process().children()) == 1
    dismiss()
    assert not psutil.Process().children()


@not_under_wine("it ignores the priority that a process is started with")
def test_workers_give_way_to_the_window():
    with Pool(1, Progress()) as pool:
        list(pool.map(abs, [0]))
        (worker,) = psutil.Process().children()
        own = psutil.Process().nice()
        assert worker.nice() == (psutil.BELOW_NORMAL_PRIORITY_CLASS if IS_WINDOWS else max(own, 10))

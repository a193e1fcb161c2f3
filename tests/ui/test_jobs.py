import threading

import pytest
from PySide6.QtCore import QObject

from npuscope.model.errors import InputError
from npuscope.ui.jobs import Job, is_settled
from tests.support.windows import settle


@pytest.fixture
def root():
    return QObject()


def raising(error):
    def work(_):
        raise error

    return work


def test_work_runs_apart_and_answers_on_the_gui_thread(qtbot, root):
    job, seen = Job(root), []
    job.progressed.connect(lambda *report: seen.append(report))

    def work(progress):
        progress.report("Reading", 0.5)
        return threading.get_ident()

    job.start(work, lambda worker: seen.append((worker, threading.get_ident())))
    assert not is_settled(root)
    settle(qtbot, root)
    report, (worker, receiver) = seen
    assert report == ("Reading", 0.5)
    assert worker != receiver == threading.get_ident()


def test_the_newest_request_wins_and_those_between_never_run(qtbot, root):
    job, ran, answers = Job(root), [], []
    began, release = threading.Event(), threading.Event()
    job.start(lambda progress: (began.set(), release.wait(), ran.append(progress)), answers.append)
    began.wait()
    job.start(lambda _: ran.append("between"), answers.append)
    job.start(lambda _: "newest", answers.append)
    release.set()
    settle(qtbot, root)
    assert answers == ["newest"]
    assert [progress.cancelled for progress in ran] == [True]


def test_an_answer_already_on_its_way_is_dropped_by_cancel(qapp, root):
    job, answers, before = Job(root), [], set(threading.enumerate())
    job.start(lambda _: 1, answers.append)
    for thread in set(threading.enumerate()) - before:
        thread.join()
    job.cancel()
    qapp.processEvents()
    assert answers == []


def test_a_failure_goes_to_its_handler_or_else_the_signal(qtbot, root):
    job, handled, signalled = Job(root), [], []
    job.failed.connect(signalled.append)
    job.start(raising(InputError("one")), pytest.fail, handled.append)
    settle(qtbot, root)
    job.start(raising(InputError("two")), pytest.fail)
    settle(qtbot, root)
    assert (handled, signalled) == (["one"], ["two"])


def test_a_fault_is_both_told_and_raised(qtbot, root):
    job, told = Job(root), []
    with qtbot.captureExceptions() as raised:
        job.start(raising(KeyError("x")), pytest.fail, told.append)
        settle(qtbot, root)
    assert told == ["Unexpected error: KeyError('x')"]
    assert [kind for kind, *_ in raised] == [KeyError]


def test_stop_ends_the_thread(qapp, root):
    job, threads, began = Job(root), [], threading.Event()

    def work(progress):
        threads.append(threading.current_thread())
        stopped = threading.Event()
        with progress.stopping(stopped.set):
            began.set()
            stopped.wait()

    job.start(work, pytest.fail)
    began.wait()
    job.stop()
    assert not threads[0].is_alive()

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from npuscope.analysis.remember import remembered
from npuscope.model.errors import Cancelled
from npuscope.model.progress import Progress


class SomeCapture:
    pass


def slow_analysis():
    calls, begun, may_end = [], threading.Event(), threading.Event()

    @remembered
    def analyse(capture, progress, mode):
        calls.append(mode)
        begun.set()
        may_end.wait()
        progress.check()
        return [mode]

    return analyse, calls, begun, may_end


def test_those_who_ask_at_once_share_one_answer():
    (analyse, calls, _, may_end), capture = slow_analysis(), SomeCapture()
    with ThreadPoolExecutor() as pool:
        asked = [pool.submit(analyse, capture, Progress(), mode) for mode in "aaab"]
        may_end.set()
    assert [one.result() for one in asked] == [["a"], ["a"], ["a"], ["b"]]
    assert sorted(calls) == ["a", "b"]
    assert analyse(SomeCapture(), Progress(), "a") is not asked[0].result()


def test_cancelling_ends_only_the_one_who_asked():
    (analyse, _, begun, may_end), capture = slow_analysis(), SomeCapture()
    progresses = [Progress() for _ in range(3)]
    with ThreadPoolExecutor() as pool:
        first = pool.submit(analyse, capture, progresses[0], "a")
        begun.wait()
        second, third = (pool.submit(analyse, capture, one, "a") for one in progresses[1:])
        progresses[1].cancel()
        with pytest.raises(Cancelled):
            second.result()
        progresses[0].cancel()
        may_end.set()
    assert isinstance(first.exception(), Cancelled)
    assert third.result() == ["a"]

import random
import re
import threading

import psutil
import pytest

from npuscope.analysis.search import names as name_match
from npuscope.analysis.search.slices import search
from npuscope.model.errors import Cancelled, InputError
from npuscope.model.progress import Progress
from npuscope.model.timeline import Window
from npuscope.workers import run_apart
from tests.support.traces import EPOCH_NS, all_slices, complete, write_trace


@pytest.fixture
def capture(tmp_path, open_capture):
    rng, names = random.Random(0), ["MatMul", "aten::matmul", "Add", "a.d", "a" * 60 + "!"]
    events = [
        complete(rng.choice(names), EPOCH_NS + rng.randrange(40), rng.randrange(4), tid=n % 3)
        for n in range(200)
    ]
    return open_capture(write_trace(tmp_path / "t.json", events))


@pytest.mark.parametrize(("text", "is_regex"), [("MATmul", False), ("a.d", False), ("^a.d", True)])
def test_hits_are_numbered_and_walked_as_a_sorted_list_would_be(capture, text, is_regex):
    pattern = re.compile(text if is_regex else re.escape(text), re.IGNORECASE)
    slices = all_slices(capture)
    places = sorted((one.start_ns, one.id) for one in slices if pattern.search(one.name))
    hits = search(capture, text, is_regex, Progress())
    assert hits.count == len(places) > 0
    for place in ((one.start_ns, one.id) for one in slices):
        assert hits.number_of(place) == (places.index(place) + 1 if place in places else None)
        assert hits.after(place) == min((p for p in places if p > place), default=places[0])
        assert hits.before(place) == max((p for p in places if p < place), default=places[-1])


@pytest.mark.parametrize("step_ns", [1, 4, 16])
def test_thinned_starts_leave_no_hit_a_step_from_a_mark(capture, step_ns):
    window = Window(EPOCH_NS + 3, EPOCH_NS + 36, step_ns)
    hits = search(capture, "a", False, Progress())
    for one in all_slices(capture):
        if window.start_ns <= one.start_ns <= window.end_ns:
            marks_ns = hits.starts_in(one.track_id, one.depth, window)
            assert abs(marks_ns - one.start_ns).min() < step_ns


@pytest.mark.parametrize("pattern", ["(", "a{99999999999999999999}", "(" * 5000])
def test_an_invalid_regex_is_explained(capture, pattern):
    with pytest.raises(InputError, match="not a regular expression"):
        search(capture, pattern, True, Progress())


def test_a_workers_slow_start_is_not_blamed_on_the_regex(monkeypatch):
    earlier = set(threading.enumerate())

    def start_late(*arguments):
        for timer in set(threading.enumerate()) - earlier:
            timer.function()  # its time is up
        return run_apart(*arguments)

    monkeypatch.setattr(name_match, "run_apart", start_late)
    assert name_match.match_regex([["ab", "ba"]], "^a", Progress()).tolist() == [True, False]


def test_an_endless_regex_is_stopped_by_a_cancel_or_the_limit(capture, monkeypatch):
    before, progress = psutil.Process().children(), Progress()
    threading.Timer(0.4, progress.cancel).start()
    with pytest.raises(Cancelled):
        search(capture, "(a+)+$", True, progress)
    monkeypatch.setattr(name_match, "REGEX_LIMIT_S", 0.4)
    with pytest.raises(InputError, match="was stopped"):
        search(capture, "(a+)+$", True, Progress())
    assert psutil.Process().children() == before

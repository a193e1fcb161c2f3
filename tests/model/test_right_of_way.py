from concurrent.futures import ThreadPoolExecutor, wait

from npuscope.model import right_of_way as turns
from npuscope.model.progress import Progress


def test_a_job_stops_at_its_next_check_until_the_window_is_done(monkeypatch):
    monkeypatch.setattr(turns, "_PATIENCE_S", 60)
    with ThreadPoolExecutor() as pool, turns.right_of_way():
        with turns.right_of_way():
            job = pool.submit(Progress().check)
        Progress().check()  # the window's own thread never waits
        assert not wait([job], timeout=0.05).done
    assert job.done()


def test_a_window_that_waits_for_a_job_is_not_stuck():
    with ThreadPoolExecutor() as pool, turns.right_of_way():
        assert pool.submit(Progress().check).result(timeout=60) is None

from hypothesis import given
from hypothesis import strategies as st

from npuscope.ui.time_axis import MIN_SPAN_NS, Axis, Span, ticks
from tests.support.traces import EPOCH_NS

WHOLE = Span(EPOCH_NS, EPOCH_NS + 10**11)
UNITS = {"s": 10**9, "ms": 10**6, "µs": 10**3, "ns": 1}


def test_zooming_from_everything_to_single_ns_keeps_the_time_at_the_pointer():
    axis = Axis(WHOLE, WHOLE)
    for _ in range(600):
        axis.zoom(1.05, 0.3)
    assert axis.view.length_ns == MIN_SPAN_NS
    assert abs(axis.view.time_at(0.3) - WHOLE.time_at(0.3)) <= 1


def test_moves_of_less_than_a_ns_add_up():
    axis = Axis(Span(EPOCH_NS, EPOCH_NS + 10), WHOLE)
    for _ in range(100):
        axis.pan(0.01)
    assert axis.view == Span(EPOCH_NS + 10, EPOCH_NS + 20)
    for _ in range(70):
        axis.zoom(1 / 1.01, 0)
    assert axis.view.length_ns == 20


def test_the_view_cannot_leave_the_capture():
    axis = Axis(WHOLE, WHOLE)
    axis.zoom(1e-9, 0.5)
    axis.pan(1000)
    assert axis.view.holds(WHOLE)
    assert axis.view.length_ns < 1.1 * WHOLE.length_ns


def up_to_any_power(least):
    return st.integers(0, 14).flatmap(lambda power: st.integers(least, least + 10**power))


@given(up_to_any_power(-100), up_to_any_power(MIN_SPAN_NS))
def test_every_tick_reads_back_as_its_exact_time(after_ns, length_ns):
    view = Span(EPOCH_NS + after_ns, EPOCH_NS + after_ns + length_ns)
    found = ticks(view, EPOCH_NS, 1600, 7)
    assert len(found) >= 2
    step_px = (found[1][0] - found[0][0]) * 1600 / view.length_ns
    for time_ns, label in found:
        *number, unit = label.replace(",", "").split()
        whole, _, decimals = "".join(number).partition(".")
        assert int(whole + decimals) * UNITS[unit] == (time_ns - EPOCH_NS) * 10 ** len(decimals)
        assert view.start_ns <= time_ns <= view.end_ns
        assert len(label) * 7 < step_px

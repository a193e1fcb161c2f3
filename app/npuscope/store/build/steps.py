"""Puts each kernel in its step. docs/definitions.md gives the rules."""

import numpy as np

from npuscope.model.arrays import NONE, Ints, group_order, run_starts
from npuscope.model.columns import Texts
from npuscope.model.kernels import WORK_ROLES
from npuscope.model.timeline import MAX_TIME_NS, Step
from npuscope.store.build.kernel_rows import KernelRows
from npuscope.store.build.replay_steps import steps_by_replay


def add_steps(kernels: KernelRows, marks: list[Step], launched: Ints, asked_ns: Ints) -> list[Step]:
    """Sets `step`, and returns the steps. `launched` are the rows that `asked_ns` is about."""
    if not any(kernels.texts("step").values):
        if marks and marks[0].on_host:
            codes = _by_launch(kernels, marks, launched, asked_ns)
        elif marks:
            codes = _holding(marks, kernels.start_ns)
        else:
            codes = steps_by_replay(kernels, launched, asked_ns)
        numbers = range(1, codes.max(initial=0) + 2)
        names = [one.name for one in marks] or [str(number) for number in numbers]
        kernels.derived["step"] = Texts(np.where(codes == NONE, len(names), codes), [*names, ""])
    return marks or _device_spans(kernels)


def _holding(steps: list[Step], time_ns: Ints) -> Ints:
    """The step around each time, or NONE."""
    start_ns, end_ns = np.array([(one.start_ns, one.end_ns) for one in steps], np.int64).T
    step = np.searchsorted(start_ns, time_ns, "right") - 1
    return np.where((step >= 0) & (time_ns <= end_ns[step]), step, NONE)


def _by_launch(kernels: KernelRows, steps: list[Step], launched: Ints, asked_ns: Ints) -> Ints:
    """A kernel without a launch goes by the window in which its step's other kernels ran."""
    if not len(launched):
        return _holding(steps, kernels.start_ns)
    codes, lacks_launch = np.full(len(kernels), NONE), np.ones(len(kernels), np.bool_)
    codes[launched], lacks_launch[launched] = _holding(steps, asked_ns), False
    for device in np.unique(kernels.device[lacks_launch]).tolist():
        on = kernels.device == device
        placed, rows = np.flatnonzero(on & (codes != NONE)), np.flatnonzero(on & lacks_launch)
        open_ns = np.full(len(steps), MAX_TIME_NS)
        close_ns = np.array([step.end_ns for step in steps], np.int64)
        np.minimum.at(open_ns, codes[placed], kernels.start_ns[placed])
        np.maximum.at(close_ns, codes[placed], kernels.end_ns[placed])
        by_opening = np.argsort(open_ns, kind="stable")
        latest = np.searchsorted(open_ns[by_opening], kernels.start_ns[rows], "right") - 1
        held = (latest >= 0) & (kernels.start_ns[rows] <= close_ns[by_opening[latest]])
        codes[rows[held]] = by_opening[latest[held]]
    return codes


def _device_spans(kernels: KernelRows) -> list[Step]:
    """The steps that only the kernels tell of."""
    step = kernels.texts("step")
    rows = np.flatnonzero(step.where(bool) & kernels.has_role(*WORK_ROLES))
    rows = rows[group_order(step.codes[rows])]
    firsts = run_starts(step.codes[rows])
    ends_ns = np.maximum.reduceat(kernels.end_ns[rows], firsts).tolist()
    spans = zip(
        step[rows[firsts]].tolist(), kernels.start_ns[rows[firsts]].tolist(), ends_ns, strict=True
    )
    return sorted((Step(*span, on_host=False) for span in spans), key=lambda one: one.start_ns)

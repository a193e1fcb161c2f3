"""The kernels as the checks see them, and what a check measures."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from npuscope.analysis.communication.collectives import collectives
from npuscope.analysis.communication.exposure import Exposure, exposure_of
from npuscope.analysis.findings.finding import Evidence, Phrase
from npuscope.analysis.host import HostTime
from npuscope.analysis.idle.gaps import clipped_gaps, find_gaps, gaps_in_step
from npuscope.analysis.remember import remembered
from npuscope.analysis.steps.scope import clipped, walls_of
from npuscope.model.arrays import Flags, Ints, sums_by
from npuscope.model.columns import Texts
from npuscope.model.intervals import Spans, covered_between, union
from npuscope.model.kernels import COMMUNICATION_ROLES, COMPUTE_ROLES, WORK_ROLES
from npuscope.model.progress import Progress
from npuscope.model.scope import Scope
from npuscope.model.text import short_name
from npuscope.model.timeline import Activity, Role
from npuscope.model.translation import translatable
from npuscope.model.units import short_duration
from npuscope.store.capture import Capture

MAX_EVIDENCE = 5
_SERIAL = re.compile(r"(?<![_\d])[_\d]++$")
_GROUP = translatable("{time} in {count:,} × {name}")


class CannotCheck(Exception):
    """The capture lacks what a check needs. The message says what."""


@dataclass(frozen=True, slots=True)
class Measure:
    at_stake_ns: int
    summary: Phrase
    evidence: Callable[[], tuple[Evidence, ...]]  # may read the source, so only for a finding
    next_step: str
    title: Phrase | None = None  # where it can say more than the check's


class Work:
    def __init__(self, capture: Capture, progress: Progress, step: Scope = None) -> None:
        """With a step, every time is clipped to its wall time."""
        self.capture, self.progress, self.step = capture, progress, step
        kernels = capture.kernels
        self.start_ns: Ints = kernels.numbers("start_ns")
        self.end_ns: Ints = self.start_ns + kernels.durations_ns()
        device = kernels.numbers("device")
        works = kernels.has_role(*WORK_ROLES)
        self.walls = None if step is None else walls_of(capture, progress, step)
        if self.walls is not None:
            whole_ns = self.end_ns - self.start_ns
            self.start_ns, inside_ns = clipped(self.walls, device, self.start_ns, whole_ns)
            self.end_ns = self.start_ns + inside_ns
            works = works & (inside_ns > 0)
        self.devices = {one: works & (device == one) for one in np.unique(device[works]).tolist()}
        self.is_compute = kernels.has_role(*COMPUTE_ROLES) & works
        self.is_collective = kernels.has_role(*COMMUNICATION_ROLES) & works
        self.whole_gaps = find_gaps(capture, progress)
        self.gaps = clipped_gaps(capture, progress, step)
        if self.walls is None:
            self.steps_ns = int(self.gaps.duration_ns[self.gaps.is_edge].sum()) + sum(
                int(self.end_ns[on].max() - self.start_ns[on].min()) for on in self.devices.values()
            )
        else:
            self.steps_ns = sum(end_ns - start_ns for start_ns, end_ns in self.walls.values())

    @cached_property
    def host_in_gaps(self) -> HostTime:
        return gaps_in_step(self.capture, self.progress, self.step)[1]

    @property
    def jit_launches(self) -> Spans:
        """When some thread was launching an operator that is compiled on first use."""
        return _jit_launches(self.capture, self.progress)

    @cached_property
    def exposure(self) -> Exposure:
        capture = self.capture
        steps = max(len(capture.steps), 1)
        return exposure_of(collectives(capture, self.progress), steps, capture.is_gpu, self.walls)

    def evidence_by_name(self, rows: Ints, lost_ns: Ints) -> tuple[Evidence, ...]:
        """The names that lost most, each by its heaviest kernel. Serial numbers are left out."""
        names = self.capture.kernels.texts("name", rows)
        used, codes = np.unique(names.codes, return_inverse=True)
        shown = (short_name(names.values[at]) for at in used)
        groups = Texts.of(_SERIAL.sub("", name) or name for name in shown)
        codes = groups.codes[codes]
        totals_ns = sums_by(codes, lost_ns, len(groups.values))
        found = []
        for code in heaviest(totals_ns):
            members = codes == code
            row = int(rows[members][lost_ns[members].argmax()])
            time, name = short_duration(int(totals_ns[code])), groups.values[code]
            text = Phrase(_GROUP, {"time": time, "count": int(members.sum()), "name": name})
            found.append(Evidence(text, int(self.start_ns[row]), int(self.end_ns[row]), row))
        return tuple(found)

    def busy(self, chosen: Flags) -> tuple[Ints, Ints]:
        self.progress.check()
        return union(self.start_ns[chosen], self.end_ns[chosen])

    def alone_ns(self, chosen: Flags) -> Ints:
        """For each chosen kernel, its time while none but chosen ones ran on its device.

        Time that chosen kernels share goes to the first, so that the values can be summed.
        """
        alone_ns = np.zeros(len(chosen), np.int64)
        for on in self.devices.values():
            rows = np.flatnonzero(chosen & on)
            if len(rows):
                end_ns = np.maximum.accumulate(self.end_ns[rows])
                start_ns = self.start_ns[rows]
                start_ns[1:] = np.maximum(start_ns[1:], end_ns[:-1])
                others = self.busy(~chosen & on)
                hidden_ns = covered_between(*others, start_ns, end_ns)
                alone_ns[rows] = end_ns - start_ns - hidden_ns
        return alone_ns


@remembered
def _jit_launches(capture: Capture, progress: Progress) -> Spans:
    calls = (track for track in capture.tracks if track.role is Role.RUNTIME)
    return capture.spans_doing(calls, Activity.JIT_LAUNCH)


def heaviest(weights: Ints) -> list[int]:
    """The places of the few largest weights above zero, largest first."""
    places = np.flatnonzero(weights > 0)
    return [int(at) for at in places[np.argsort(-weights[places], kind="stable")[:MAX_EVIDENCE]]]

"""What a rank comes down to. Summary files hold these types: add fields with defaults only."""

import msgspec

from npuscope.analysis.steps.model import StepRow
from npuscope.model.arrays import NONE
from npuscope.model.collectives import POINT_TO_POINT, ProcessGroup
from npuscope.model.errors import InputError
from npuscope.store.meaning import operation_of


class Collective(msgspec.Struct, array_like=True, frozen=True, gc=False):
    step: str
    group: str
    name: str
    start_ns: int
    duration_ns: int
    slice_id: int = NONE
    # As in the index's table `collective`. Older summaries lack them.
    operation: str = ""
    group_key: str = ""  # among `RankSummary.groups`, if the capture declares the group
    sequence: int = NONE
    message_bytes: int = NONE
    size_bytes: int = NONE
    peer_wait_ns: int = NONE
    peer: int = NONE
    peer_place: int = NONE
    place: int = NONE

    @property
    def is_point_to_point(self) -> bool:
        return (self.operation or operation_of(self.name)) in POINT_TO_POINT


class Link(msgspec.Struct, array_like=True, frozen=True, gc=False):
    """The vendor's total for one kind of collective. With a group, the ends are places in it."""

    step: str
    operation: str
    group: str
    source: int
    target: int
    size_bytes: int
    transit_ns: int
    link: str = ""  # its type


class KernelTotal(msgspec.Struct, array_like=True, frozen=True, gc=False):
    step: str
    type: str
    name: str
    shape: str
    operator: str
    count: int
    total_ns: int
    # As `kernel_places` gives them. Older summaries lack them.
    phase: str = ""
    module: str = ""


class HostTotal(msgspec.Struct, array_like=True, frozen=True, gc=False):
    step: str
    operator: str  # "" is the time outside any
    total_ns: int


def on_main_device(steps: list[StepRow]) -> list[StepRow]:
    """The device that computes most stands for a rank, which may run stray kernels on another."""
    if len(devices := dict.fromkeys(row.device for row in steps)) < 2:
        return steps
    rows = ([row for row in steps if row.device == device] for device in devices)
    return max(rows, key=lambda own: sum(row.parts_ns[0] for row in own))


class RankSummary(msgspec.Struct):
    key: str
    rank: int | None
    host: str | None
    steps: list[StepRow]
    collectives: list[Collective]
    links: list[Link]
    kernel_totals: msgspec.Raw = msgspec.Raw(b"[]")  # the bulk, and only comparisons need it
    is_gpu: bool = False
    synthetic: bool = False
    vendor: bool = False
    warnings: list[str] = []
    groups: list[ProcessGroup] = []
    world_size: int | None = None
    declares_world_size: bool = False  # as in `Identity`
    fused: list[Collective] = []  # kernels that compute and communicate, and so can hide a wait
    idle_by_cause_ns: dict[str, int] = {}  # by `Cause`, over all of `main_steps`
    computing_stretches: list[tuple[int, int]] = []  # coarse; only if it sends or receives
    host_totals: msgspec.Raw = msgspec.Raw(b"null")  # bulky too. Older summaries lack them

    def kernels(self) -> list[KernelTotal]:
        try:
            return msgspec.json.decode(self.kernel_totals, type=list[KernelTotal])
        except msgspec.DecodeError as error:
            raise InputError(
                f"The kernels of {self.key} are damaged. Summarize it again."
            ) from error

    @property
    def main_steps(self) -> list[StepRow]:
        return on_main_device(self.steps)

    @property
    def run_ns(self) -> int:
        """The time of all its steps."""
        return sum(row.duration_ns + (row.between_ns or 0) for row in self.main_steps)

    @property
    def step_count(self) -> int:
        """At least 1, to divide by."""
        return max(len(self.step_names()), 1)

    @property
    def mean_parts_ns(self) -> list[int]:
        """The mean of each of `StepRow.parts_ns`."""
        parts = zip(*(row.parts_ns for row in self.main_steps), strict=True)
        return [sum(own) // len(own) for own in parts] or [0, 0, 0]

    def host_operators(self) -> list[HostTotal] | None:
        try:
            found: list[HostTotal] | None = msgspec.json.decode(
                self.host_totals, type=list[HostTotal] | None
            )
        except msgspec.DecodeError as error:
            raise InputError(
                f"The host times of {self.key} are damaged. Summarize it again."
            ) from error
        return found

    def step_names(self) -> list[str]:
        return list(dict.fromkeys(row.step or "" for row in self.steps))

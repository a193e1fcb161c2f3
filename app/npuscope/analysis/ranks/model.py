"""What a rank comes down to. Summary files hold these types: add fields with defaults only."""

import msgspec

from npuscope.analysis.steps.model import StepRow
from npuscope.model.arrays import NONE
from npuscope.model.collectives import ProcessGroup
from npuscope.model.errors import InputError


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


class Link(msgspec.Struct, array_like=True, frozen=True, gc=False):
    """The vendor's total for one kind of collective. With a group, the ends are places in it."""

    step: str
    operation: str
    group: str
    source: int
    target: int
    size_bytes: int
    transit_ns: int


class KernelTotal(msgspec.Struct, array_like=True, frozen=True, gc=False):
    step: str
    type: str
    name: str
    shape: str
    operator: str
    count: int
    total_ns: int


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

    def kernels(self) -> list[KernelTotal]:
        try:
            return msgspec.json.decode(self.kernel_totals, type=list[KernelTotal])
        except msgspec.DecodeError as error:
            raise InputError(
                f"The kernels of {self.key} are damaged. Summarize it again."
            ) from error

    def step_names(self) -> list[str]:
        return list(dict.fromkeys(row.step or "" for row in self.steps))

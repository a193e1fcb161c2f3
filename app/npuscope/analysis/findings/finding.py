"""What a check gives. All text is English, and the window translates it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from npuscope.model.translation import say


class Kind(StrEnum):
    HOST_BOUND = "host_bound"
    COMMUNICATION = "exposed_communication"
    AI_CPU = "ai_cpu"
    CONVERSION = "conversion"
    SYNCHRONISATION = "synchronisation"
    FREQUENCY = "frequency_drop"
    DATA_LOADING = "data_loading"
    COMPILATION = "compilation"
    GC = "python_gc"
    COPY = "copy"
    DEVICE_WAIT = "device_wait"
    UNEXPLAINED = "unexplained_idle"
    PEER_WAIT = "peer_wait"
    P2P = "exposed_p2p"
    TRANSFER = "transfer_bound"
    SMALL_COLLECTIVES = "small_collectives"
    BELOW_PEAK = "below_peak"


@dataclass(frozen=True, slots=True)
class Phrase:
    """`str` gives it in the current language. The values may be text from the capture."""

    template: str
    values: Mapping[str, object] = field(default_factory=dict)

    def __str__(self) -> str:
        return say(self.template).format_map(self.values)


def counted(count: int, one: str, many: str) -> Phrase:
    return Phrase(one if count == 1 else many, {"count": count})


@dataclass(frozen=True, slots=True)
class Evidence:
    """One place in the timeline that shows the cause."""

    text: Phrase
    start_ns: int
    end_ns: int
    kernel_row: int
    python_line: str | None = None
    slice_ids: tuple[int, ...] = ()  # the host's calls that show the cause


@dataclass(frozen=True, slots=True)
class Finding:
    kind: Kind
    title: Phrase
    at_stake_ns: int
    share: float  # of the steps' time, 0 to 1
    summary: Phrase  # what was measured
    evidence: tuple[Evidence, ...]  # the weightiest first; never empty
    next_step: str
    rule: str  # its definition and threshold


@dataclass(frozen=True, slots=True)
class Check:
    """A check that gave no finding."""

    kind: Kind
    title: str
    rule: str
    share: float | None  # None if it could not be made
    obstacle: str = ""  # why not


@dataclass(frozen=True, slots=True)
class Review:
    findings: list[Finding]  # most time at stake first
    others: list[Check]
    steps_ns: int  # the whole that shares are of

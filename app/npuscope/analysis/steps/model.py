"""One step of one device. Summary files hold it: add fields with defaults only."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class StepRow:
    """The vendor's rows have no place in time: both ends are 0."""

    step: str | None
    device: int | None
    inferred: bool
    vendor: bool
    # The figures of its own kernels, as the vendor defines them.
    start_ns: int
    end_ns: int
    computing_ns: int | None
    communication_ns: int | None
    not_overlapped_ns: int | None
    overlapped_ns: int | None
    free_ns: int | None
    stage_ns: int | None
    bubble_ns: int | None
    preparing_ns: int | None
    gap_after_ns: int | None = None
    is_outlier: bool = False
    phase: str | None = None  # a `Phase`
    batch_size: int | None = None
    # Its wall time. The vendor's rows lack it, and so do summaries from version 0.1.0.
    wall_start_ns: int | None = None
    wall_ns: int | None = None
    wall_computing_ns: int | None = None
    wall_exposed_ns: int | None = None
    idle_ns: int | None = None
    p2p_ns: int | None = None
    between_ns: int | None = None

    @property
    def parts_ns(self) -> tuple[int, int, int]:
        """Computing, exposed communication and idle: of its wall time, or else of its span."""
        if self.wall_ns is None:
            return self.computing_ns or 0, self.not_overlapped_ns or 0, self.free_ns or 0
        return self.wall_computing_ns or 0, self.wall_exposed_ns or 0, self.idle_ns or 0

    @property
    def duration_ns(self) -> int:
        return sum(self.parts_ns)

    @property
    def stack_ns(self) -> tuple[int, int, int, int]:
        """`parts_ns`, with sends and receives taken out of exposed communication and after it."""
        computing_ns, exposed_ns, idle_ns = self.parts_ns
        return computing_ns, exposed_ns - (self.p2p_ns or 0), self.p2p_ns or 0, idle_ns

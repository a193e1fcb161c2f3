"""Tracks, slices, counters and flows. Times are integer ns on the capture's own clock."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum, auto

from npuscope.model.arrays import Floats, Ints
from npuscope.model.translation import translatable

MAX_TIME_NS = (1 << 62) - 1
"""Readers keep times within ± this, so that no difference of two overflows."""

# A slice id is (track, depth, position in that row), so it leads straight to its tile.
DEPTH_BITS = 16
POSITION_BITS = 30
TRACK_SHIFT = DEPTH_BITS + POSITION_BITS
MAX_TRACKS = 100_000
MAX_DEPTH = 1 << DEPTH_BITS


def first_slice_id(track_id: int, depth: int) -> int:
    return (track_id << DEPTH_BITS | depth) << POSITION_BITS


def split_slice_id(slice_id: int) -> tuple[int, int, int]:
    """(track id, depth, position in the row)."""
    row, position = divmod(slice_id, 1 << POSITION_BITS)
    return row >> DEPTH_BITS, row & (MAX_DEPTH - 1), position


class Role(StrEnum):
    """What a track shows, whatever format it came from."""

    PYTHON = "python"  # Python calls
    OPERATOR = "operator"  # framework operators, and the task queue
    RUNTIME = "runtime"  # CANN or CUDA calls
    MARKER = "marker"  # MSTX and other user ranges
    GC = "gc"
    STREAM = "stream"  # device tasks
    COLLECTIVE = "collective"  # the operations of one communication group
    PLANE = "plane"  # the tasks of those operations
    OVERLAP = "overlap"  # computing, communication and free lanes: ours, or the vendor's
    COUNTER = "counter"
    OTHER = "other"

    @property
    def on_device(self) -> bool:
        return self in (Role.STREAM, Role.COLLECTIVE, Role.PLANE, Role.OVERLAP)


class Meaning(StrEnum):
    """The tracks that analyses look for, whatever a format calls them."""

    ALLOCATED = "allocated"  # bytes in use from the framework's allocator; one track per device
    RESERVED = "reserved"  # bytes that this allocator holds; one track per device
    CORE_FREQUENCY = "core frequency"  # MHz
    MODULE_RANGES = "module ranges"  # the user's own marks around the calls of modules
    # The overlap lanes computed from the kernels. The vendor's have no meaning.
    COMPUTING = "computing"
    COMMUNICATION = "communication"
    EXPOSED = "exposed communication"
    FREE = "free"
    REPLAY = "graph replays"  # computed too
    MODULES = "modules"  # computed too


NODE_CATEGORY = "node: "
"""The category of a host slice that works for a GE compute node is this and the node's name."""


class Activity(IntEnum):
    """What a slice is for, whatever a format calls it."""

    OTHER = 0
    STEP = auto()  # marks one
    QUEUE = auto()  # an enqueue or a dequeue
    FRAMEWORK = auto()  # an operator of PyTorch itself, and so alike on every device
    AUTOGRAD = auto()  # runs the backward function that its name gives after a colon
    GC = auto()
    COMPILATION = auto()
    REPLAY = auto()  # of a graph
    COPY = auto()
    SYNCHRONISATION = auto()
    LAUNCH = auto()  # of one kernel
    JIT_LAUNCH = auto()  # of an operator that is compiled on first use, and looked up after that
    DATA_LOADING = auto()
    WAIT = auto()  # of a device task, for another stream or another rank
    MODULE = auto()  # the call of one of the model's modules
    OPTIMIZER = auto()
    BACKWARD = auto()  # a backward function, which older PyTorch records with nothing around it


class Purpose(StrEnum):
    """What a host thread or a device stream is mostly for, in display order."""

    MAIN = "main"
    AUTOGRAD = "autograd"
    TASK_QUEUE = "task queue"
    DATA_LOADER = "data loader"
    COMPUTE = "compute"
    COMMUNICATION = "communication"
    COPIES = "copies"


class FlowRole(StrEnum):
    """The flows that analyses follow. Each may have several kinds, by format."""

    OPERATOR = "operator"  # launching operator to kernel
    LAUNCH = "launch"  # runtime call to kernel
    QUEUE = "queue"  # enqueue to dequeue
    BACKWARD = "backward"  # forward operator to backward operator
    CAPTURED = "captured"  # to a replayed kernel, from where its graph was captured


class Phase(StrEnum):
    """What a serving step does with its requests."""

    PREFILL = "prefill"
    DECODE = "decode"
    MIXED = "mixed"


@dataclass(frozen=True, slots=True)
class Track:
    """One lane. Ids count from 0 in the capture's order, with each group's tracks together."""

    id: int
    groups: tuple[str, ...]  # its place in the track tree, outermost first
    name: str
    role: Role
    rows: int  # of disjoint slices; 1 for a counter
    count: int  # slices or samples
    device: int | None = None
    thread: str | None = None  # equal on all tracks of one host thread
    mirror: bool = False  # its slices are counted on another track, or are derived
    unit: str = ""
    value_range: tuple[float, float] = (0.0, 0.0)
    meaning: str = ""  # a `Meaning`, if it has one
    purpose: Purpose | None = None  # of its thread or stream
    kernel_ns: int = 0  # the summed durations of its kernels
    part_groups: int = 0  # how many of its groups name its capture among several

    @property
    def is_computed(self) -> bool:
        """Whether it is worked out from the kernels, and so not in the source."""
        return self.mirror and bool(self.meaning)


@dataclass(frozen=True, slots=True)
class Slice:
    id: int
    track_id: int
    depth: int
    name: str
    category: str
    start_ns: int
    duration_ns: int

    @property
    def end_ns(self) -> int:
        return self.start_ns + self.duration_ns


@dataclass(frozen=True, slots=True)
class Flow:
    kind: str
    source_id: int
    target_id: int
    source_ns: int
    target_ns: int


@dataclass(frozen=True, slots=True)
class Step:
    """One training or inference step: its mark, or else the span of its kernels."""

    name: str
    start_ns: int
    end_ns: int
    on_host: bool = True
    phase: Phase | None = None
    batch_size: int | None = None  # in requests


@dataclass(frozen=True, slots=True)
class Window:
    """A stretch of time, and the finest detail wanted: usually the ns in one pixel."""

    start_ns: int
    end_ns: int
    resolution_ns: int = 0


@dataclass(frozen=True, slots=True)
class RowItems:
    """The items of one row that touch a window: disjoint, in time order.

    An item with `count` above 1 stands for slices narrower than the resolution, with gaps
    narrower than it too; its `slice_id` and `name_id` are those of the longest.
    """

    start_ns: Ints
    end_ns: Ints
    name_id: Ints
    slice_id: Ints
    count: Ints
    busy_ns: Ints


@dataclass(frozen=True, slots=True)
class CounterItems:
    """A counter's samples in a window, after the last one before it. Close ones are merged."""

    time_ns: Ints
    low: Floats
    high: Floats
    last: Floats


@dataclass(frozen=True, slots=True)
class Section:
    """A titled list of (label, text) in the details of a slice."""

    title: str
    fields: tuple[tuple[str, str], ...]


# Titles that several readers share. A call stack lists the innermost frame first.
ARGUMENTS = translatable("Arguments")
SHAPES = translatable("Shapes")
CALL_STACK = "Call stack"
PMU = "PMU"

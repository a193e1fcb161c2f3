"""What a worker takes from the `args` of collectives, and of the tasks on their planes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import msgspec
import numpy as np

from npuscope.model.arrays import NONE, Array, Ints, no_ints
from npuscope.model.columns import Texts
from npuscope.readers.chrome.events import Events
from npuscope.readers.chrome.gpu_events import GpuActivity, decode_args, int_column
from npuscope.readers.collectives import CollectiveArguments, PlaneArguments
from npuscope.readers.collector import Collector
from npuscope.readers.meaning.collectives import has_arguments, link_between_devices, plane_task

_GPU_KEY = b'"Collective name"'
_MAX_NUMBER = 10**14


class _Collective(msgspec.Struct, gc=False):
    data_type: str = ""
    count: int = NONE
    dtype: str = ""
    count_in: int = msgspec.field(default=NONE, name="In msg nelems")
    count_out: int = msgspec.field(default=NONE, name="Out msg nelems")
    name: str = msgspec.field(default="", name="Collective name")
    sequence: int = msgspec.field(default=NONE, name="Seq")
    group: str | int = msgspec.field(default="", name="Process Group Name")
    description: str = msgspec.field(default="", name="Process Group Description")
    ranks: str | list[int] = msgspec.field(default="", name="Process Group Ranks")


class _Task(msgspec.Struct, gc=False):
    source: int = msgspec.field(default=NONE, name="src rank")
    target: int = msgspec.field(default=NONE, name="dst rank")
    size_bytes: int = msgspec.field(default=NONE, name="size(Byte)")
    transport: str = msgspec.field(default="", name="transport type")
    link: str = msgspec.field(default="", name="link type")


@dataclass(frozen=True, slots=True)
class ChunkCollectives:
    """Refs count from the chunk's first event."""

    arguments: dict[int, CollectiveArguments]
    tasks: PlaneArguments

    def add_to(self, collector: Collector, first_ref: int) -> None:
        collector.collectives |= {ref + first_ref: one for ref, one in self.arguments.items()}
        if len(self.tasks.ref):
            collector.plane_tasks.append(replace(self.tasks, ref=self.tasks.ref + first_ref))


def chunk_collectives(
    events: Events, slices: dict[str, Array], strings: Sequence[str], activities: dict[str, Array]
) -> ChunkCollectives:
    """`events` are those of the slices."""
    names, ref = Texts(slices["name"], strings), slices["index"].astype(np.int64)
    rows = np.append(np.flatnonzero(names.where(has_arguments)), _gpu_rows(events, activities))
    found = map(_arguments, decode_args(events[rows], _Collective))
    task_rows = np.flatnonzero(names.where(lambda name: plane_task(name) != NONE))
    tasks = decode_args(events[task_rows], _Task)
    return ChunkCollectives(
        dict(zip(ref[rows].tolist(), found, strict=True)),
        PlaneArguments(
            ref[task_rows],
            int_column(tasks, "source"),
            int_column(tasks, "target"),
            int_column(tasks, "size_bytes"),
            Texts.of(link_between_devices(one.transport, one.link) for one in tasks),
        ),
    )


def _gpu_rows(events: Events, activities: dict[str, Array]) -> Ints:
    if not activities:
        return no_ints()
    rows: Ints = activities["row"][activities["activity"] == GpuActivity.KERNEL]
    if _GPU_KEY not in events[rows].args_array():
        return no_ints()
    return rows[[_GPU_KEY in text for text in events[rows].args_texts()]]


def _arguments(one: _Collective) -> CollectiveArguments:
    count = max(one.count, one.count_in, one.count_out)
    return CollectiveArguments(
        one.data_type or one.dtype,
        count if 0 <= count < _MAX_NUMBER else NONE,
        one.name,
        one.sequence if 0 <= one.sequence < _MAX_NUMBER else NONE,
        str(one.group),
        one.description,
        str(one.ranks),
    )

"""Puts the chunks of one or more trace files together in a collector."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from npuscope.model.arrays import NONE, Array, Ints, group_order, run_starts
from npuscope.model.receipt import Receipt
from npuscope.model.timeline import MAX_TIME_NS
from npuscope.model.trace_marks import SYNTHETIC_MARK
from npuscope.readers.chrome.chunks import TraceChunk
from npuscope.readers.chrome.columns import ASYNC_PHASES, Columns
from npuscope.readers.chrome.gpu_events import GpuActivity
from npuscope.readers.chrome.launches import correlate, follow_to_streams, link_by_flows
from npuscope.readers.chrome.lookup import DetailsWriter
from npuscope.readers.chrome.models import link_model_calls
from npuscope.readers.chrome.operator_inputs import OperatorInputs
from npuscope.readers.chrome.pairs import FINISH, START, STEP, flow_hops, pair_marks
from npuscope.readers.chrome.parts import iteration_of
from npuscope.readers.chrome.scan import scan_trace
from npuscope.readers.chrome.threads import CounterKey, Processes, ThreadKey, ThreadLane, thread_key
from npuscope.readers.collector import ENCLOSING, NEXT, Collector, Points
from npuscope.readers.meaning.flows import FlowKind
from npuscope.readers.sequences import lacks_backward_flows, link_by_sequence
from npuscope.workers import Pool

_FLOW_PHASES = {"s": START, "t": STEP, "f": FINISH}
_OWN_LANES = {
    GpuActivity.KERNEL: ThreadLane.STREAM,
    GpuActivity.COPY: ThreadLane.STREAM,
    GpuActivity.CALL: ThreadLane.RUNTIME,
    GpuActivity.SYNC: ThreadLane.SYNC,
    GpuActivity.ANNOTATION: ThreadLane.ANNOTATION,
}


class TraceImport:
    """The ref of a slice is the number of its event, counted over all files."""

    def __init__(self, collector: Collector, labels: tuple[str, ...] = ()) -> None:
        self.processes = Processes()
        self.lane_keys: dict[int, ThreadKey | CounterKey] = {}
        self.surroundings = b""
        """The text of the files outside their event arrays."""
        self.activities: dict[str, Array] = {}
        """Kineto's GPU events, if any; `call` is the row of a device event's launch, or NONE."""
        self.memory: dict[str, Array] = {}
        """Kineto's `[memory]` instants, if any."""
        self.models: dict[str, Array] = {}
        """See `model_events`."""
        self._models: list[dict[str, Array]] = []
        self.recorded: set[str] | None = None
        """See `recorded_options`; None without host operators."""
        self.inputs = OperatorInputs()
        self._activities: list[dict[str, Array]] = []
        self._memory: list[dict[str, Array]] = []
        self._collector = collector
        self._labels = labels
        self._id_salt = 0
        self._details = DetailsWriter(collector)
        self.event_count = 0
        self._marks: list[dict[str, Array]] = []
        self._flow_points: list[dict[str, Array]] = []

    def read(self, paths: Sequence[Path], pool: Pool, share: float) -> None:
        """`share` is the part of the reader's progress that these files take."""
        sizes = [max(path.stat().st_size, 1) for path in paths]
        for number, path in enumerate(paths):
            # Ids start again in each iteration's file, but run on through the slices of a file.
            self._id_salt = hash(iteration_of(path))

            def take(
                chunk: TraceChunk, columns: Columns, fraction: float, number: int = number
            ) -> None:
                self._take(chunk, columns)
                done_bytes = sum(sizes[:number]) + fraction * sizes[number]
                self._collector.report(share * done_bytes / sum(sizes))

            self.surroundings += scan_trace(path, pool, self._collector.receipt, take, self._labels)
        self._pair_marks()
        if self._memory:
            self.memory = _drain(self._memory)
        if self._activities:
            self.activities = _drain(self._activities)
            self.activities["call"] = correlate(self.activities)
        self._link_flows()
        if lacks_backward_flows(self._collector) and not self.processes.declared:
            self._link_by_sequence(paths, pool)
        if self._models:
            self.models = _drain(self._models)
            link_model_calls(self.models, self._collector)
        if self.activities:
            ref, call = self.activities["ref"], self.activities["call"]
            ends = Points(ref[call[call != NONE]]), Points(ref[call != NONE])
            self._collector.add_flows(FlowKind.GPU_LAUNCH, *ends)
        self._details.finish(self.event_count)

    def _lane(self, key: ThreadKey | CounterKey) -> int:
        if isinstance(key, ThreadKey) and self.processes.declared_lane(key):
            key = replace(key, part=ThreadLane.MAIN)  # it is one track, whatever its slices are
        lane = self._collector.lane_id(key)
        self.lane_keys[lane] = key
        return lane

    def _take(self, chunk: TraceChunk, columns: Columns) -> None:
        collector, origins = self._collector, columns.origins
        self._details.add_chunk(chunk, self.event_count, columns.packed_chunk)
        for metadata in columns.metadata:
            self.processes.take(metadata)
            collector.identity.synthetic |= metadata.name == SYNTHETIC_MARK
        string = collector.string_ids(columns.strings).astype(np.int32)
        category = collector.string_ids(origin.category for origin in origins).astype(np.int32)
        lane = np.array(
            [NONE if one.phase in "CM" else self._lane(thread_key(one)) for one in origins],
            np.int32,
        )

        table = columns.slices
        slice_lane = lane[table["origin"]]
        if (columns.activities or columns.memory) and not self.processes.declared:
            self._take_kineto(columns, slice_lane, string)
        if columns.inputs:
            self.inputs.add(columns.inputs, self.event_count)
        if columns.collectives:
            columns.collectives.add_to(collector, self.event_count)
        if columns.models and not self.processes.declared:
            self._models.append(columns.models | {"ref": columns.models["ref"] + self.event_count})
        if columns.recorded is not None:
            self.recorded = columns.recorded | (self.recorded or set())
        collector.add_slices(
            slice_lane,
            table["start_ns"],
            table["end_ns"],
            string[table["name"]],
            string[table["category"]],
            table["index"].astype(np.int64) + self.event_count,
        )

        if (table := columns.marks) and len(origin := table["origin"]):
            is_async = np.array([one.phase in ASYNC_PHASES for one in origins])[origin]
            self._marks.append(
                {
                    "key": np.where(is_async, table["pair"] ^ self._id_salt, lane[origin]),
                    "time_ns": table["time_ns"],
                    "begins": np.array([one.phase in "BbS" for one in origins])[origin],
                    "lane": lane[origin],
                    "name": string[table["name"]],
                    "category": category[origin],
                    "ref": table["index"] + self.event_count,
                    "has_args": table["has_args"],
                }
            )

        if (table := columns.flow_points) and len(origin := table["origin"]):
            phase = np.array([_FLOW_PHASES.get(one.phase, 0) for one in origins], np.int8)[origin]
            binding = np.where((phase == FINISH) & ~table["enclosed"], NEXT, ENCLOSING)
            self._flow_points.append(
                {
                    "key": table["key"] ^ self._id_salt,
                    "time_ns": table["time_ns"],
                    "phase": phase,
                    "lane": lane[origin],
                    "kind": category[origin],
                    "binding": binding.astype(np.int8),
                }
            )

        if samples := columns.samples:
            keys = (
                CounterKey(
                    origins[one.origin].pid, columns.strings[one.name], one.key, one.instance
                )
                for one in samples.series
            )
            lanes = np.array([self._lane(key) for key in keys], np.int32)
            collector.add_samples(lanes[samples.series_index], samples.time_ns, samples.value)
        self.event_count += columns.event_count

    def _take_kineto(self, columns: Columns, lane: Array, string: Array) -> None:
        """Moves slices in `lane` to the lanes that they have to themselves."""
        slices, thread = columns.slices, lane.copy()
        if found := columns.activities:
            for activity, part in _OWN_LANES.items():
                self._move(lane, found["row"][found["activity"] == activity], part)
        if columns.memory:
            self._move(lane, columns.memory["row"], ThreadLane.MEMORY)
        for table, tables in ((found, self._activities), (columns.memory, self._memory)):
            if table:
                row = table.pop("row")
                start_ns, end_ns = slices["start_ns"][row], slices["end_ns"][row]
                table |= {
                    "ref": slices["index"][row].astype(np.int64) + self.event_count,
                    "thread": thread[row],
                    "lane": lane[row],
                    "name": string[slices["name"][row]],
                    "start_ns": start_ns,
                    "end_ns": np.maximum(start_ns, end_ns),
                }
                # The collector reports the others.
                usable = (np.abs(start_ns) <= MAX_TIME_NS) & (np.abs(end_ns) <= MAX_TIME_NS)
                tables.append({key: column[usable] for key, column in table.items()})

    def _move(self, lane: Array, rows: Ints, part: ThreadLane) -> None:
        old, place = np.unique(lane[rows], return_inverse=True)
        keys = (self.lane_keys[one] for one in old.tolist())
        new = [self._lane(replace(key, part=part)) for key in keys if isinstance(key, ThreadKey)]
        lane[rows] = np.array(new, np.int32)[place]

    def _pair_marks(self) -> None:
        if not self._marks:
            return
        collector, marks = self._collector, _drain(self._marks)
        pairs = pair_marks(marks["key"], marks["time_ns"], marks["begins"])
        begin, end, unfinished = pairs.begin, pairs.end, pairs.end == NONE
        last_ns = max([int(marks["time_ns"].max()), *(era[2] for era in collector.eras.values())])
        collector.add_slices(
            marks["lane"][begin],
            marks["time_ns"][begin],
            np.where(unfinished, last_ns, marks["time_ns"][end]),
            marks["name"][begin],
            np.where(unfinished, collector.string_ids(["unfinished"]), marks["category"][begin]),
            marks["ref"][begin],
        )
        with_args = ~unfinished & marks["has_args"][end]
        self._details.add_ends(marks["ref"][begin[with_args]], marks["ref"][end[with_args]])
        if pairs.stray_ends:
            collector.receipt.warn("End events with no begin were skipped", pairs.stray_ends)
        if unfinished.any():
            collector.receipt.warn(
                "Slices that never end run to the end of the trace, marked as unfinished",
                int(unfinished.sum()),
            )

    def _link_by_sequence(self, paths: Sequence[Path], pool: Pool) -> None:
        """The files are read again, so that traces with flows never pay for the numbers."""
        tables, first_ref = [], 0

        def take(_chunk: TraceChunk, columns: Columns, _fraction: float) -> None:
            nonlocal first_ref
            if table := columns.sequences:
                name = self._collector.string_ids(columns.strings)[table["name"]]
                tables.append(table | {"ref": table["index"] + first_ref, "name": name})
            first_ref += columns.event_count

        for path in paths:
            scan_trace(path, pool, Receipt(), take, self._labels, only_sequences=True)
        if tables:
            link_by_sequence(_drain(tables), self._collector)

    def _link_flows(self) -> None:
        if not self._flow_points:
            return
        points = _drain(self._flow_points)
        source, target = flow_hops(points.pop("key"), points["time_ns"], points["phase"])
        if self.activities:
            left = ~link_by_flows(self.activities, points, source, target)
            source, target = source[left], target[left]
            points["lane"] = follow_to_streams(
                self.activities, points["lane"], self._collector.slices.counts()
            )
        kind = points["kind"][source]
        order = group_order(kind)
        for hops in np.split(order, run_starts(kind[order])[1:]) if len(order) else ():
            ends = (
                Points(points["binding"][end], points["lane"][end], points["time_ns"][end])
                for end in (source[hops], target[hops])
            )
            self._collector.add_flows(self._collector.strings()[kind[hops[0]]] or "flow", *ends)


def _drain(tables: list[dict[str, Array]]) -> dict[str, Array]:
    """Join tables, letting go of each column's parts as it is done."""
    return {key: np.concatenate([table.pop(key) for table in tables]) for key in list(tables[0])}

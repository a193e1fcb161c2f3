"""Builds the index of one source: read it all into a collector, then write it out in order."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

import apsw
import msgspec
import numpy as np

from npuscope.model.arrays import NONE, Array
from npuscope.model.columns import Texts
from npuscope.model.errors import InputError
from npuscope.model.kernels import kernel_columns
from npuscope.model.progress import Progress
from npuscope.model.receipt import Archive, Identity, Receipt, Source, Summary
from npuscope.model.timeline import Role
from npuscope.model.units import short_duration
from npuscope.readers.collector import Collector, Points
from npuscope.readers.formats import reader_for
from npuscope.readers.meaning.activities import ROLES_WITH_ACTIVITIES
from npuscope.readers.meaning.flows import FLOW_ROLES
from npuscope.readers.vendor import add_side_tables, read_side_files
from npuscope.store import manifest as names
from npuscope.store.blocks import BlockReader, BlockWriter, pack
from npuscope.store.build.anchors import Anchors
from npuscope.store.build.captured import (
    places_at_capture,
    take_capture_traces,
    take_recorded_capture,
)
from npuscope.store.build.captured_graphs import CaptureTraces
from npuscope.store.build.collectives import VendorFigures, add_collective_names, collective_tables
from npuscope.store.build.flows import bound_flows, write_flows
from npuscope.store.build.held_slices import HeldSlices
from npuscope.store.build.kernel_rows import KernelRows
from npuscope.store.build.kernels import write_kernels, write_own_columns
from npuscope.store.build.launches import (
    add_launches,
    asked_ns,
    clock_skew_ns,
    link_acl_replays,
    warn_of_earlier_work,
)
from npuscope.store.build.layers import add_layers
from npuscope.store.build.module_lanes import module_lanes
from npuscope.store.build.modules import add_modules
from npuscope.store.build.overlap import add_overlap_lanes
from npuscope.store.build.overruns import warn_of_overruns
from npuscope.store.build.planes import read_planes
from npuscope.store.build.purposes import with_purposes
from npuscope.store.build.replays import add_replay_lanes, find_acl_replays, number_replays
from npuscope.store.build.roles import add_roles
from npuscope.store.build.scopes import add_scopes
from npuscope.store.build.steps import add_steps
from npuscope.store.build.tracks import TrackWriter, write_late_track
from npuscope.store.cache import unwritable
from npuscope.store.manifest import Manifest
from npuscope.store.modules import has_module_calls
from npuscope.store.side_tables.blocks import write_tables
from npuscope.workers import Pool

_STRAY_GAP_NS = 86_400 * 10**9
_MAX_THREADS = 4


@dataclass(frozen=True, slots=True)
class BuildOrder:
    source: Source
    folder: Path
    workers: int


def build_index(order: BuildOrder, progress: Progress) -> None:
    source = order.source
    try:
        with closing(BlockWriter(order.folder / names.INDEX_FILE)) as out:
            collector = Collector(
                order.folder,
                Identity(source.rank, source.device, source.host),
                progress,
                lambda name, number, data: out.put(names.kept_name(name), number, data),
            )
            with closing(collector):
                for warning in source.warnings:
                    collector.receipt.warn(warning)
                for note in source.notes:
                    collector.receipt.note(note)
                collector.report(0)
                with Pool(order.workers, progress) as pool:
                    reader_for(source).read(source, collector, pool)
                    tables = read_side_files(source.side_files, collector, pool)
                add_side_tables(tables, collector)  # once the workers' memory is free
                manifest = _write(collector, out, order, progress)
            _make_showable(manifest.receipt, source.archive)
            out.put(names.MANIFEST, 0, msgspec.json.encode(manifest))
            out.finish()
    except apsw.Error as error:  # readers report their own databases, so this is the index
        raise unwritable(error) from error


def _make_showable(receipt: Receipt, archive: Archive | None) -> None:
    """Remarks name the archive and not its copy, and escape a path's bytes that are not UTF-8."""
    shown = archive.shown if archive else str
    for remark in (*receipt.warnings, *receipt.notes):
        remark.text = shown(remark.text).encode(errors="backslashreplace").decode()
        remark.where = shown(remark.where).encode(errors="backslashreplace").decode()


def _write(
    collector: Collector, out: BlockWriter, order: BuildOrder, progress: Progress
) -> Manifest:
    if not collector.eras and not collector.samples.counts():
        reasons = "".join(f" {remark}." for remark in collector.receipt.warnings[:3])
        raise InputError(
            f"{order.source.path} holds no events.{reasons} "
            "Check that the profiler was recording, and that its export finished."
        )
    bounds_ns, focus_ns = _bounds(collector)
    collector.identity.is_gpu = any(
        lane.role.on_device and lane.groups[0].startswith("GPU")
        for lane in collector.lanes.values()
    )
    table_rows = write_tables(collector.tables, out)
    vendor = VendorFigures(collector.tables)
    collector.tables.clear()

    kernels = KernelRows(collector.kernels)
    threads = min(order.workers or 1, _MAX_THREADS)
    with ThreadPoolExecutor(threads) as beside:
        empty_kernel_keys = write_own_columns(kernels, collector.extra_kernel_columns, out, beside)
    acl = find_acl_replays(kernels, collector)
    number_replays(kernels, acl)
    add_collective_names(kernels, collector)
    add_roles(kernels, order.source.rules, collector.receipt)
    warn_of_overruns(kernels, collector.receipt)
    add_replay_lanes(kernels, collector)
    overlap = add_overlap_lanes(kernels, collector)
    tints = _write_strings(collector.strings(), np.empty(0, np.uint32), out)

    flow_kinds = [kind for kind, _, _ in collector.flows]
    ends = [points for _, source, target in collector.flows for points in (source, target)]
    ends += map(Points, (kernels.ref, acl.task_ref, acl.call_ref))
    collector.flows.clear()
    anchors = Anchors(ends)
    writer = TrackWriter(collector, out, anchors, focus_ns, overlap)
    with ThreadPoolExecutor(1) as beside:
        reading = beside.submit(read_planes, collector)
        tracks = writer.write_all(threads, progress)
    planes = reading.result()
    del writer, overlap

    flows = bound_flows(flow_kinds, anchors, collector.receipt)
    kernels.derived["slice_id"], task_id, call_id = (
        anchors.result(2 * len(flow_kinds) + number)[0].copy() for number in range(3)
    )
    del anchors
    progress.report("Indexing", 0.96)
    out.flush()
    with closing(BlockReader(order.folder / names.INDEX_FILE)) as blocks:
        slices = HeldSlices(blocks, tracks)
        at_capture = places_at_capture(kernels, acl.of_kernel != NONE, flows, slices)
        flows = link_acl_replays(kernels, acl.of_kernel, task_id, call_id, flows, slices)
        add_launches(kernels, flows, slices, collector.identity.is_gpu)
        module_tables = add_modules(kernels, flows, slices)
        take_recorded_capture(kernels, at_capture)
        if order.source.capture_traces:
            traces = _capture_traces(order, collector.receipt, progress)
            take_capture_traces(kernels, slices, traces, collector.receipt)
        tracks = with_purposes(slices, kernels)
        warn_of_earlier_work(kernels, slices, collector.receipt)
        skew_ns = clock_skew_ns(kernels, slices)
        if collector.steps_are_inner:
            kernels.derived["step"] = Texts.repeat("", len(kernels))
        steps = add_steps(kernels, collector.steps, *asked_ns(kernels, slices))
        if not collector.identity.is_gpu:
            add_scopes(kernels)
        # Layers are inferred in the run that replays a graph, and once the host is known.
        if not order.source.is_graph_capture and not order.source.whole:
            add_layers(kernels, has_module_calls(slices), collector.identity.is_gpu)
        lanes = module_lanes(kernels, slices, collector)
        activities = {role: slices.activities(role) for role in ROLES_WITH_ACTIVITIES if lanes}
    for lane, rows in lanes:
        tracks.append(write_late_track(out, len(tracks), lane, rows, focus_ns))
    if lanes:
        _add_strings(collector.strings(), tints, activities, out)
    if skew_ns:
        collector.receipt.note(
            f"Kernels start up to {short_duration(skew_ns)} before their launches, so the device's "
            "clock is behind the host's. The causes of idle gaps allow for that skew."
        )
    with ThreadPoolExecutor(threads) as beside:
        writing = beside.submit(write_flows, flows, out)
        tables = {} if order.source.whole else collective_tables(kernels, collector, vendor, planes)
        table_rows |= write_tables(tables | module_tables, out)
        progress.report("Indexing", 0.98)
        empty_kernel_keys += write_kernels(kernels, out, beside)
        writing.result()

    counters = [track for track in tracks if track.role is Role.COUNTER]
    counted = [track for track in tracks if track.role is not Role.COUNTER and not track.mirror]
    summary = Summary(
        sum(track.count for track in counted),
        len(kernels),
        flows.counts(),
        sum(track.count for track in counters),
        *bounds_ns,
        *focus_ns,
        {kind: role for kind, role in FLOW_ROLES.items() if kind in flows.kinds},
        skew_ns,
    )
    return Manifest(
        collector.identity,
        summary,
        collector.receipt,
        tracks,
        steps,
        len(collector.strings()),
        kernel_columns([*collector.extra_kernel_columns, *collector.lazy_kernel_columns]),
        [column.key for column in collector.lazy_kernel_columns],
        empty_kernel_keys,
        table_rows,
    )


def _capture_traces(order: BuildOrder, receipt: Receipt, progress: Progress) -> CaptureTraces:
    def build(source: Source, folder: Path) -> None:
        unreported = Progress()
        with progress.stopping(unreported.cancel):
            build_index(BuildOrder(source, folder, order.workers), unreported)

    return CaptureTraces(order.source, order.folder, build, receipt, progress)


def _bounds(collector: Collector) -> tuple[tuple[int, int], tuple[int, int]]:
    """Of all slices, and of the real work: the busiest stretch without a gap of a day."""
    if not collector.eras:
        times = (collector.samples.read(lane)["time_ns"] for lane in collector.samples.counts())
        spans = [(int(time_ns.min()), int(time_ns.max())) for time_ns in times]
        bounds_ns = (min(span[0] for span in spans), max(span[1] for span in spans))
        return bounds_ns, bounds_ns

    stretches: list[list[int]] = []  # slices, first start, last end
    previous_ns = None
    for _, (count, first_ns, last_ns) in sorted(collector.eras.items()):
        # By starts alone: a slice whose start was lost can reach from 0 to the real work.
        if previous_ns is None or first_ns - previous_ns > _STRAY_GAP_NS:
            stretches.append([0, first_ns, last_ns])
        stretches[-1][0] += count
        stretches[-1][2] = max(stretches[-1][2], last_ns)
        previous_ns = first_ns
    count, *focus_ns = max(stretches)
    if strays := sum(stretch[0] for stretch in stretches) - count:
        collector.receipt.warn(
            "Slices start more than a day away from the rest, so their times are probably wrong. "
            "They are kept, but the view opens without them",
            strays,
        )
    bounds_ns = (stretches[0][1], max(stretch[2] for stretch in stretches))
    return bounds_ns, (focus_ns[0], focus_ns[1])


def _add_strings(
    strings: list[str], tints: Array, activities: dict[Role, Array], out: BlockWriter
) -> None:
    """Lengthens all that is written by string id."""
    _write_strings(strings, tints, out)
    for role, activity in activities.items():
        padded = np.pad(activity, (0, len(strings) - len(activity)))
        out.put(names.activities_name(role), 0, pack([padded]))


def _write_strings(strings: list[str], known_tints: Array, out: BlockWriter) -> Array:
    """Returns their tints. Those with a known tint are written already."""
    tints = np.pad(known_tints, (0, len(strings) - len(known_tints)))
    size = names.STRINGS_PER_BLOCK
    for number in range(len(known_tints) // size, -(-len(strings) // size)):
        at = number * size
        block = strings[at : at + size]
        out.put(names.STRINGS, number, msgspec.json.encode(block))
        # No UTF-8 text holds the byte 0xff.
        stems = b"\xff".join(map(str.encode, block)).translate(None, b"0123456789").split(b"\xff")
        tints[at : at + len(block)] = list(map(crc32, stems))
    out.put(names.TINTS, 0, tints.astype(np.uint16).tobytes())
    return tints

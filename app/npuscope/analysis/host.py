"""What the host was doing in some stretches of time. Each instant goes to one operator.

That is the outermost framework operator. Failing one, it is the runtime call, or else the innermost
other range, so that a range around a whole forward pass gets only its own time.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from npuscope.model.arrays import NONE, Flags, Ints, no_ints, sums_by
from npuscope.model.columns import Texts
from npuscope.model.intervals import Spans, intersections, outside
from npuscope.model.progress import Progress
from npuscope.model.timeline import TRACK_SHIFT, Activity, Role, Window
from npuscope.store.capture import Capture
from npuscope.store.enclosing import thread_numbers

_WHOLE = (Activity.FRAMEWORK, Activity.DATA_LOADING, Activity.COMPILATION, Activity.GC)
_NO_WORK = (Activity.STEP, Activity.QUEUE)
_OTHER_THREADS = 4


@dataclass(frozen=True, slots=True)
class HostTime:
    """A row for each stretch and operator: by stretch, and then the longest first."""

    span: Ints
    name: Texts  # "" is the time outside any operator
    duration_ns: Ints

    def totals(self) -> list[tuple[str, int]]:
        """Over all stretches, the longest first."""
        totals_ns = sums_by(self.name.codes, self.duration_ns, len(self.name.values))
        totals = zip(self.name.values, totals_ns.tolist(), strict=True)
        return sorted((one for one in totals if one[1]), key=lambda one: -one[1])

    def within(self, chosen: Flags) -> "HostTime":
        """Of the stretches that are flagged."""
        kept = chosen[self.span]
        return HostTime(self.span[kept], self.name[kept], self.duration_ns[kept])

    def of_span(self, span: int, limit: int) -> list[tuple[str, int]]:
        """Its longest operators."""
        rows = np.arange(*np.searchsorted(self.span, (span, span + 1)))[: limit + 1]
        found = zip(self.name[rows].tolist(), self.duration_ns[rows].tolist(), strict=True)
        return [one for one in found if one[0]][:limit]


def host_time(
    capture: Capture, progress: Progress, spans: Spans, thread: Ints | None = None
) -> HostTime:
    """Each stretch's `thread` comes first, and then the others that ask for kernels.

    It is empty if the capture has nothing of the host.
    """
    threads = _asking_threads(capture)
    first = np.full(len(spans[0]), threads[0] if threads else NONE)
    first = first if thread is None else np.where(thread == NONE, first, thread)
    parts = [no_ints().reshape(3, 0)]
    for number in np.unique(first[first != NONE]).tolist():
        span = np.flatnonzero(first == number)
        span = span[np.argsort(spans[0][span], kind="stable")]  # searches in order are faster
        left = spans[0][span], spans[1][span]
        window = Window(int(left[0].min()), int(left[1].max()))
        in_turn = dict.fromkeys([number, *threads[:_OTHER_THREADS]])
        for covers, name_id in _layers(capture, list(in_turn), window):
            progress.check()
            if not len(name_id):
                continue
            at, cover, (from_ns, to_ns) = intersections(left, covers)
            if len(at):
                parts.append(np.stack([span[at], name_id[cover], to_ns - from_ns]))
                at, left = outside(left, covers)
                span = span[at]
        parts.append(np.stack([span, np.zeros_like(span), left[1] - left[0]]))
    span, name_id, piece_ns = np.concatenate(parts, axis=1)
    keys, row = np.unique(span << 32 | name_id, return_inverse=True)
    duration_ns = sums_by(row, piece_ns, len(keys))
    order = np.lexsort((-duration_ns, keys >> 32))
    order = order[duration_ns[order] > 0]
    used, codes = np.unique(keys[order] & 0xFFFFFFFF, return_inverse=True)
    return HostTime(keys[order] >> 32, Texts(codes, capture.strings(used)), duration_ns[order])


def _asking_threads(capture: Capture) -> list[int]:
    """The busiest first. Without launches, the threads that have operators."""
    threads, ids = thread_numbers(capture.tracks), capture.kernels.numbers("launch_id")
    for key in ("enqueue_id", "operator_id"):
        ids = np.where((own := capture.kernels.numbers(key)) != NONE, own, ids)
    counts = np.bincount(threads[ids[ids != NONE] >> TRACK_SHIFT])
    if not counts.any():
        counts = np.bincount(
            threads, [one.count * (one.role is Role.OPERATOR) for one in capture.tracks]
        )
    return [int(one) for one in np.argsort(-counts, kind="stable") if counts[one]]


def _layers(
    capture: Capture, threads: Sequence[int], window: Window
) -> Iterator[tuple[Spans, Ints]]:
    """Rows of slices with their name ids. An instant goes to the first that holds it."""
    of_track = thread_numbers(capture.tracks)
    later: list[tuple[Spans, Ints]] = []
    for thread in threads:
        own = []
        for role in (Role.OPERATOR, Role.RUNTIME):
            for track in capture.tracks:
                if track.role is not role or of_track[track.id] != thread:
                    continue
                for depth in range(track.rows if role is Role.OPERATOR else 1):
                    row = capture.row_items(track.id, depth, window)
                    activity = capture.activities(role)[row.name_id]
                    is_whole = np.isin(activity, _WHOLE) & (role is Role.OPERATOR)
                    rest = ~is_whole & ~np.isin(activity, _NO_WORK)
                    yield (row.start_ns[is_whole], row.end_ns[is_whole]), row.name_id[is_whole]
                    own.append(((row.start_ns[rest], row.end_ns[rest]), row.name_id[rest]))
        later += reversed(own)
    yield from later

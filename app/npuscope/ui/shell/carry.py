"""Carries the user's place over to another index of the open capture: whole, or under rules."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from npuscope.model.progress import Progress
from npuscope.model.workspace import TrackPath, Workspace
from npuscope.store.capture import Capture
from npuscope.store.counterparts import kernel_counterpart, slice_counterpart, track_counterparts
from npuscope.ui.state import Selection, slice_of_kernel

Value = TypeVar("Value")


def carried_selection(
    selection: Selection, before: Capture, after: Capture, _: Progress
) -> Selection:
    """`before` may be closed."""
    one, row = selection.slice, selection.kernel_row
    if one is None:
        is_same = len(before.kernels) == len(after.kernels)
        return Selection(kernel_row=row if is_same else None, is_carried=True)
    found = slice_counterpart(before.tracks, after, one)
    found_row = after.kernels.row_of_slice(found.id) if found else None
    if row is not None and found_row is None:
        found_row = kernel_counterpart(after, one)
        found = found if found_row is None else slice_of_kernel(after, found_row)
    return Selection(found, found_row, is_carried=True)


def carried_workspace(workspace: Workspace, before: Capture, after: Capture) -> Workspace:
    """With the paths that its tracks and their groups have in `after`."""
    moved: dict[TrackPath, dict[TrackPath, None]] = {}
    counterparts = track_counterparts(before.tracks, after.tracks)
    for own, others in zip(before.tracks, counterparts, strict=True):
        for other in others:
            moved.setdefault((*own.groups, own.name), {})[(*other.groups, other.name)] = None
            for end in range(1, len(own.groups) + 1):
                moved.setdefault(own.groups[:end], {})[other.groups[:end]] = None

    def paths(old: Iterable[TrackPath]) -> tuple[TrackPath, ...]:
        return tuple(dict.fromkeys(new for path in old for new in moved.get(path, [path])))

    def pairs(old: Iterable[tuple[TrackPath, Value]]) -> tuple[tuple[TrackPath, Value], ...]:
        return tuple((new, value) for path, value in old for new in paths([path]))

    tracks, chosen, scroll = workspace.tracks, workspace.range, workspace.scroll
    return replace(
        workspace,
        tracks=replace(
            tracks,
            pinned=paths(tracks.pinned),
            hidden=paths(tracks.hidden),
            order=paths(tracks.order),
            opened=pairs(tracks.opened),
        ),
        range=chosen and replace(chosen, tracks=paths(chosen.tracks)),
        scroll=scroll and pairs([scroll])[0],
    )

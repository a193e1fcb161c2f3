"""The names that npuscope gives to tracks, in the window's language. A capture's own stay."""

import re

from npuscope.model.timeline import Role, Track
from npuscope.model.translation import translatable
from npuscope.ui.translation import tr

# A trace of no known kind names its own tracks, and gives them only these roles.
_OPEN_ROLES = (Role.OTHER, Role.COUNTER, Role.OVERLAP)
_TRACKS = (
    translatable("Thread {0}"),
    translatable("Thread {0} Python stack"),
    translatable("Thread {0} runtime calls"),
    translatable("Thread {0} memory events"),
    translatable("Stream {0}"),
    translatable("Stream {0} annotations"),
    translatable("Stream {0} syncs"),
    translatable("Device syncs"),
    translatable("Plane {0}"),
    translatable("Kernels"),
    translatable("Collectives"),
    translatable("Allocations"),
    translatable("Allocated"),
    translatable("Reserved"),
)
_GROUPS = (
    translatable("Host"),
    translatable("Host memory"),
    translatable("Host counters"),
    translatable("Process {0}"),
    translatable("Communication"),
    translatable("Counters"),
    translatable("Memory"),
    translatable("Operator memory"),
    translatable("Module memory"),
    translatable("Overlap"),
    translatable("Modules"),
    translatable("Vendor's Overlap Analysis"),
    translatable("GE executor"),
)
_NUMBER = re.compile(r"(?<= )-?\d+\b")
_OF_DEVICE = re.compile(r"[NG]PU \d+\)")


def track_name(track: Track) -> str:
    if track.is_computed:
        return tr(track.name)
    is_ours = track.role not in _OPEN_ROLES or track.device is not None
    if track.thread and track.name.startswith(f"Thread {track.thread.rpartition('/')[2]}"):
        is_ours = True
    name, bracket, given = track.name.partition(" (")
    return _translated(name, _TRACKS) + bracket + given if is_ours else track.name


def group_name(group: str) -> str:
    """A process that the capture names has its pid in brackets."""
    name, bracket, rest = group.partition(" (")
    if bracket and not _OF_DEVICE.fullmatch(rest):
        return group
    if name.startswith("Group "):
        return tr("Group {0}").format(group.removeprefix("Group "))
    return _translated(name, _GROUPS) + bracket + rest


def track_path(track: Track) -> str:
    part = track.part_groups
    groups = (*track.groups[:part], *map(group_name, track.groups[part:]))
    return " › ".join((*groups, track_name(track)))


def _translated(name: str, known: tuple[str, ...]) -> str:
    template, numbers = _NUMBER.sub("{0}", name), _NUMBER.findall(name)
    return tr(template).format(*numbers) if template in known and "{" not in name else name

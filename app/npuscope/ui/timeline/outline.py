"""Where each track is shown, and under what name: devices first, then the host.

A track's path, by which workspaces know it, stays that of the capture.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from npuscope.model.timeline import Meaning, Purpose, Role, Track
from npuscope.model.workspace import TrackPath
from npuscope.ui.track_names import group_name, track_name
from npuscope.ui.translation import tr

_MAIN_STREAMS = 5  # of one device, with its collectives; more would push the host out of sight
_NEAR_EMPTY = 0.02  # of the busiest of its kind
_THREAD_ROLES = (Role.OPERATOR, Role.PYTHON, Role.RUNTIME)


class GroupKind(Enum):
    PLAIN = auto()  # as the capture has it
    PART = auto()  # one capture among several
    DEVICE = auto()
    ACTIVITY = auto()  # the overlap lanes, drawn as one
    DRAWER = auto()  # what few people need, behind one line of text


@dataclass(frozen=True, slots=True)
class Group:
    path: TrackPath
    title: str
    kind: GroupKind = GroupKind.PLAIN
    rank: int = 0  # among its siblings; equal ones keep the capture's order


@dataclass(frozen=True, slots=True)
class Place:
    groups: tuple[Group, ...]  # outermost first
    rank: int = 0


def names_of(track: Track) -> tuple[str, str]:
    """What it is called, and what stands beside that in faint text."""
    titles = {
        Purpose.MAIN: tr("Main"),
        Purpose.AUTOGRAD: tr("Autograd"),
        Purpose.TASK_QUEUE: tr("Task queue"),
        Purpose.DATA_LOADER: tr("Data loader"),
        Purpose.COMPUTE: tr("Compute"),
        Purpose.COMMUNICATION: tr("Communication"),
        Purpose.COPIES: tr("Copies"),
    }
    if track.role is Role.COLLECTIVE and track.groups:
        group = track.groups[-1]
        return track_name(track), "" if group == "Group" else group_name(group)
    if track.purpose and track.role in (*_THREAD_ROLES, Role.STREAM):
        return titles[track.purpose], track_name(track)
    return track_name(track), ""


def places_of(tracks: Sequence[Track]) -> dict[int, Place]:
    """By track id. A trace that has neither devices nor operators stays as it is."""
    parts: dict[TrackPath, list[Track]] = defaultdict(list)
    for track in tracks:
        parts[track.groups[: track.part_groups]].append(track)
    places: dict[int, Place] = {}
    for path, own in parts.items():
        outer = [Group(path[: n + 1], name) for n, name in enumerate(path[:-1])]
        outer += [Group(path, path[-1], GroupKind.PART)] if path else []
        working = {track.device for track in own if track.role.on_device}
        devices: dict[int | None, list[Track]] = defaultdict(list)
        host: list[Track] = []
        for track in own:
            is_on_device = track.role.on_device or track.device in working - {None}
            is_on_device |= track.meaning == Meaning.MODULES
            (devices[track.device] if is_on_device else host).append(track)
        found = _host_places(host, path)
        for on_device in devices.values():
            found |= _device_places(on_device, path)
        places |= {key: Place((*outer, *one.groups), one.rank) for key, one in found.items()}
    return places


def _device_places(tracks: Sequence[Track], outer: TrackPath) -> dict[int, Place]:
    is_gpu = any(name.startswith("GPU") for one in tracks for name in one.groups[len(outer) :])
    number = tracks[0].device
    name = "Device" if number is None else f"{'GPU' if is_gpu else 'NPU'} {number}"
    device = Group((*outer, name), tr("Device") if number is None else name, GroupKind.DEVICE, -1)
    main, places, rest = _main_streams(tracks), {}, []
    for track in tracks:
        if track.role is Role.OVERLAP and track.is_computed:
            activity = Group(track.groups, tr("Activity"), GroupKind.ACTIVITY, -2)
            places[track.id] = Place((device, activity))
        elif track.meaning in (Meaning.REPLAY, Meaning.MODULES):
            places[track.id] = Place((device,), -1)
        elif track.id in main:
            places[track.id] = Place((device,), int(track.purpose is not Purpose.COMPUTE))
        else:
            rest.append(track)
    more = _drawer_of_rest(device, rest)
    for track in rest:
        groups = () if track.role in (Role.STREAM, Role.COLLECTIVE) else _own_groups(track, device)
        places[track.id] = Place((device, more, *groups))
    return places


def _main_streams(tracks: Sequence[Track]) -> set[int]:
    """The busiest of each purpose, then the next busiest. Without kernels, slices are counted."""
    streams = [track for track in tracks if track.role in (Role.STREAM, Role.COLLECTIVE)]
    has_kernels = any(track.kernel_ns for track in streams)

    def load(track: Track) -> int:
        return track.kernel_ns if has_kernels else track.count

    streams = sorted(filter(load, streams), key=load, reverse=True)
    busiest = {one.purpose: one for one in reversed(streams) if one.purpose is not Purpose.COPIES}
    least = _NEAR_EMPTY * min(map(load, busiest.values()), default=0)
    if compute := busiest.get(Purpose.COMPUTE):
        least = _NEAR_EMPTY * load(compute)
    ids = (track.id for track in (*busiest.values(), *streams) if load(track) >= least)
    return set(list(dict.fromkeys(ids))[:_MAIN_STREAMS])


def _host_places(tracks: Sequence[Track], outer: TrackPath) -> dict[int, Place]:
    # Where no operators were recorded, the next best thing takes their place.
    roles = {track.role for track in tracks}
    lead = next((role for role in (Role.OPERATOR, Role.RUNTIME) if role in roles), None)
    if lead is None:
        return {track.id: Place(_own_groups(track)) for track in tracks}
    host = Group((*outer, "Host"), tr("Host"))
    drawers = {
        Role.PYTHON: Group((*host.path, "Python stack"), tr("Python stack"), GroupKind.DRAWER, 7),
        Role.RUNTIME: Group((*host.path, "Runtime"), tr("Runtime calls"), GroupKind.DRAWER, 8),
    }
    least = _NEAR_EMPTY * max(track.count for track in tracks if track.role is lead)
    ranks = {purpose: rank for rank, purpose in enumerate(Purpose, -len(Purpose))}
    places, rest = {}, []
    for track in tracks:
        rank = ranks[track.purpose] if track.purpose else 0
        if track.role is lead and (track.purpose or track.count >= least):
            places[track.id] = Place((host,), rank)
        elif track.role is Role.MARKER:
            places[track.id] = Place((host,), 1)
        elif track.role in drawers:
            places[track.id] = Place((host, drawers[track.role]), rank)
        else:
            rest.append(track)
    more = _drawer_of_rest(host, rest)
    for track in rest:
        groups = () if track.role is lead else _own_groups(track, host)
        places[track.id] = Place((host, more, *groups))
    return places


def _drawer_of_rest(section: Group, tracks: Sequence[Track]) -> Group:
    words = {
        Role.STREAM: tr("streams"),
        Role.COLLECTIVE: tr("collectives"),
        Role.OPERATOR: tr("threads"),
        Role.MARKER: tr("annotations"),
        Role.PLANE: tr("planes"),
        Role.COUNTER: tr("counters"),
    }
    counts = Counter(track.role for track in tracks)
    listed = ", ".join(word for role, word in words.items() if counts[role])
    title = tr("More: {0}").format(listed) if listed else tr("More tracks")
    return Group((*section.path, "More tracks"), title, GroupKind.DRAWER, 9)


def _own_groups(track: Track, section: Group | None = None) -> tuple[Group, ...]:
    """Those that the capture gives it, but for one that is the section itself."""
    ends = range(track.part_groups + 1, len(track.groups) + 1)
    groups = [Group(track.groups[:end], group_name(track.groups[end - 1])) for end in ends]
    if track.role is Role.PLANE:
        groups.append(Group((*track.groups, "Planes"), tr("Planes")))
    return tuple(one for one in groups if section is None or one.path != section.path)

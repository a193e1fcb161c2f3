"""The job's size and process groups, as a capture declares them. Odd values are unknown."""

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from npuscope.model.collectives import ProcessGroup
from npuscope.model.receipt import Identity
from npuscope.readers.meaning.collectives import MAX_RANKS, NO_VALUE

METADATA_FILE = "profiler_metadata.json"


def add_ascend_job(metadata: object, identity: Identity) -> None:
    """From METADATA_FILE, or a database's META_DATA, whose values are JSON in a text."""
    metadata = _object(metadata)
    _set_world_size(_object(metadata.get("distributed_args")).get("world_size"), identity)
    for key, value in _object(metadata.get("parallel_group_info")).items():
        info = _object(value)
        add_group(key, info.get("group_name"), info.get("global_ranks"), identity)


def add_kineto_job(info: Mapping[str, Any], identity: Identity) -> None:
    """From `distributedInfo`."""
    _set_world_size(info.get("world_size"), identity)
    groups = info.get("pg_config")
    for one in map(_object, groups if isinstance(groups, list) else ()):
        ranks = one.get("ranks")
        if not ranks and identity.world_size and one.get("pg_size") == identity.world_size:
            ranks = list(range(identity.world_size))
        add_group(one.get("pg_name"), one.get("pg_desc"), ranks, identity)


def add_group(key: object, name: object, ranks: object, identity: Identity) -> None:
    """What is known of the group already stands. Kineto cuts long lists, which are then no JSON."""
    if not (key := _text(key)):
        return
    known = identity.groups.get(key, ProcessGroup(key))
    listed = _decoded(ranks)
    members = tuple(listed) if isinstance(listed, list) and all(map(_is_rank, listed)) else ()
    identity.groups[key] = ProcessGroup(key, known.name or _text(name), known.members or members)


def replica_in(name: str) -> int | None:
    """The data-parallel rank in the name of a vLLM worker's trace: dp1_pp0_tp0_dcp0_ep0_rank0."""
    found = re.search(r"(?:^|_)dp(\d{1,6})_pp\d+_tp\d+_", name)
    return int(found[1]) if found else None


def renumber(rank: int | None, identity: Identity) -> None:
    """A replica that counts its own ranks from 0 lists its groups by those numbers too."""
    if rank is None or identity.rank is None or rank <= identity.rank:
        return
    first, identity.rank = rank - identity.rank, rank
    identity.world_size, identity.declares_world_size = None, False
    for key, group in identity.groups.items():
        identity.groups[key] = replace(group, members=tuple(first + one for one in group.members))


def _set_world_size(value: object, identity: Identity) -> None:
    if (size := _decoded(value)) and _is_rank(size):
        identity.world_size, identity.declares_world_size = size, True


def _is_rank(value: object) -> bool:
    return type(value) is int and 0 <= value < MAX_RANKS


def _text(value: object) -> str:
    """A lone surrogate could not be stored."""
    is_given = isinstance(value, str | int) and value not in NO_VALUE
    return str(value).encode(errors="replace").decode() if is_given else ""


def _decoded(value: object) -> Any:
    try:
        return json.loads(value) if isinstance(value, str) else value
    except (ValueError, RecursionError):
        return None


def _object(value: object) -> dict[str, Any]:
    found = _decoded(value)
    return found if isinstance(found, dict) else {}

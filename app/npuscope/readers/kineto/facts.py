"""Who recorded a trace, from the keys before and after its events."""

import json
import re
from typing import Any

from npuscope.model.receipt import Identity
from npuscope.readers.job import add_kineto_job

_HEADER = re.compile(rb'"(?:deviceProperties|distributedInfo)"\s*:')
_MAX_RANK = 10**9


def has_header(surroundings: bytes) -> bool:
    return _HEADER.search(surroundings) is not None


def identify(surroundings: bytes, devices: list[int], identity: Identity) -> None:
    text = surroundings.decode(errors="replace")
    job = _value(text, "distributedInfo")
    job = job if isinstance(job, dict) else {}
    if (rank := _plain(job.get("rank"))).isdecimal() and len(rank) < len(str(_MAX_RANK)):
        identity.rank = int(rank)
    add_kineto_job(job, identity)
    if devices:
        identity.device = devices[0] if len(devices) == 1 else None
    identity.host = _plain(_value(text, "host_name")) or identity.host

    chips = _value(text, "deviceProperties")
    chips = [one for one in chips if isinstance(one, dict)] if isinstance(chips, list) else []
    # ROCm numbers the devices of its kernels otherwise than those of this list.
    used = [one for one in chips if one.get("id") in devices] or chips
    names = {_plain(one.get("name")) for one in used}
    for label, fact in (
        ("Chip", ", ".join(sorted(names - {""}))),
        ("Devices", ", ".join(map(str, devices)) if len(devices) > 1 else ""),
        ("Backend", _plain(job.get("backend"))),
        ("World size", _plain(job.get("world_size"))),
        ("NCCL version", _plain(job.get("nccl_version"))),
        ("CUDA runtime version", _plain(_value(text, "cuda_runtime_version"))),
        ("CUDA driver version", _plain(_value(text, "cuda_driver_version"))),
    ):
        if fact:
            identity.facts[label] = fact


def _value(text: str, key: str) -> Any:
    """Each key is read alone, because the text as a whole may be cut or damaged."""
    found = re.search(rf'"{key}"\s*:\s*', text)
    try:
        return json.JSONDecoder(strict=False).raw_decode(text, found.end())[0] if found else None
    except (ValueError, RecursionError):
        return None


def _plain(value: Any) -> str:
    """A lone surrogate could not be stored."""
    return str(value).encode(errors="replace").decode() if isinstance(value, str | int) else ""

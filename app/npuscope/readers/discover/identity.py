"""Rank, device and host, from the small files and the names around a capture."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from npuscope.model.receipt import Identity
from npuscope.readers.discover.content import Found
from npuscope.readers.discover.layout import DEVICE_FOLDER, MSPROF_FOLDER, PROFILER_INFO

_MAX_SIDE_FILE_BYTES = 4 << 20
_DATABASE_RANK = re.compile(r"ascend_\w+_profiler_(\d+)\.db")
_NAMED_RANK = re.compile(r"(?<![a-z])rank[-_]?(\d+)", re.IGNORECASE)
# The default worker name is <host>_<pid>; the time follows it.
_NAMED_HOST = re.compile(r"(.+)_\d+_\d{14,17}_ascend_(?:pt|ms)")


def identify(main: Found, folder: Path | None) -> Identity:
    """`folder` is the capture's own, or None if the file lies among other captures."""
    ranks: list[object] = [main.match.rank, _captured(_DATABASE_RANK, main.path.name)]
    devices: list[object] = [main.match.device]
    hosts: list[object] = []
    if folder:
        infos = children(folder, PROFILER_INFO)
        if len(infos) == 1:
            ranks += [_captured(PROFILER_INFO, infos[0].name), _fields(infos[0]).get("rank_id")]
        device_folders = _device_folders(folder)
        devices.append(_agreed(_captured(DEVICE_FOLDER, one.name) for one in device_folders))
        reports = [
            _fields(path)
            for one in device_folders
            for path in children(one, re.compile(r"info\.json(\.\d+)?"))
        ]
        ranks.append(_agreed(report.get("rank_id") for report in reports))
        hosts += [report.get("hostname") for report in reports]
        hosts.append(_captured(_NAMED_HOST, folder.name))
    ranks += [_captured(_NAMED_RANK, path.name) for path in (main.path, folder) if path]
    host = next((host for host in hosts if host and isinstance(host, str)), None)
    return Identity(_first_number(ranks), _first_number(devices), host)


def _device_folders(folder: Path) -> list[Path]:
    if DEVICE_FOLDER.fullmatch(folder.name):
        return [folder]
    runs = (folder, *children(folder, MSPROF_FOLDER))
    return [one for run in runs for one in children(run, DEVICE_FOLDER)]


def children(folder: Path, pattern: re.Pattern[str]) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if pattern.fullmatch(path.name))
    except OSError:
        return []


def _fields(path: Path) -> dict[str, Any]:
    """A side file only adds to what the capture says, so a bad one is passed over."""
    try:
        if not path.is_file() or path.stat().st_size > _MAX_SIDE_FILE_BYTES:
            return {}
        content = json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError):
        return {}
    return content if isinstance(content, dict) else {}


def _captured(pattern: re.Pattern[str], name: str) -> str | None:
    match = pattern.search(name)
    return match[1] if match else None


def _agreed(values: Iterable[object]) -> str | None:
    distinct = set(map(str, values))
    return distinct.pop() if len(distinct) == 1 else None


def _first_number(values: Iterable[object]) -> int | None:
    """The profilers write numbers or strings, and -1 for none."""
    return next((int(text) for text in map(str, values) if re.fullmatch(r"\d{1,9}", text)), None)

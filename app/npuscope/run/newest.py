"""PyTorch writes a trace for each cycle of its schedule. Each worker's newest is used."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from npuscope.model.receipt import Source
from npuscope.model.text import first_names
from npuscope.run.choice import Choice

_TIME_OR_SUFFIX = re.compile(r"\d{10,}(\.\d+)?|\.gz$")
_HOST_AND_PID = re.compile(r".+(?<!rank)_\d+\.+pt\.trace\.json")


def newest_preferred(
    path: Path, sources: list[Source], choice: Choice
) -> tuple[list[Source], list[str]]:
    """Takes them newest first, and marks the older ones. Also returns the warnings."""
    by_worker = defaultdict(list)
    for source in sources:
        if _cycle(source) is not None:
            by_worker[_worker(source)].append(source)
    workers = list(by_worker.values())
    older = {one.key: _name(one) for own in workers for one in own if _cycle(one) != _cycle(own[0])}
    if not older:
        return sources, []
    option = choice.spelling.format("run")
    warnings = [
        f"{path} also holds older traces: {first_names(set(older.values()))}. The newest of each "
        f"rank is used, unless you choose another in the window's top bar or with {option}."
    ]
    if behind := _behind(workers):
        warnings.append(
            "The ranks come from different recordings, so do not compare them. The newest "
            f"recording has no trace in place of {first_names(map(_name, behind))}. Copy the "
            "missing traces, or open the files of one recording."
        )
    marked = [
        replace(one, is_superseded=one.key in older, left_out=(*warnings, *one.left_out))
        for one in sources
    ]
    return marked, warnings


def _cycle(source: Source) -> int | None:
    """Later cycles have higher numbers."""
    return source.iteration if source.recorded_ns is None else source.recorded_ns


def _name(source: Source) -> str:
    path = source.path
    return f"{path.parent.name}/{path.name}" if source.recorded_ns is None else path.name


def _worker(source: Source) -> tuple[object, ...]:
    name = _TIME_OR_SUFFIX.sub("", source.path.name)
    if source.recorded_ns is None:
        return source.path.parent.parent, name, source.rank
    if source.rank is None:
        return source.path.parent, name
    # The default name changes with each start of the job, so there only the rank tells.
    return source.rank, "" if _HOST_AND_PID.fullmatch(name) else name


def _behind(workers: Sequence[Sequence[Source]]) -> list[Source]:
    """The newest traces that go with an older trace of the worker that has the most."""
    fullest = max(workers, key=len)
    newest, *older = (_cycle(one) or 0 for one in fullest)

    def is_behind(cycle: int) -> bool:
        return any(abs(cycle - one) < abs(cycle - newest) for one in older)

    return [own[0] for own in workers if len(own) < len(fullest) and is_behind(_cycle(own[0]) or 0)]

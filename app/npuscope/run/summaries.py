"""Reduces every rank, on local processes or on a Dask cluster, and resumes where it stopped."""

import hashlib
import os
import sys
from collections.abc import Generator, Sequence
from concurrent.futures import CancelledError
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

import msgspec

from npuscope.analysis.ranks.model import RankSummary
from npuscope.analysis.ranks.summary import summary_of_capture
from npuscope.model import held_files
from npuscope.model.arrays import NONE
from npuscope.model.errors import InputError, NpuscopeError
from npuscope.model.files import FileKind, OutputFile
from npuscope.model.progress import Progress
from npuscope.run.model import Rank, Run
from npuscope.run.summary_file import SUMMARY, VERSION, write_summary_file
from npuscope.store import cache
from npuscope.workers import Pool, run_apart, usable_cores

_Outcome = tuple[str, bytes | str]
"""A rank's key, and its summary as JSON or why there is none."""
_APART_BYTES = 1 << 20
_NICENESS = 15
_CONNECT_S = 10
_FEWEST_FOR_WORKERS = 3
_WORKERS_BYTES = 4 << 20
"""Ranks of less in all are reduced faster than a worker starts."""
_LEAST_RANK_BYTES = 128 << 10
"""A smaller rank takes as long as one of this size."""


def summary_of(rank: Rank, progress: Progress) -> RankSummary:
    """Indexes it if need be."""
    if rank.source is None:
        assert rank.summary is not None
        return rank.summary
    with closing(rank.open(progress)) as capture:
        return summary_of_capture(rank.key, capture, progress)


def summary_apart(rank: Rank, progress: Progress) -> RankSummary:
    """For the window: a large rank is left to a process of low priority."""
    if _size_bytes(rank) > _APART_BYTES:
        return msgspec.json.decode(run_apart(_at_low_priority, rank, progress), type=RankSummary)
    return summary_of(rank, progress)


def _size_bytes(rank: Rank) -> int:
    try:
        return sum(one.stat().st_size for one in rank.source.files) if rank.source else 0
    except OSError:  # reading it will say why
        return 0


def _at_low_priority(rank: Rank, progress: Progress) -> bytes:
    if sys.platform != "win32":
        os.nice(_NICENESS)
    return msgspec.json.encode(summary_of(rank, progress))


def summaries_of(run: Run, progress: Progress) -> tuple[list[RankSummary], list[str]]:
    """Those of the ranks that can be read, and all warnings."""
    sourced = [rank for rank in run.ranks if rank.source]
    outcomes, summaries = dict(_locally(sourced, progress)), []
    problems = run.rank_problems
    for rank in run.ranks:
        if isinstance(outcome := outcomes.get(rank.key, b""), str):
            problems.append(outcome)
            continue
        summaries.append(rank.summary or msgspec.json.decode(outcome, type=RankSummary))
        problems += (f"{rank.key}: {text}" for text in summaries[-1].warnings)
    if not summaries:
        raise InputError(problems[-1])
    return summaries, problems


def summarize(run: Run, path: Path, scheduler: str | None, progress: Progress) -> list[str]:
    """Returns why ranks were left out. Finished ranks wait in the cache until all are done."""
    output = OutputFile(path, run.files)
    output.check(SUMMARY)
    parts = {rank.key: _part_file(rank) for rank in run.ranks if rank.source}
    outcomes: dict[str, bytes | str] = {
        one.key: msgspec.json.encode(one.summary) for one in run.ranks if one.summary
    }
    for key, part in parts.items():
        with suppress(OSError, msgspec.DecodeError):
            msgspec.json.decode(text := part.read_bytes(), type=RankSummary)
            outcomes[key] = text
    todo = [rank for rank in run.ranks if rank.key not in outcomes]
    work = _on_dask(todo, scheduler, progress) if scheduler else _locally(todo, progress)
    with closing(work):
        for key, outcome in work:
            outcomes[key] = outcome
            if isinstance(outcome, bytes):
                parts[key].parent.mkdir(parents=True, exist_ok=True)
                with OutputFile(parts[key]).drafted(FileKind("a part of a summary")) as draft:
                    draft.write_bytes(outcome)
    ordered = [outcomes[rank.key] for rank in run.ranks]
    problems = [*run.rank_problems, *(one for one in ordered if isinstance(one, str))]
    if not (texts := [one for one in ordered if isinstance(one, bytes)]):
        raise InputError(problems[-1])
    write_summary_file(output, texts, problems)
    for part in parts.values():
        held_files.remove(part)
    return problems


def _part_file(rank: Rank) -> Path:
    assert rank.source is not None
    try:
        content = cache.fingerprint(rank.source)
    except InputError:  # reading it will say why
        content = os.urandom(8).hex()
    name = hashlib.sha256(ascii((VERSION, rank.key, content)).encode()).hexdigest()[:32]
    return cache.unfinished_summaries() / name


def _reduce(rank: Rank) -> _Outcome:
    try:
        summary = summary_of(rank, Progress())
    except InputError as error:
        return rank.key, f"{rank.key} was left out: {error}"
    # A slice id means nothing without its index.
    summary.collectives = [msgspec.structs.replace(c, slice_id=NONE) for c in summary.collectives]
    return rank.key, msgspec.json.encode(summary)


def _locally(ranks: Sequence[Rank], progress: Progress) -> Generator[_Outcome, None, None]:
    work_bytes = sum(max(_size_bytes(rank), _LEAST_RANK_BYTES) for rank in ranks)
    uses_workers = len(ranks) >= _FEWEST_FOR_WORKERS and work_bytes >= _WORKERS_BYTES
    with Pool(min(usable_cores(), len(ranks)) if uses_workers else 0, progress) as pool:
        for done, outcome in enumerate(pool.map(_reduce, ranks), 1):
            yield outcome
            progress.report("Summarizing", done / len(ranks))


def _on_dask(
    ranks: Sequence[Rank], address: str, progress: Progress
) -> Generator[_Outcome, None, None]:
    try:
        from distributed import Client, KilledWorker, as_completed
    except ImportError as error:
        raise NpuscopeError(
            "--scheduler needs Dask. Install npuscope with its extra: pip install '.[cluster]'."
        ) from error
    try:
        client = Client(address, timeout=_CONNECT_S, set_as_default=False)
    except (OSError, ValueError) as error:
        raise NpuscopeError(
            f"The Dask scheduler at {address} does not answer. Check its address, and that it runs."
        ) from error
    with client:
        ranks = [replace(one, source=one.source and one.source.unchecked()) for one in ranks]
        futures = as_completed(client.map(_reduce, ranks, pure=False), loop=client.loop)
        for done, future in enumerate(futures, 1):
            try:
                yield future.result()
            except (KilledWorker, CancelledError, OSError, ImportError) as error:
                raise NpuscopeError(
                    f"The Dask cluster failed ({error}). Check that its workers have npuscope and "
                    "enough memory, then run the command again: it resumes."
                ) from error
            progress.report("Summarizing", done / len(ranks))

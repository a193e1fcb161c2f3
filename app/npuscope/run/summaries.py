"""Reduces every rank, on local processes or on a Dask cluster, and resumes where it stopped."""

import hashlib
import os
from collections.abc import Generator, Sequence
from concurrent.futures import CancelledError
from contextlib import closing, suppress
from pathlib import Path

import msgspec

from npuscope.analysis.ranks.model import Cluster, Member, RankSummary
from npuscope.analysis.ranks.summary import summary_of
from npuscope.model.arrays import NONE
from npuscope.model.errors import InputError, NpuscopeError
from npuscope.model.files import drafted
from npuscope.model.progress import Progress
from npuscope.run.members import find_cluster
from npuscope.run.summary_file import VERSION, write_summary_file
from npuscope.run.summary_format import is_summary_file
from npuscope.store import cache
from npuscope.workers import Pool, usable_cores

_Outcome = tuple[str, bytes | str]
"""A member's key, and its summary as JSON or why there is none."""
_CONNECT_S = 10
_FEWEST_FOR_WORKERS = 3


def summaries_of(cluster: Cluster, progress: Progress) -> tuple[list[RankSummary], list[str]]:
    """Those of the ranks that can be read, and all warnings."""
    sourced = [member for member in cluster.members if member.source]
    outcomes, summaries = dict(_locally(sourced, progress)), []
    problems = list(cluster.problems)
    for member in cluster.members:
        if isinstance(outcome := outcomes.get(member.key, b""), str):
            problems.append(outcome)
            continue
        summaries.append(member.summary or msgspec.json.decode(outcome, type=RankSummary))
        problems += (f"{member.key}: {text}" for text in summaries[-1].warnings)
    if not summaries:
        raise InputError(problems[-1])
    return summaries, problems


def summarize(path: Path, output: Path, scheduler: str | None, progress: Progress) -> list[str]:
    """Returns why ranks were left out. Finished ranks wait in the cache until all are done."""
    if output.exists() and not is_summary_file(output):
        raise InputError(f"{output} exists, and is no summary. Choose another name.")
    cluster = find_cluster(path, progress)
    parts = {member.key: _part_file(member) for member in cluster.members if member.source}
    outcomes: dict[str, bytes | str] = {
        one.key: msgspec.json.encode(one.summary) for one in cluster.members if one.summary
    }
    for key, part in parts.items():
        with suppress(OSError, msgspec.DecodeError):
            msgspec.json.decode(text := part.read_bytes(), type=RankSummary)
            outcomes[key] = text
    todo = [member for member in cluster.members if member.key not in outcomes]
    work = _on_dask(todo, scheduler, progress) if scheduler else _locally(todo, progress)
    with closing(work):
        for key, outcome in work:
            outcomes[key] = outcome
            if isinstance(outcome, bytes):
                parts[key].parent.mkdir(parents=True, exist_ok=True)
                with drafted(parts[key]) as draft:
                    draft.write_bytes(outcome)
    ordered = [outcomes[member.key] for member in cluster.members]
    problems = [*cluster.problems, *(one for one in ordered if isinstance(one, str))]
    if not (ranks := [one for one in ordered if isinstance(one, bytes)]):
        raise InputError(problems[-1])
    write_summary_file(output, ranks, problems)
    for part in parts.values():
        part.unlink(missing_ok=True)
    return problems


def _part_file(member: Member) -> Path:
    assert member.source is not None
    try:
        content = cache.fingerprint(member.source)
    except InputError:  # reading it will say why
        content = os.urandom(8).hex()
    name = hashlib.sha256(ascii((VERSION, member.key, content)).encode()).hexdigest()[:32]
    return cache.unfinished_summaries() / name


def _reduce(member: Member) -> _Outcome:
    try:
        summary = summary_of(member, Progress())
    except InputError as error:
        return member.key, f"{member.key} was left out: {error}"
    # A slice id means nothing without its index.
    summary.collectives = [msgspec.structs.replace(c, slice_id=NONE) for c in summary.collectives]
    return member.key, msgspec.json.encode(summary)


def _locally(members: Sequence[Member], progress: Progress) -> Generator[_Outcome, None, None]:
    workers = min(usable_cores(), len(members)) * (len(members) >= _FEWEST_FOR_WORKERS)
    with Pool(workers, progress) as pool:
        for done, outcome in enumerate(pool.map(_reduce, members), 1):
            yield outcome
            progress.report("Summarizing", done / len(members))


def _on_dask(
    members: Sequence[Member], address: str, progress: Progress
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
        futures = as_completed(client.map(_reduce, members, pure=False), loop=client.loop)
        for done, future in enumerate(futures, 1):
            try:
                yield future.result()
            except (KilledWorker, CancelledError, OSError, ImportError) as error:
                raise NpuscopeError(
                    f"The Dask cluster failed ({error}). Check that its workers have npuscope and "
                    "enough memory, then run the command again: it resumes."
                ) from error
            progress.report("Summarizing", done / len(members))

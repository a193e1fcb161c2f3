"""Finds the ranks at a path, without indexing any."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from npuscope.analysis.ranks.model import Cluster, Member
from npuscope.analysis.ranks.summary import reduce_vendor_rank
from npuscope.model.errors import InputError
from npuscope.model.progress import Progress
from npuscope.model.receipt import Identity, Source
from npuscope.run.summary_file import read_summary_file
from npuscope.run.summary_format import is_summary_file
from npuscope.store.loader import find_sources
from npuscope.store.vendor_ranks import vendor_ranks_at


def find_cluster(path: Path, progress: Progress) -> Cluster:
    """Never empty: it raises instead."""
    if is_summary_file(path):
        return read_summary_file(path)
    try:
        sources = find_sources(path, progress)
    except InputError:
        if (cluster := cluster_of((), [path], progress)).members:
            return cluster
        raise
    return cluster_of(sources, [path], progress)


def cluster_of(sources: Sequence[Source], paths: Sequence[Path], progress: Progress) -> Cluster:
    """The newest run of each rank, and the ranks at the paths that have only summaries."""
    members: dict[str, tuple[int | None, Member]] = {}
    problems = list(sources[0].left_out) if sources else []
    for source in sources:
        key = _key(source, source.shown_path.name)
        if key in members and source.rank is None:
            key = str(source.shown_path)
        if key in members:
            problems.append(f"{source.shown_path} is another run of {key}, and was left out.")
        members.setdefault(key, (source.rank, Member(key, source.host, source)))
    for path in paths if problems or not sources else ():
        # Beside ranks that open, a damaged summary is among the problems already.
        with suppress(*[InputError] * bool(sources)):
            for found in vendor_ranks_at(path, progress):
                key = _key(found.who, f"Capture {len(members) + 1}")
                if key not in members and found.tables:
                    summary = reduce_vendor_rank(key, found)
                    members[key] = found.who.rank, Member(key, found.who.host, summary=summary)
    ordered = sorted(members.values(), key=lambda one: (one[0] is None, one[0] or 0))
    return Cluster([member for _, member in ordered], problems)


def _key(who: Source | Identity, name: str) -> str:
    return name if who.rank is None else f"Rank {who.rank}"

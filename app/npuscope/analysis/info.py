"""The totals of one or more captures: the answer of `npuscope info`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from npuscope.model.errors import InputError
from npuscope.model.progress import Progress
from npuscope.store.capture import Capture
from npuscope.store.vendor_ranks import vendor_ranks_at


def describe(captures: Iterable[Capture]) -> dict[str, Any]:
    """Uses attributes only, so the captures may have been closed."""
    ordered = sorted(captures, key=lambda one: (one.identity.rank is None, one.identity.rank or 0))
    ranks = [_describe_rank(capture) for capture in ordered]
    timed = [rank for rank in ranks if rank["slices"]]
    flows_by_kind: Counter[str] = Counter()
    for capture in ordered:
        flows_by_kind.update(capture.summary.flows_by_kind)
    left_out = dict.fromkeys(text for one in ordered for text in one.source.left_out)
    return {
        "ranks": ranks,
        "slices": sum(rank["slices"] for rank in ranks),
        "kernels": sum(rank["kernels"] for rank in ranks),
        "flows": flows_by_kind.total(),
        "flows_by_kind": dict(flows_by_kind),
        "counter_samples": sum(capture.summary.counter_samples for capture in ordered),
        "start_ns": min((rank["start_ns"] for rank in timed), default=None),
        "end_ns": max((rank["end_ns"] for rank in timed), default=None),
        "warnings": [*_remarks(ordered, "warnings"), *left_out],
        "notes": _remarks(ordered, "notes"),
    }


def _describe_rank(capture: Capture) -> dict[str, Any]:
    identity, summary, source = capture.identity, capture.summary, capture.source
    return {
        "rank": identity.rank,
        "device": identity.device,
        "host": identity.host,
        "files": source.shown(source.files),
        "side_files": source.shown(source.side_files),
        "source": source.origin.value,
        "synthetic": identity.synthetic,
        "slices": summary.slices,
        "kernels": summary.kernels,
        "start_ns": summary.start_ns if summary.slices else None,
        "end_ns": summary.end_ns if summary.slices else None,
    }


def _remarks(captures: Sequence[Capture], severity: str) -> list[str]:
    """Each text once; one that does not hold for every capture says for which it does."""
    ranks = [capture.identity.rank for capture in captures]
    by_rank = None not in ranks and len(set(ranks)) == len(ranks)
    owners: dict[str, list[str]] = {}
    for capture, rank in zip(captures, ranks, strict=True):
        for remark in getattr(capture.receipt, severity):
            owner = f"rank {rank}" if by_rank else str(capture.source.shown_path)
            owners.setdefault(str(remark), []).append(owner)
    return [
        text if len(its) == len(captures) else f"{', '.join(its)}: {text}"
        for text, its in owners.items()
    ]


def add_summary_ranks(info: dict[str, Any], paths: Iterable[Path], progress: Progress) -> None:
    """Lists the ranks at the paths that have only the vendor's summaries, too."""
    ranks = info["ranks"]
    for path in paths if info["warnings"] else ():  # which is where they were mentioned
        with suppress(InputError):
            for one in vendor_ranks_at(path, progress) if path.is_dir() else ():
                if all(rank["rank"] != one.who.rank for rank in ranks):
                    who = {key: getattr(one.who, key) for key in ("rank", "device", "host")}
                    files = {"files": list(map(str, one.files)), "side_files": []}
                    empty = {"source": "summaries", "synthetic": False, "slices": 0, "kernels": 0}
                    ranks.append(dict.fromkeys(ranks[0]) | who | files | empty)
    ranks.sort(key=lambda rank: (rank["rank"] is None, rank["rank"] or 0))

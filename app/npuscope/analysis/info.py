"""The totals of one or more captures: the answer of `npuscope info`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from npuscope.model.columns import Column, Unit
from npuscope.model.receipt import Identity, rank_order
from npuscope.model.table import Table
from npuscope.store.capture import Capture

_COLUMNS = (
    Column("rank", "Rank", Unit.INTEGER),
    Column("device", "Device", Unit.INTEGER),
    Column("host", "Host", Unit.TEXT),
    Column("files", "Files", Unit.LIST),
    Column("side_files", "Side files", Unit.LIST),
    Column("source", "Source", Unit.TEXT),
    Column("synthetic", "Synthetic", Unit.FLAG),
    Column("slices", "Slices", Unit.COUNT),
    Column("kernels", "Kernels", Unit.COUNT),
    Column("start_ns", "Start", Unit.TIME),
    Column("end_ns", "End", Unit.TIME),
)


def describe(
    captures: Iterable[Capture], summary_only: Iterable[tuple[Identity, Sequence[Path]]] = ()
) -> dict[str, Any]:
    """Uses attributes only, so the captures may have been closed."""
    ordered = sorted(captures, key=lambda one: rank_order(one.identity.rank))
    ranks = [*map(_describe_rank, ordered), *(_describe_summary(*one) for one in summary_only)]
    ranks.sort(key=lambda one: rank_order(one["rank"]))
    timed = [rank for rank in ranks if rank["slices"]]
    flows_by_kind: Counter[str] = Counter()
    for capture in ordered:
        flows_by_kind.update(capture.summary.flows_by_kind)
    left_out = dict.fromkeys(text for one in ordered for text in one.source.left_out)
    return {
        "ranks": Table.of_records(_COLUMNS, ranks),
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
        "side_files": source.shown(source.side_files + source.capture_traces),
        "source": source.origin.value,
        "synthetic": identity.synthetic,
        "slices": summary.slices,
        "kernels": summary.kernels,
        "start_ns": summary.start_ns if summary.slices else None,
        "end_ns": summary.end_ns if summary.slices else None,
    }


def _describe_summary(who: Identity, files: Sequence[Path]) -> dict[str, Any]:
    known = {"rank": who.rank, "device": who.device, "host": who.host, "source": "summaries"}
    empty = {"side_files": [], "synthetic": False, "slices": 0, "kernels": 0}
    return {one.key: None for one in _COLUMNS} | known | empty | {"files": list(map(str, files))}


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

"""Traces that are not one rank's whole run: one iteration of it, or many ranks merged."""

import re
from collections.abc import Collection
from pathlib import Path

from npuscope.model.progress import Progress
from npuscope.model.receipt import Receipt
from npuscope.readers.chrome import stream

ITERATION_FILE = re.compile(
    r"(?P<kind>msprof|op_summary)_(?P<device>\d{1,3})_(?P<model>\d{1,10})_(?P<iteration>\d{1,9})"
    r"(?!\d)"
)
_LABEL = r"\[(?:TP|DP|PP|EP)\d{1,6}(?:[-_ ]?(?:TP|DP|PP|EP)\d{1,6}){0,3}\]"
_LABELLED_PID = re.compile(rf"({_LABEL}) ?(.*)", re.DOTALL)
LABEL_IN_TEXT = re.compile(rf'"pid"\s{{0,8}}:\s{{0,8}}"({_LABEL})'.encode())
_OVERLAP_BYTES = 128  # more than a match of LABEL_IN_TEXT


def iteration_of(path: Path) -> tuple[int, int]:
    """The model and the iteration. They are 0 for a file of the whole run."""
    name = ITERATION_FILE.match(path.name)
    return (int(name["model"]), int(name["iteration"])) if name else (0, 0)


def split_pid(pid: str) -> tuple[str, str]:
    """SGLang's merged trace has the rank's label before each pid: `[TP08-DP01] 4001`."""
    labelled = _LABELLED_PID.fullmatch(pid)
    return (labelled[1], labelled[2]) if labelled else ("", pid)


def merged_ranks(path: Path, progress: Progress) -> dict[str, int]:
    """The rank of each label. No header lists them, so the whole file is searched."""
    labels: set[bytes] = set()
    with path.open("rb") as file:
        text = b""
        for block in stream.blocks(file, Receipt()):  # indexing reports any damage
            progress.check()
            text = text[-_OVERLAP_BYTES:] + block
            labels.update(LABEL_IN_TEXT.findall(text))
    return _ranks(sorted(label.decode() for label in labels))


def _ranks(labels: Collection[str]) -> dict[str, int]:
    """TP counts fastest. DP and EP often only divide the TP ranks, so they count only if needed."""
    parts = {label: dict(re.findall(r"([A-Z]P)(\d+)", label)) for label in labels}
    ranks, size = dict.fromkeys(labels, 0), 1
    for axis in ("TP", "PP", "DP", "EP"):
        places = {label: int(parts[label].get(axis, 0)) for label in labels}
        ranks = {label: ranks[label] + size * places[label] for label in labels}
        size *= max(places.values(), default=0) + 1
        if axis != "TP" and len(set(ranks.values())) == len(labels):
            break
    return ranks

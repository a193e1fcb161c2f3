"""The pair of kernels behind a row of a comparison that differs most."""

from collections.abc import Sequence

import numpy as np

from npuscope.analysis.compare.side import Side
from npuscope.analysis.ranks.summary import kernel_labels
from npuscope.model.arrays import NONE, Ints
from npuscope.model.columns import Texts
from npuscope.model.progress import Progress
from npuscope.model.timeline import Slice
from npuscope.store.capture import Capture

_Places = dict[tuple[object, ...], tuple[int, int]]
"""For each place in a step, the duration in ns and the slice id of its median kernel."""


def most_different_pair(
    captures: Sequence[Capture],
    sides: Sequence[Side],
    label: dict[str, str],
    is_slower: bool,
    progress: Progress,
) -> list[Slice | None]:
    """The n-th kernel of a name and shape in a step is paired with the n-th on the other side.

    Where the sides share none, the n-th of the group is. A group on one side gives its longest.
    """
    labels = [
        _labels(capture, side.stand_ins(other), progress)
        for capture, side, other in zip(captures, sides, sides[::-1], strict=True)
    ]
    for alike in (("name", "shape"), ()):
        was, now = (
            _places(capture, own, side.step, label, alike)
            for capture, own, side in zip(captures, labels, sides, strict=True)
        )
        if shared := [place for place in was if place in now]:
            most = max if is_slower else min
            place = most(shared, key=lambda place: now[place][0] - was[place][0])
            return [captures[0].slice(was[place][1]), captures[1].slice(now[place][1])]
    return [
        capture.slice(max(places.values())[1]) if places else None
        for capture, places in zip(captures, (was, now), strict=True)
    ]


def _labels(capture: Capture, stand_ins: dict[str, str], progress: Progress) -> dict[str, Texts]:
    if not len(capture.kernels):
        return {}
    labels = kernel_labels(capture, progress)
    names = Texts.of(stand_ins.get(name, name) for name in labels["name"].values)
    return labels | {"name": names[labels["name"].codes]}


def _places(
    capture: Capture,
    labels: dict[str, Texts],
    step: str | None,
    label: dict[str, str],
    alike: Sequence[str],
) -> _Places:
    if not labels:
        return {}
    rows = np.flatnonzero(labels["step"].codes != NONE)
    for key, text in (label if step is None else label | {"step": step}).items():
        rows = rows[labels[key][rows].where(text.__eq__)]
    kinds = [labels[key].codes[rows] for key in alike]
    nth, _ = _positions([labels["step"].codes[rows], *kinds], rows)
    duration_ns = capture.kernels.numbers("duration_ns", rows)
    position, count = _positions([*kinds, nth], duration_ns)
    median = np.flatnonzero(position == count // 2)
    places = zip(*(labels[key][rows[median]].tolist() for key in alike), nth[median], strict=True)
    ids = capture.kernels.numbers("slice_id", rows[median])
    found = zip(duration_ns[median].tolist(), ids.tolist(), strict=True)
    return dict(zip(places, found, strict=True))


def _positions(keys: Sequence[Ints], values: Ints) -> tuple[Ints, Ints]:
    """Among the rows with the same keys: each row's position by value, and how many there are."""
    group = np.zeros(len(values), np.int64)
    for key in keys:
        group = np.unique(group << 32 | key, return_inverse=True)[1]
    counts = np.bincount(group)
    position = np.argsort(np.lexsort((values, group)))
    return position - (np.cumsum(counts) - counts)[group], counts[group]

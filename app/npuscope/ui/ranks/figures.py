"""What the Ranks page shows, worked out in a job."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from npuscope.analysis.ranks.diagnosis import diagnose
from npuscope.analysis.ranks.late import LateRank, spreads
from npuscope.analysis.ranks.links import traffic_matrix
from npuscope.analysis.ranks.model import RankSummary
from npuscope.analysis.ranks.pairing import Shared, shared_table
from npuscope.analysis.steps.table import PARTS
from npuscope.model.arrays import Floats
from npuscope.model.table import Table
from npuscope.model.text import natural_key


@dataclass(frozen=True, slots=True)
class RankFigures:
    summaries: Sequence[RankSummary]
    steps: list[str]
    parts_ns: Floats  # by part, rank and step
    linked: list[int]  # the ranks of the matrix
    traffic: Floats  # bytes and ns, by source and target
    shared: list[Shared]
    shared_table: Table
    late: list[LateRank]
    spreads: dict[str, float]


def figures_of(summaries: Sequence[RankSummary]) -> RankFigures:
    steps = sorted({name for one in summaries for name in one.step_names()}, key=natural_key)
    places = {name: at for at, name in enumerate(steps)}
    parts_ns = np.full((len(summaries), len(steps), len(PARTS)), np.nan)
    for at, one in enumerate(summaries):
        for row in one.steps:
            parts_ns[at, places[row.step or ""]] = row.parts_ns
    matrix = traffic_matrix(summaries)
    linked = {rank: at for at, rank in enumerate(sorted({end for ends in matrix for end in ends}))}
    traffic = np.full((2, len(linked), len(linked)), np.nan)
    for (source, target), amounts in matrix.items():
        traffic[:, linked[source], linked[target]] = amounts
    found = diagnose(summaries)
    shared = found.pairing.shared
    return RankFigures(
        summaries,
        steps,
        np.moveaxis(parts_ns, 2, 0),
        list(linked),
        traffic,
        shared,
        shared_table(shared),
        found.late,
        spreads(summaries),
    )

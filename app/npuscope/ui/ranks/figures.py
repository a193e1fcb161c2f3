"""What the Ranks page shows, worked out in a job."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from npuscope.analysis.ranks.arrivals import Arrival, Arrivals, arrival_table
from npuscope.analysis.ranks.diagnosis import Diagnosis, diagnose
from npuscope.analysis.ranks.links import traffic_matrix
from npuscope.analysis.ranks.model import RankSummary
from npuscope.analysis.ranks.reading import JobRank, job_ranks, rank_ranges
from npuscope.analysis.steps.table import PARTS
from npuscope.model.arrays import Floats
from npuscope.model.table import Table
from npuscope.model.text import natural_key
from npuscope.model.units import short_duration, short_size
from npuscope.ui.step_titles import step_title
from npuscope.ui.theme import COMMUNICATION, COMPUTING, IDLE, SENDS, SERIES, WAITING
from npuscope.ui.translation import tr
from npuscope.ui.widgets.charts.heat import HeatGrid
from npuscope.ui.widgets.charts.members import Group
from npuscope.ui.widgets.charts.stacked import Bars, BarSeries


@dataclass(frozen=True, slots=True)
class RankFigures:
    found: Diagnosis
    has_verdict: bool  # not while ranks are still being indexed
    ranks: list[JobRank]
    job_bars: Bars
    groups: list[Group]
    steps: list[str]
    parts_ns: Floats  # by part, rank and step
    linked: list[int]  # the ranks of the matrix
    traffic: Floats  # bytes and ns, by source and target
    arrivals: list[Arrival]
    shared_table: Table

    def step_grid(self, part: int) -> HeatGrid:
        """After the parts comes their sum."""
        values = self.parts_ns[part] if part < len(PARTS) else self.parts_ns.sum(axis=0)
        steps = [step_title(name) if name else "" for name in self.steps]
        return HeatGrid([one.key for one in self.found.summaries], steps, values, short_duration)

    def link_grid(self, figure: int) -> HeatGrid:
        """Bandwidth, size or time."""
        size, time_ns = self.traffic
        speed = size / np.where(time_ns > 0, time_ns, np.nan)
        forms = (speed, "{:.3g} GB/s".format), (size, short_size), (time_ns, short_duration)
        place = self.linked.index
        return HeatGrid(
            [tr("From {0}").format(rank) for rank in self.linked],
            [tr("To {0}").format(rank) for rank in self.linked],
            forms[figure][0],
            forms[figure][1],
            has_diagonal=True,
            is_low_dark=figure == 0,
            marked=[(place(one.source), place(one.target)) for one in self.found.slow_links],
            mark_title=tr("Slow link"),
        )


def figures_of(summaries: Sequence[RankSummary], has_verdict: bool) -> RankFigures:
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
    ranks = job_ranks(found)
    arrivals = Arrivals(found).ranked() if has_verdict else []
    if not has_verdict:
        ranks = [replace(one, is_named=False) for one in ranks]
        found = replace(found, slow_links=[])
    return RankFigures(
        found,
        has_verdict,
        ranks,
        _job_bars(ranks),
        _groups(found, ranks),
        steps,
        np.moveaxis(parts_ns, 2, 0),
        list(linked),
        traffic,
        arrivals,
        arrival_table(arrivals),
    )


def _job_bars(ranks: Sequence[JobRank]) -> Bars:
    stacks_ns = np.array([one.stack_ns for one in ranks], np.int64).reshape(-1, 4).T
    computing, exposed, sending, idle = stacks_ns
    series = [
        BarSeries(tr("Computing"), COMPUTING, computing),
        BarSeries(tr("Exposed communication"), COMMUNICATION, exposed),
        BarSeries(tr("Idle"), IDLE, idle),
    ]
    if sending.any():
        series[1:2] = (
            BarSeries(tr("Exposed collectives"), COMMUNICATION, exposed),
            BarSeries(tr("Sends and receives"), SENDS, sending),
        )
    firsts = {one.stage: at for at, one in reversed(list(enumerate(ranks)))}
    return Bars(
        [one.summary.key if one.summary and one.rank is None else one.number for one in ranks],
        series,
        np.array([one.is_named for one in ranks], bool),
        tr("Named as a cause"),
        hint=tr("The rank's mean step. Click to open the rank."),
        absent=[at for at, one in enumerate(ranks) if not one.summary],
        absent_title=tr("Not loaded"),
        sections={
            at: "" if stage is None else tr("Stage {0}").format(stage)
            for stage, at in firsts.items()
            if len(firsts) > 1
        },
    )


def arrival_bars(arrival: Arrival, is_whole: bool) -> Bars:
    shared = arrival.shared
    last = tr("Waiting for the last") if is_whole else tr("Waiting for a loaded rank")
    series = [
        BarSeries(shared.name[:48], COMMUNICATION, np.full(len(shared.on), arrival.least_ns)),
        BarSeries(last, WAITING, np.array(arrival.for_loaded_ns)),
    ]
    if arrival.absent:
        title = tr("Waiting for rank {0} (not loaded)").format(rank_ranges(sorted(arrival.absent)))
        series.append(BarSeries(title, SERIES[3], np.array(arrival.for_absent_ns)))
    durations_ns = np.array([one.duration_ns for one in shared.on.values()])
    is_last = (durations_ns == durations_ns.min()) & (not arrival.is_last_absent)
    title = tr("Last to arrive") if is_whole else tr("Last of those loaded")
    return Bars(list(shared.on), series, is_last, title)


def _groups(found: Diagnosis, ranks: Sequence[JobRank]) -> list[Group]:
    places = {one.rank: at for at, one in enumerate(ranks) if one.count == 1}
    return [
        Group(
            one.name or tr("Unnamed"),
            rank_ranges(one.members),
            [places[rank] for rank in one.members if rank in places],
        )
        for one in found.job.groups
    ]

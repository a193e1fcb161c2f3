"""What a report says first about several ranks: the verdict, and its evidence."""

from collections.abc import Iterator

from npuscope.analysis.ranks.diagnosis import Diagnosis
from npuscope.analysis.ranks.reading import evidence_tables, job_ranks
from npuscope.model.translation import say, translatable
from npuscope.model.units import short_duration
from npuscope.output.html import Html, note, table, tag
from npuscope.report.charts import Bar, bars

_MOST_RANKS = 64
_STACKED = (
    translatable("Computing"),
    translatable("Exposed collectives"),
    translatable("Sends and receives"),
    translatable("Idle"),
)


def job_parts(found: Diagnosis) -> Iterator[Html]:
    yield tag("article", tag("h4", found.loaded), tag("p", found.verdict))
    ranks = job_ranks(found)
    if len(ranks) > _MOST_RANKS:
        yield note(say("{0} of {1:,} ranks, those in the verdict first.", _MOST_RANKS, len(ranks)))
        ranks = sorted(ranks, key=lambda one: (not one.is_named, not one.summary))[:_MOST_RANKS]
    drawn = []
    for one in ranks:
        label = one.summary.key if one.summary else say("Rank {0}", one.number)
        text = short_duration(sum(one.stack_ns)) if one.summary else say("not loaded")
        drawn.append(
            Bar(
                label if one.stage is None else say("Stage {0}: {1}", one.stage, label),
                one.stack_ns,
                text + say(" (in the verdict)") * one.is_named,
            )
        )
    yield tag("h3", say("The mean step of each rank"))
    yield bars(say("The mean step of each rank"), drawn, _STACKED)
    for title, shown in evidence_tables(found).items():
        yield tag("h3", title)
        yield table(shown)

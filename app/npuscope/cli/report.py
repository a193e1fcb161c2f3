"""`npuscope report`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from npuscope.analysis.info import describe
from npuscope.analysis.ranks.diagnosis import Diagnosis, diagnose
from npuscope.cli.efficiency import add_peaks, peaks_of
from npuscope.cli.options import add_language, add_path, choice_of, tell_of_rules
from npuscope.cli.terminal import terminal_progress, warn
from npuscope.model.files import OutputFile
from npuscope.model.progress import Progress
from npuscope.report.captures import write_report
from npuscope.report.page import REPORT
from npuscope.run.model import Run
from npuscope.run.resolve import resolve
from npuscope.run.summaries import summaries_of
from npuscope.store.capture import Capture


def configure(parser: ArgumentParser) -> None:
    add_path(parser, several=True)
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="FILE.html")
    add_language(parser)
    add_peaks(parser)


def run(options: Namespace) -> None:
    peaks = peaks_of(options)
    seen: list[Capture] = []
    with terminal_progress() as progress:
        found = resolve(options.paths, choice_of(options), progress)

        def captures() -> Iterator[Capture]:
            for capture in found.captures(progress):
                seen.append(capture)
                yield capture

        output = OutputFile(options.output, found.files)
        output.check(REPORT)
        # The verdict counts the ranks that have only summaries too, as `npuscope ranks` does.
        ranks = resolve(options.paths, choice_of(options), progress, summaries=True)
        write_report(captures(), output, progress, _job(ranks, progress), options.language, peaks)
    warn(describe(seen)["warnings"])
    tell_of_rules(found)


def _job(run: Run, progress: Progress) -> Diagnosis | None:
    """Captures that repeat a rank, or have none, are not known to be of one job."""
    if len(run.ranks) < 2:
        return None
    summaries, _ = summaries_of(run, progress)
    ranks = {one.rank for one in summaries} - {None}
    return diagnose(summaries) if len(ranks) == len(summaries) else None

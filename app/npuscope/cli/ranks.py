"""Compare the steps of many ranks, and name the late ones."""

import argparse
import sys
from pathlib import Path

from npuscope.cli import output
from npuscope.model.units import decimal
from npuscope.output.csv import write_csv

_TITLES = {"computing_ns": "Computing", "not_overlapped_ns": "Exposed", "free_ns": "Free"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", type=Path, metavar="PATH", help="folder of ranks, or a summary")
    output.add_format_options(parser)


def run(options: argparse.Namespace) -> None:
    from npuscope.analysis.ranks.late import describe_ranks
    from npuscope.run.members import find_cluster
    from npuscope.run.summaries import summaries_of

    with output.terminal_progress() as progress:
        found = describe_ranks(*summaries_of(find_cluster(options.path, progress), progress))
    output.warn(found["warnings"])
    steps = found["steps"]
    if found["synthetic"]:
        output.tell("note", "These ranks are synthetic.")
    if options.json:
        output.print_json(found)
    elif options.csv:
        write_csv(sys.stdout, steps[0] if steps else (), (row.values() for row in steps))
    else:
        rows = [
            [
                row["rank"],
                row["step"],
                *(None if row[key] is None else decimal(row[key]) for key in _TITLES),
                "vendor's figures" * row["vendor"],
            ]
            for row in steps
        ]
        titles = ["Rank", "Step", *(f"{title} (us)" for title in _TITLES.values()), ""]
        output.print_table(titles, ">>>>><", [rows])
        late = [
            [one["name"], decimal(one["lead_ns"]), one["votes"], one["step"], one["collective"]]
            for one in found["evidence"]
        ]
        print("\nLate ranks, worst first:" if late else "\nNo rank is late.")
        if late:
            titles = ["Rank", "Waited less (us)", "Votes", "Step", "Most of all at"]
            output.print_table(titles, "<>>><", [late])

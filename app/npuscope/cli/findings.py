"""`npuscope findings`."""

import sys
from argparse import Namespace

from npuscope.analysis.findings.rules import FINDING_COLUMNS, review, table_of_findings
from npuscope.cli.analysis import configure as configure
from npuscope.cli.options import chosen_capture, print_answer
from npuscope.cli.terminal import tell, terminal_progress
from npuscope.model.table import Record, Table
from npuscope.model.units import short_duration
from npuscope.output.text import write_fields


def run(options: Namespace) -> None:
    with chosen_capture(options) as capture, terminal_progress() as progress:
        found = review(capture, progress)
    findings = table_of_findings(found.findings)
    if not len(capture.kernels):
        tell("note", "There are no kernels.")
    else:
        for check in found.others:
            if check.obstacle:
                tell("note", f"Not checked: {check.title}. {check.obstacle}")
        if not len(findings):
            tell("note", "No check found lost time.")
    print_answer(options, findings, lambda: _print_readable(findings))


def _print_readable(findings: Table) -> None:
    for one in findings.records():
        stake = f"{short_duration(one['at_stake_ns'])} at stake, {one['share']:.1%}"
        print(f"{one['title']}: {stake} of the whole time")
        fields = [("summary", one["summary"])]
        fields += (("evidence", _evidence(place)) for place in one["evidence"])
        fields += ((key, one[key]) for key in ("next_step", "rule"))
        write_fields(sys.stdout, ((f"  {FINDING_COLUMNS[key].title}", at) for key, at in fields))
        print()


def _evidence(place: Record) -> str:
    return " At ".join(filter(None, (place["text"], place["python_line"])))

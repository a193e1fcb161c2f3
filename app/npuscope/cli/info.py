"""`npuscope info`."""

import sys
from argparse import ArgumentParser, Namespace

from npuscope.analysis.info import describe
from npuscope.cli.options import (
    add_formats,
    add_path,
    choice_of,
    print_answer,
    print_table,
    tell_of_rules,
)
from npuscope.cli.terminal import terminal_progress, warn
from npuscope.model.columns import Column, Unit
from npuscope.model.table import Record, Table
from npuscope.model.text import printable
from npuscope.model.units import exact_duration
from npuscope.output.text import write_fields
from npuscope.run.resolve import resolve


def configure(parser: ArgumentParser) -> None:
    add_path(parser, several=True)
    add_formats(parser)


def run(options: Namespace) -> None:
    with terminal_progress() as progress:
        found = resolve(options.paths, choice_of(options), progress, summaries=True)
        summaries = ((one.who, one.files) for one in found.ranks if one.summary)
        info = describe(found.captures(progress), summaries)
    warn(info["warnings"])
    tell_of_rules(found)
    print_answer(options, info["ranks"], lambda: _print_readable(info), info)


def _print_readable(info: Record) -> None:
    counts = info["ranks"].select("rank", "device", "host", "slices", "kernels")
    rows = []
    for rank, cells in zip(info["ranks"].records(), counts.tuples(), strict=True):
        first, *others = rank["files"] + rank["side_files"]
        rows.append([*cells, first + " (synthetic)" * rank["synthetic"]])
        rows.extend([*[""] * len(cells), file] for file in others)
    print_table(Table.of_rows([*counts.columns, Column("file", "Files", Unit.TEXT)], rows))

    kinds = ", ".join(f"{kind} {count:,}" for kind, count in info["flows_by_kind"].items())
    totals = {
        "Slices": f"{info['slices']:,}",
        "Kernels": f"{info['kernels']:,}",
        "Flows": f"{info['flows']:,} ({kinds})" if kinds else "0",
        "Counter samples": f"{info['counter_samples']:,}",
    }
    if info["start_ns"] is not None:
        totals["Start"] = f"{info['start_ns']} ns"
        totals["End"] = f"{info['end_ns']} ns"
        totals["Length"] = exact_duration(info["end_ns"] - info["start_ns"]).replace("µ", "u")
    print()
    write_fields(sys.stdout, totals.items())
    for note in info["notes"]:
        print(f"\nNote: {printable(note)}")

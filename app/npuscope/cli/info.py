"""Say what one or more captures hold."""

import argparse
import sys
from pathlib import Path
from typing import Any

from npuscope.cli import choice, output
from npuscope.model.text import printable
from npuscope.model.units import exact_duration
from npuscope.output.csv import write_csv


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="+", type=Path, metavar="PATH", help="file, folder or archive"
    )
    choice.add_options(parser)
    output.add_format_options(parser)


def run(options: argparse.Namespace) -> None:
    from npuscope.analysis.info import add_summary_ranks, describe
    from npuscope.run.choice import each_capture

    with output.terminal_progress() as progress:
        info = describe(each_capture(options.paths, choice.chosen(options), progress))
        if options.rank is None:
            add_summary_ranks(info, options.paths, progress)
    output.warn(info["warnings"])
    if options.json:
        output.print_json(info)
    elif options.csv:
        lists = ("files", "side_files")
        ranks = [rank | {key: "; ".join(rank[key]) for key in lists} for rank in info["ranks"]]
        write_csv(sys.stdout, ranks[0], (rank.values() for rank in ranks))
    else:
        _print_readable(info)


def _print_readable(info: dict[str, Any]) -> None:
    rows: list[list[object]] = []
    for rank in info["ranks"]:
        first, *others = rank["files"] + rank["side_files"]
        counts = f"{rank['slices']:,}", f"{rank['kernels']:,}"
        label = f"{first} (synthetic)" if rank["synthetic"] else first
        rows.append([rank["rank"], rank["device"], rank["host"], *counts, label])
        rows.extend([*[""] * 5, file] for file in others)
    output.print_table(("Rank", "Device", "Host", "Slices", "Kernels", "Files"), ">><>><", [rows])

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
    for label, text in totals.items():
        print(f"{label:<17}{printable(text)}")
    for note in info["notes"]:
        print(f"\nNote: {printable(note)}")

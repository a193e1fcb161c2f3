"""Describe a GE graph, a profile's launch graph, or one node."""

import argparse
import sys
from pathlib import Path
from typing import Any

from npuscope.cli import choice, output
from npuscope.model.text import printable
from npuscope.output.csv import write_csv


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", type=Path, metavar="PATH", help="graph, dump folder or profile")
    parser.add_argument("--profile", type=Path, metavar="PATH", help="put its times on the nodes")
    parser.add_argument("--node", metavar="NAME", help="describe this node")
    parser.add_argument("--stage", metavar="NAME", help="of a dump folder; default: the final one")
    parser.add_argument("--step", metavar="NAME", help="of the profile; default: all of it")
    choice.add_options(parser)
    output.add_format_options(parser)


def run(options: argparse.Namespace) -> None:
    from npuscope.graph.document import open_document

    with output.terminal_progress() as progress:
        document = open_document(
            options.path,
            progress,
            profile=options.profile,
            stage=options.stage,
            step=options.step,
            choice=choice.chosen(options),
        )
    info = document.info()
    output.warn(info["warnings"])
    if info["synthetic"]:
        output.tell("note", "This graph is synthetic.")
    record = info if options.node is None else document.node_info(options.node)
    if options.json:
        output.print_json(record)
    elif options.csv:
        write_csv(sys.stdout, record, [[_flat(value) for value in record.values()]])
    else:
        for key, value in record.items():
            if key not in ("warnings", "notes", "synthetic") and value not in (None, []):
                print(f"{key.replace('_', ' ').capitalize():<17}{printable(str(_flat(value)))}")
        for note in record.get("notes", ()):
            print(f"\nNote: {printable(note)}")


def _flat(value: Any) -> Any:
    if isinstance(value, dict):
        return ", ".join(f"{key} {item}" for key, item in value.items())
    return "; ".join(str(_flat(item)) for item in value) if isinstance(value, list) else value

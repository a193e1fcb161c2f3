"""`npuscope graph`."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from npuscope.cli.options import add_formats, add_path, choice_of, print_answer
from npuscope.cli.stages import add_stage_options, asks_for_stages, run_stages
from npuscope.cli.terminal import tell, terminal_progress, warn
from npuscope.model.columns import Column, Unit
from npuscope.model.errors import InputError
from npuscope.model.table import Record, Table
from npuscope.model.text import printable
from npuscope.output.text import write_fields
from npuscope.run.documents import open_document


def configure(parser: ArgumentParser) -> None:
    add_path(parser, "graph, dump folder or profile")
    parser.add_argument("--profile", type=Path, metavar="PATH", help="put its times on the nodes")
    asked = parser.add_mutually_exclusive_group()
    asked.add_argument("--node", metavar="NAME", help="describe this node")
    asked.add_argument("--nodes", action="store_true", help="list the nodes, costliest first")
    parser.add_argument("--type", metavar="TYPE", help="with --nodes: only those of this type")
    parser.add_argument("--stage", metavar="NAME", help="of a dump folder; default: the final one")
    parser.add_argument("--step", metavar="NAME", help="of the profile; default: all of it")
    add_stage_options(parser)
    add_formats(parser)


def run(options: Namespace) -> None:
    if asks_for_stages(options):
        run_stages(options)
        return
    if options.type is not None and not options.nodes:
        raise InputError("--type filters the list of nodes. Give --nodes too.")
    chosen = {key: vars(options)[key] for key in ("profile", "stage", "step")}
    with terminal_progress() as progress:
        document = open_document(options.paths[0], choice_of(options), progress, **chosen)
    info = document.info()
    warn(info["warnings"])
    if info["synthetic"]:
        tell("note", "This graph is synthetic.")
    if options.nodes:
        print_answer(options, document.node_table(options.type))
        return
    record = info if options.node is None else document.node_info(options.node)
    row = Table.of_records([Column(key, key, Unit.TEXT) for key in record], [record])
    print_answer(options, row, lambda: _print_readable(record), record)


def _print_readable(record: Record) -> None:
    shown = (key for key in record if key not in ("warnings", "notes", "synthetic", "attributes"))
    for key in shown:
        values = [record[key]]
        if key in ("inputs", "outputs"):  # a line for each edge
            values = [{k: v for k, v in one.items() if v is not None} for one in record[key]]
        write_fields(sys.stdout, ((key.replace("_", " ").capitalize(), one) for one in values))
    if attributes := record.get("attributes"):
        print("\nAttributes")
        for key, value in attributes.items():
            print(printable(f"  {key} = {json.dumps(value, ensure_ascii=False)}"))
    for note in record.get("notes", ()):
        print(f"\nNote: {printable(note)}")

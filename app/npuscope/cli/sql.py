"""Run a read-only SQL query over the slices, kernels and other tables."""

import argparse
import json
import sys
from contextlib import closing
from itertools import chain
from pathlib import Path

from npuscope.cli import choice, output
from npuscope.model.progress import Progress
from npuscope.model.text import printable
from npuscope.output.csv import write_csv


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", type=Path, metavar="PATH", help="file, folder or archive")
    parser.add_argument(
        "query", metavar="QUERY", help='one SELECT; "SELECT * FROM table_column" lists the tables'
    )
    choice.add_options(parser)
    output.add_format_options(parser)


def run(options: argparse.Namespace) -> None:
    from npuscope.analysis.sql.query import Result, prepare
    from npuscope.run.choice import open_rank

    with output.terminal_progress() as progress:
        capture = open_rank(options.path, choice.chosen(options), progress)
    with closing(capture):
        output.tell_caveats(capture)
        with output.terminal_progress() as progress:
            query = prepare(capture, options.query, progress)
    with closing(Result(query)) as result:
        first = result.next_page(Progress())  # most errors come before anything is printed
        pages = chain([first], result.pages(Progress()))
        if options.json:
            separator = "\n"
            sys.stdout.write("[")
            for row in chain.from_iterable(pages):
                sys.stdout.write(separator + json.dumps(dict(zip(query.columns, row, strict=True))))
                separator = ",\n"
            print("\n]")
        elif options.csv:
            write_csv(sys.stdout, query.columns, chain.from_iterable(pages))
        else:
            aligns = "".join(
                ">" if any(isinstance(row[at], int | float) for row in first) else "<"
                for at in range(len(query.columns))
            )
            output.print_table([printable(name) for name in query.columns], aligns, pages)

"""`npuscope sql`."""

from argparse import ArgumentParser, Namespace

from npuscope.analysis.sql.query import prepare
from npuscope.cli.options import add_formats, add_path, chosen_capture, print_answer
from npuscope.cli.terminal import terminal_progress


def configure(parser: ArgumentParser) -> None:
    add_path(parser)
    parser.add_argument(
        "query", metavar="QUERY", help='one SELECT; "SELECT * FROM table_column" lists the tables'
    )
    add_formats(parser)


def run(options: Namespace) -> None:
    with chosen_capture(options) as capture:
        with terminal_progress() as progress:
            query = prepare(capture, options.query, progress)
        print_answer(options, query)

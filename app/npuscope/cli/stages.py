"""What `npuscope graph` prints with `--against`, `--against-stage` or `--stages`."""

import gc
from argparse import ArgumentParser, Namespace
from pathlib import Path

from npuscope.cli.options import print_answer, print_table
from npuscope.cli.terminal import tell, terminal_progress, warn
from npuscope.graph.formats.discover import stages_of
from npuscope.graph.stages import tables
from npuscope.graph.stages.compare import compare
from npuscope.graph.stages.history import census_of, history_text, stage_table
from npuscope.model.errors import InputError
from npuscope.model.text import printable
from npuscope.run.documents import find_stage
from npuscope.run.opened import open_graph


def add_stage_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("what the compiler did")
    group.add_argument("--against", type=Path, metavar="AFTER", help="compare with a later graph")
    group.add_argument(
        "--against-stage", metavar="NAME", help="compare with this stage of AFTER, or else of PATH"
    )
    group.add_argument(
        "--stages", action="store_true", help="count each stage's nodes; with --node, trace it"
    )


def asks_for_stages(options: Namespace) -> bool:
    return options.stages or options.against is not None or options.against_stage is not None


def run_stages(options: Namespace) -> None:
    unused = ["profile", "step", "nodes", "type"]
    unused += ["against", "against_stage"] if options.stages else ["node"]
    if given := next((key for key in unused if vars(options).get(key) not in (None, False)), None):
        own = "--stages" if options.stages else "a comparison"
        raise InputError(f"--{given.replace('_', '-')} does not go with {own}. Leave one out.")
    if options.stages:
        _print_stages(options)
        return
    gc.disable()  # both graphs stay to the end, and to search them for garbage takes seconds
    try:
        _print_comparison(options)
    finally:
        gc.enable()


def _print_comparison(options: Namespace) -> None:
    path = options.paths[0]
    with terminal_progress() as progress:
        before, _ = find_stage(path, options.stage, progress)
        after, _ = find_stage(options.against or path, options.against_stage, progress)
        one, other = (open_graph(source, (), progress).model for source in (before, after))
        found = compare(one, other, progress)
    record = tables.comparison_record(found)
    warn(record["warnings"])
    if before == after:
        tell("note", f"Both sides are {before.path.name}. --stage chooses the earlier one.")
    if record["synthetic"]:
        tell("note", "A graph in this comparison is synthetic.")
    if options.json:
        print_answer(options, tables.type_table(found), whole=record)
        return
    table = tables.difference_table(tables.differences(found))

    def print_readable() -> None:
        types = tables.type_table(found)
        heading = f"{tables.label_of(found.before)} -> {tables.label_of(found.after)}"
        print("\n".join(map(printable, [heading, *tables.summary_lines(found, types)])))
        for part in filter(len, (types, table)):
            print()
            print_table(part)
        if left_out := tables.bookkeeping_text(found):
            print(f"\n{printable(left_out)}")

    print_answer(options, table, print_readable)


def _print_stages(options: Namespace) -> None:
    with terminal_progress() as progress:
        sources = stages_of(*find_stage(options.paths[0], options.stage, progress))
        stages = [census_of(source, progress) for source in sources]
    warn([f"{one.label}: {one.problem}" for one in stages if one.problem])
    if any(one.synthetic for one in stages):
        tell("note", "This graph is synthetic.")
    table = stage_table(stages, options.node)

    def print_readable() -> None:
        print_table(table.select(*(key for key in table.keys if key != "problem")))
        if options.node is not None:
            print(f"\n{printable(history_text(stages, options.node))}")

    print_answer(options, table, print_readable)

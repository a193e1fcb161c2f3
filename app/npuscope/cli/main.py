"""The entry point. A command is a line in `_COMMANDS`, and is imported only when it runs."""

import argparse
import difflib
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from npuscope.cli.rules import add_rules
from npuscope.cli.terminal import is_closed_pipe, set_up_streams, tell
from npuscope.model.errors import Cancelled, NpuscopeError
from npuscope.model.faults import log_fault
from npuscope.model.text import printable

# What each does; then its module, with `configure` and `run`, or else an analysis with no options.
_COMMANDS = {
    "info": ("Say what one or more captures hold.", "cli.info"),
    "findings": ("List the measured causes of lost time, most at stake first.", "cli.findings"),
    "kernels": ("List the kernels in time order, or their statistics by group.", "cli.kernels"),
    "operators": (
        "Sum up device time by framework operator.",
        "analysis.kernels.operators:operator_table",
    ),
    "model": ("Sum up time by phase, module, operator and kernel.", "cli.model"),
    "efficiency": ("Say how far each operator is from the chip's limits.", "cli.efficiency"),
    "steps": ("Say where each step's time went on the device.", "cli.steps"),
    "gaps": ("List the device's idle gaps, longest first, with their causes.", "cli.gaps"),
    "communication": ("List the collectives.", "analysis.communication.table:communication_table"),
    "memory": ("Give each device's memory at its peak, and what held it.", "cli.memory"),
    "report": ("Write one self-contained HTML report, with a section for each rank.", "cli.report"),
    "ranks": ("Compare the steps of many ranks, and name the late ones.", "cli.ranks"),
    "summarize": (
        "Reduce a folder of ranks to one small file that opens like it.",
        "cli.summarize",
    ),
    "compare": ("Compare the kernels of two runs, ranks or steps, per step.", "cli.compare"),
    "graph": ("Describe a GE graph, a profile's launch graph, or one node.", "cli.graph"),
    "sql": ("Run a read-only SQL query over the slices, kernels and other tables.", "cli.sql"),
    "snapshot": ("Save a picture of the window, without a display.", "cli.snapshot"),
    "cache": ("List the indexes in the cache folder, or remove them.", "cli.cache"),
    "launcher": ("Add npuscope to your application menu, or remove it (Linux).", "cli.launcher"),
}
_INTERRUPTED = 130

_EXAMPLES = """\
examples:
  npuscope rank0_ascend_pt                     open a capture in the window
  npuscope --demo                              open a synthetic capture
  npuscope info profiles/ --json               the totals of every rank
  npuscope findings rank0_ascend_pt            what to fix first
  npuscope kernels rank0_ascend_pt --by type   which op types cost most
  npuscope kernels trace_view.json --csv > kernels.csv
  npuscope ranks profiles/                     which rank is late
  npuscope compare before/ after/              did a change help
  npuscope steps profiles/                     where each step's time went
  npuscope gaps rank0_ascend_pt --top 5        why the device was idle
  npuscope report profiles/ -o report.html     one page to share
  npuscope graph dump/ --profile rank0_ascend_pt --node conv1
  npuscope sql rank0_ascend_pt "SELECT name, duration_ns FROM slice LIMIT 5"
  npuscope snapshot rank0_ascend_pt -o timeline.png

`npuscope COMMAND --help` lists the options of a command.
Exit status: 0 done, 1 the input cannot be used, 2 wrong usage."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))  # it may quote a file name


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    try:
        set_up_streams(for_programs="--csv" in words)
        status = _run(words)
        sys.stdout.flush()
    except NpuscopeError as error:
        tell("error", str(error))
        return 1
    except (KeyboardInterrupt, Cancelled):
        return _INTERRUPTED
    except MemoryError:
        tell("error", "There is not enough memory. Close other programs and try again.")
        return 1
    except OSError as error:
        has_enough = is_closed_pipe(error)
        _drop_output()
        if has_enough:
            return 0
        place = error.filename or "The output"
        tell("error", f"{place}: {error.strerror}. Check permissions and free space.")
        return 1
    except Exception as error:
        place = f" The details are in {log}" if (log := log_fault(error)) else ""
        tell("error", f"npuscope met a fault of its own: {error!r}.{place}")
        return 1
    return status


def _run(words: list[str]) -> int:
    try:
        if words and words[0] in _COMMANDS:
            _run_command(words[0], words[1:])
            return 0
        return _run_window(words)
    except SystemExit as stop:  # argparse has printed the help or the usage
        return int(stop.code or 0)


def _run_command(name: str, words: list[str]) -> None:
    about, target = _COMMANDS[name]
    command = import_module(f"npuscope.{'cli.analysis' if ':' in target else target}")
    parser = _Parser(f"npuscope {name}", description=about, allow_abbrev=False)
    parser.set_defaults(parser=parser, analysis=f"npuscope.{target}")
    command.configure(parser)
    options = parser.parse_intermixed_args(words)
    # As an exception, so that drafts are removed.
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        command.run(options)
    finally:
        signal.signal(signal.SIGTERM, before)


def _run_window(words: list[str]) -> int:
    commands = "".join(f"  {name:<15}{about}\n" for name, (about, _) in _COMMANDS.items())
    parser = _Parser(
        "npuscope",
        usage="npuscope [PATH ... | --demo] [--rules FILE] | COMMAND ...",
        description="View Huawei Ascend NPU profiles. Without a command, opens the window.",
        epilog=f"commands:\n{commands}\n{_EXAMPLES}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="file or folder")
    parser.add_argument("--demo", action="store_true", help="open a synthetic capture")
    add_rules(parser)
    parser.add_argument("--version", action="store_true", help="print the version")
    meant = difflib.get_close_matches(words[0], _COMMANDS, 1, 0.75) if words else []
    if meant and not os.path.lexists(words[0]):
        parser.error(f"{words[0]} is neither a command nor a file; did you mean {meant[0]}?")
    options = parser.parse_intermixed_args(words)
    if options.version:
        from importlib.metadata import version

        print(f"npuscope {version('npuscope')}")
        return 0
    if options.paths and options.demo:
        parser.error("give either a PATH or --demo")
    from npuscope.cli.window import show_window

    return show_window(options.paths, options.demo, options.rules)


def _drop_output() -> None:
    """Python flushes stdout again as it exits, and would report the same failure."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

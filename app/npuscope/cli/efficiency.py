"""`npuscope efficiency`."""

from argparse import ArgumentParser, Namespace

from npuscope.analysis.efficiency.measure import efficiency
from npuscope.analysis.efficiency.peaks import user_peaks
from npuscope.analysis.efficiency.table import (
    efficiency_table,
    for_reading,
    peaks_text,
    utilisation_text,
)
from npuscope.analysis.steps.scope import checked_step
from npuscope.cli.options import add_formats, add_path, chosen_capture, print_answer, print_table
from npuscope.cli.terminal import tell, terminal_progress
from npuscope.model.work import Precision, UserPeaks


def configure(parser: ArgumentParser) -> None:
    add_path(parser)
    parser.add_argument("--step", metavar="NAME", help="default: the whole capture")
    add_peaks(parser)
    add_formats(parser)


def add_peaks(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--peak-tflops",
        action="append",
        default=[],
        metavar="[TYPE=]N",
        help=f"the chip's dense peak for one of {', '.join(Precision)}; fp16 if none is named",
    )
    parser.add_argument("--peak-gb-per-s", type=float, metavar="N", help="the memory's bandwidth")


def peaks_of(options: Namespace) -> UserPeaks:
    given = (one.lower().rpartition("=") for one in options.peak_tflops)
    try:
        tflops = {name or Precision.FP16.value: float(value) for name, _, value in given}
    except ValueError:
        options.parser.error("give --peak-tflops a number, such as 300 or fp32=75")
    try:
        return user_peaks(tflops, options.peak_gb_per_s)
    except ValueError as error:
        raise options.parser.error(str(error)) from None


def run(options: Namespace) -> None:
    peaks = peaks_of(options)
    with chosen_capture(options) as capture, terminal_progress() as progress:
        found = efficiency(capture, progress, checked_step(capture, options.step), peaks)
    tell("note", utilisation_text(found))
    tell("note", peaks_text(found))
    table = efficiency_table(found)
    print_answer(options, table, lambda: print_table(for_reading(table)))

"""The efficiency as a table, and in words."""

from npuscope.analysis.efficiency.measure import Efficiency
from npuscope.analysis.efficiency.operators import Operator
from npuscope.model.columns import Column, Unit
from npuscope.model.table import Table
from npuscope.model.text import short_name
from npuscope.model.translation import say
from npuscope.model.units import short_duration

_NOTABLE_SHARE = 0.05
VERDICT = Column(
    "verdict",
    "Verdict",
    Unit.TEXT,
    "Near a limit means 60% of it or more. A pipe is busy from 70% of the time, and a short call "
    "takes under 10 µs.",
    {
        "near_peak": "Near the compute peak",
        "near_bandwidth": "Near the memory's limit",
        "above_peak": "Above the peak: check it",
        "cached": "Faster than memory: cached",
        "short": "Too short to fill the chip",
        "busy_cube": "Busy with cube work",
        "busy_vector": "Busy with vector work",
        "busy_scalar": "Busy with scalar work",
        "busy_transfer": "Busy moving data",
        "no_busy_pipe": "No pipe is kept busy",
        "uncertain": "The count is too uncertain",
        "below_both": "Below both limits",
        "below_peak": "Below the compute peak",
        "below_bandwidth": "Below the memory's limit",
        "no_peak": "Its limit is unknown",
        "no_formula": "No formula",
        "no_shapes": "No shapes recorded",
        "odd_shapes": "Shapes do not fit the formula",
    },
)
BASIS = Column(
    "basis",
    "Note",
    Unit.TEXT,
    "What the figures rest on besides the shapes. Halved: the cube was not busy long enough for "
    "the whole count, so the attention is causal.",
    {
        "halved": "Halved: causal",
        "maybe_causal": "Guess: half if causal",
        "padded": "Guess: includes padding",
        "upper_bound": "Guess: at most",
        "assumed_type": "Guess: FP32 mode assumed",
        "assumed_peak": "Guess: peak assumed",
    },
)
COLUMNS = (
    Column("operator", "Operator", Unit.TEXT),
    Column("input_shapes", "Input shapes", Unit.TEXT),
    Column("calls", "Calls", Unit.COUNT, "On a GPU, one call can launch several kernels."),
    Column("total_ns", "Total", Unit.DURATION),
    Column("flops_per_call", "FLOPs per call", Unit.COUNT, "A multiply-add counts 2."),
    Column("bytes_per_call", "Bytes per call", Unit.BYTES, "Each input and output, once."),
    Column("tflops", "TFLOP/s", Unit.REAL, decimals=1),
    Column("gb_per_s", "GB/s", Unit.REAL, "Cache hits can take it past the bandwidth.", decimals=0),
    Column("peak_share", "Of peak", Unit.SHARE, "Of the compute peak for its data type."),
    Column(
        "bound",
        "Bound",
        Unit.TEXT,
        "Which limit it would meet first, by its FLOPs per byte.",
        {"compute": "Compute", "memory": "Memory"},
    ),
    VERDICT,
    BASIS,
    Column("is_guess", "Guess", Unit.FLAG),
    Column("least_tflops", "Least TFLOP/s", Unit.REAL, "If the attention is causal.", decimals=1),
    Column("bandwidth_share", "Of bandwidth", Unit.SHARE),
    Column("data_type", "Data type", Unit.TEXT),
    Column("peak_tflops", "Peak TFLOP/s", Unit.REAL, decimals=1),
    Column("peak_source", "Source of the peak", Unit.TEXT),
    Column(
        "busiest_pipe",
        "Busiest pipe",
        Unit.TEXT,
        labels={"cube": "Cube", "vector": "Vector", "scalar": "Scalar", "transfer": "Transfer"},
    ),
    Column("pipe_ratio", "Pipe ratio", Unit.SHARE),
)
_FIGURES = (
    "total_ns",
    "tflops",
    "peak_share",
    "gb_per_s",
    "bandwidth_share",
    "verdict",
    "basis",
    "calls",
)
READ_COLUMNS = [one for one in COLUMNS if one.key in _FIGURES and one.definition]
"""Those that a reader is shown, and that need explaining."""


def efficiency_table(found: Efficiency) -> Table:
    return Table.of_rows(COLUMNS, map(_row, found.operators))


def for_reading(table: Table) -> Table:
    """Fewer columns, and the short names of kernels that have no operator."""
    names = [name and short_name(name) for name in table.values("operator")]
    spared = [key for key in ("basis", "bandwidth_share") if not any(table.values(key))]
    figures = table.select(*(key for key in _FIGURES if key not in spared), "input_shapes")
    return Table.of((COLUMNS[0], names), *((one, table.values(one.key)) for one in figures.columns))


def _row(one: Operator) -> tuple[object, ...]:
    count, pipe = one.count, one.busiest_pipe
    return (
        one.signature.operator or None,
        one.signature.input_shapes or None,
        one.calls,
        one.total_ns,
        count.flops,
        count.size_bytes,
        one.tflops,
        one.gb_per_s,
        one.peak_share,
        one.bound,
        one.verdict,
        one.basis and one.basis.value,
        one.is_guess,
        one.tflops * one.least_share if one.tflops and one.least_share < 1 else None,
        one.bandwidth_share,
        count.precision and count.precision.value,
        one.peak and one.peak.value,
        one.peak and one.peak.source,
        pipe,
        one.pipes[pipe] if pipe else None,
    )


def utilisation_text(found: Efficiency) -> str:
    counted = [one for one in found.operators if one.tflops]
    if not found.operators:
        return say("No compute kernels ran.")
    if not counted or not found.wall_ns:
        if any(one.signature.input_shapes for one in found.operators):
            return say("No operator here has a FLOP formula that fits its shapes.")
        return say(
            "FLOPs need shapes, and these kernels have none. Record with record_shapes=True, and "
            "on Ascend at Level1 or above."
        )
    counted_ns = sum(one.total_ns for one in counted)
    share = counted_ns / sum(one.total_ns for one in found.operators)
    wall = short_duration(found.wall_ns)
    rated = [one for one in counted if one.peak_share]
    if 2 * sum(one.total_ns for one in rated) < counted_ns:
        tflops = sum((one.tflops or 0) * one.total_ns for one in counted) / found.wall_ns
        first = say("Counted work averages {0:,.1f} TFLOP/s over {1}.", tflops, wall)
    else:
        parts = [(one.peak_share or 0) * one.total_ns / found.wall_ns for one in rated]
        least = sum(part * one.least_share for part, one in zip(parts, rated, strict=True))
        figure = "–".join(dict.fromkeys(f"{one:.1%}" for one in (least, sum(parts))))
        first = say("Utilisation: {0} of the compute peak over {1}.", figure, wall)
    words = [first, say("{0:.0%} of compute time has a FLOP formula.", share)]
    if sum(one.total_ns for one in counted if one.is_guess) > _NOTABLE_SHARE * counted_ns:
        words.append(say("Partly a guess."))
    if found.earlier_ns:
        earlier = short_duration(found.earlier_ns)
        words.append(
            say("Left out: {0} that was probably work from before the recording.", earlier)
        )
    return " ".join(words)


def peaks_text(found: Efficiency) -> str:
    return found.peaks.text(found.precisions)

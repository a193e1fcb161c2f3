"""Runs every check, and holds each to its threshold."""

from collections.abc import Callable
from dataclasses import asdict, dataclass

from npuscope.analysis.findings import (
    communication_checks,
    efficiency_check,
    gap_checks,
    kernel_checks,
)
from npuscope.analysis.findings.finding import Check, Finding, Kind, Phrase, Review
from npuscope.analysis.findings.work import CannotCheck, Measure, Work
from npuscope.model.columns import Column, Unit
from npuscope.model.progress import Progress
from npuscope.model.scope import Scope
from npuscope.model.table import Table
from npuscope.model.translation import translatable
from npuscope.store.capture import Capture

_NO_KERNELS = translatable("The capture has no kernels that took time.")
_EMPTY_STEP = translatable("This step has no kernels that took time.")
_COLUMNS = (
    Column("kind", "Kind", Unit.TEXT),
    Column("title", "Check", Unit.TEXT),
    Column(
        "at_stake_ns",
        "At stake",
        Unit.DURATION,
        "The most that removing the cause could save. Overlapped time does not count.",
    ),
    Column(
        "share",
        "Share",
        Unit.SHARE,
        "Of the steps' time: from the start of the first step to the end of the last.",
    ),
    Column("summary", "Measured", Unit.TEXT),
    Column("evidence", "Evidence", Unit.LIST),
    Column("next_step", "Next step", Unit.TEXT),
    Column("rule", "Rule", Unit.TEXT),
)
FINDING_COLUMNS = {column.key: column for column in _COLUMNS}


@dataclass(frozen=True, slots=True)
class _Rule:
    kind: Kind
    measure: Callable[[Work], Measure]
    least_share: float  # `text` states it too
    title: str
    text: str
    on_npu: bool = True
    on_gpu: bool = True


_RULES = (
    _Rule(
        Kind.HOST_BOUND,
        gap_checks.host_bound,
        0.10,
        translatable("The device waits for the host"),
        translatable(
            "Gaps in which the next kernel was launched late, or was still in the task queue. "
            "Reported from 10% of the steps' time."
        ),
    ),
    _Rule(
        Kind.PEER_WAIT,
        communication_checks.waiting,
        0.05,
        translatable("Waiting for other ranks"),
        translatable(
            "Time in which collectives waited for a peer while nothing computed. "
            "Reported from 5% of the steps' time."
        ),
    ),
    _Rule(
        Kind.P2P,
        communication_checks.sends_and_receives,
        0.05,
        translatable("Exposed sends and receives"),
        translatable(
            "Time in sends and receives while nothing computed, less their known transfers. "
            "Reported from 5% of the steps' time."
        ),
    ),
    _Rule(
        Kind.TRANSFER,
        communication_checks.transfers,
        0.05,
        translatable("Exposed transfers"),
        translatable(
            "Time in which collectives moved data while nothing computed. "
            "Reported from 5% of the steps' time."
        ),
    ),
    _Rule(
        Kind.SMALL_COLLECTIVES,
        communication_checks.small_collectives,
        0.05,
        translatable("Many small collectives"),
        translatable(
            "Up to 100 µs of exposed time for each collective under 1 MiB, from 10 a step. "
            "Reported from 5% of the steps' time."
        ),
    ),
    _Rule(
        Kind.COMMUNICATION,
        communication_checks.unexplained,
        0.10,
        translatable("Exposed communication"),
        translatable(
            "Time in collectives while nothing computed, whose cause is not known. "
            "Reported from 10% of the steps' time."
        ),
    ),
    _Rule(
        Kind.AI_CPU,
        kernel_checks.ai_cpu,
        0.02,
        translatable("Kernels on the AI CPU"),
        translatable(
            "Time in AI CPU kernels while nothing else ran. Reported from 2% of the steps' time."
        ),
        on_gpu=False,
    ),
    _Rule(
        Kind.CONVERSION,
        kernel_checks.conversions,
        0.03,
        translatable("Cast and TransData overhead"),
        translatable(
            "Time in Cast and TransData kernels while nothing else ran. "
            "Reported from 3% of the steps' time."
        ),
        on_gpu=False,
    ),
    _Rule(
        Kind.CONVERSION,
        kernel_checks.conversions,
        0.03,
        translatable("Type and layout conversions"),
        translatable(
            "Time in PyTorch's copy kernels and cuDNN's layout kernels while nothing else ran. "
            "Reported from 3% of the steps' time."
        ),
        on_npu=False,
    ),
    _Rule(
        Kind.SYNCHRONISATION,
        gap_checks.synchronisation,
        0.05,
        translatable("Synchronisation"),
        translatable("Gaps that follow a synchronisation. Reported from 5% of the steps' time."),
    ),
    _Rule(
        Kind.DATA_LOADING,
        gap_checks.data_loading,
        0.05,
        translatable("Data loading"),
        translatable("Gaps spent in the DataLoader. Reported from 5% of the steps' time."),
    ),
    _Rule(
        Kind.COMPILATION,
        gap_checks.compilation,
        0.05,
        translatable("Compilation"),
        translatable(
            "Gaps spent compiling or loading kernels. Reported from 5% of the steps' time."
        ),
    ),
    _Rule(
        Kind.GC,
        gap_checks.python_gc,
        0.05,
        translatable("Python GC"),
        translatable("Gaps spent collecting garbage. Reported from 5% of the steps' time."),
    ),
    _Rule(
        Kind.COPY,
        gap_checks.copies,
        0.05,
        translatable("Copies"),
        translatable("Gaps spent copying. Reported from 5% of the steps' time."),
    ),
    _Rule(
        Kind.DEVICE_WAIT,
        gap_checks.device_waits,
        0.15,
        translatable("Launched kernels wait on the device"),
        translatable(
            "Gaps in which the next kernel had been launched. Reported from 15% of the steps' time."
        ),
    ),
    _Rule(
        Kind.UNEXPLAINED,
        gap_checks.unexplained,
        0.15,
        translatable("Idle time of unknown cause"),
        translatable("Gaps whose cause was not recorded. Reported from 15% of the steps' time."),
    ),
    _Rule(
        Kind.FREQUENCY,
        kernel_checks.frequency_drops,
        0.01,
        translatable("Frequency drops"),
        translatable(
            "The most that the highest recorded clock would have saved, where kernels ran at "
            "least 5% below it and no collective ran. Reported from 1% of the steps' time."
        ),
    ),
    _Rule(
        Kind.BELOW_PEAK,
        efficiency_check.far_below_peak,
        0.05,
        translatable("Operators far below the chip's limit"),
        translatable(
            "What matrix products, convolutions and attention under 40% of their roofline would "
            "save at 60%, while nothing else ran. Guesses and calls under 10 µs are left out. "
            "Reported from 5% of the steps' time."
        ),
    ),
)


def finding_table(capture: Capture, progress: Progress) -> Table:
    """Measured causes of lost time, most at stake first. A healthy capture has none."""
    return table_of_findings(review(capture, progress).findings)


def table_of_findings(findings: list[Finding]) -> Table:
    records = [
        {column.key: getattr(one, column.key) for column in _COLUMNS}
        | {"kind": one.kind.value, "title": str(one.title), "summary": str(one.summary)}
        | {
            "evidence": [
                asdict(place) | {"text": str(place.text), "slice_ids": list(place.slice_ids)}
                for place in one.evidence
            ]
        }
        for one in findings
    ]
    return Table.of_records(_COLUMNS, records)


def review(capture: Capture, progress: Progress, step: Scope = None) -> Review:
    """The findings of a step or of them all, and what came of the other checks."""
    rules = [rule for rule in _RULES if (rule.on_gpu if capture.is_gpu else rule.on_npu)]
    work = Work(capture, progress, step) if len(capture.kernels) else None
    if work is None or not work.steps_ns:
        obstacle = _NO_KERNELS if work is None or step is None else _EMPTY_STEP
        return Review([], [Check(r.kind, r.title, r.text, None, obstacle) for r in rules], 0)
    results = [_apply(rule, work) for rule in rules]
    findings = [one for one in results if isinstance(one, Finding)]
    findings.sort(key=lambda one: -one.at_stake_ns)
    return Review(findings, [one for one in results if isinstance(one, Check)], work.steps_ns)


def _apply(rule: _Rule, work: Work) -> Finding | Check:
    try:
        measure = rule.measure(work)
    except CannotCheck as obstacle:
        return Check(rule.kind, rule.title, rule.text, None, str(obstacle))
    share = measure.at_stake_ns / work.steps_ns
    if share < rule.least_share:
        return Check(rule.kind, rule.title, rule.text, share)
    return Finding(
        rule.kind,
        measure.title or Phrase(rule.title),
        measure.at_stake_ns,
        share,
        measure.summary,
        measure.evidence(),
        measure.next_step,
        rule.text,
    )

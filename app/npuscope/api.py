"""The Python API. It gives the same records as the commands print with `--json`."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Self

from npuscope.analysis.allocations import group_table
from npuscope.analysis.communication.table import communication_table
from npuscope.analysis.compare import changes
from npuscope.analysis.efficiency.measure import efficiency
from npuscope.analysis.efficiency.peaks import user_peaks
from npuscope.analysis.efficiency.table import efficiency_table
from npuscope.analysis.findings.rules import finding_table
from npuscope.analysis.idle.table import gap_table
from npuscope.analysis.info import describe
from npuscope.analysis.kernels.operators import operator_table
from npuscope.analysis.kernels.query import kernel_table
from npuscope.analysis.memory import memory_table
from npuscope.analysis.parts.tables import model_table
from npuscope.analysis.ranks.diagnosis import describe_ranks, diagnose
from npuscope.analysis.ranks.reading import lacks
from npuscope.analysis.sql.query import prepare
from npuscope.analysis.steps.breakdown import StepMode
from npuscope.analysis.steps.scope import checked_step
from npuscope.analysis.steps.table import step_table
from npuscope.graph.document import GraphDocument as GraphDocument
from npuscope.graph.model import Edge as Edge
from npuscope.graph.model import Graph as Graph
from npuscope.graph.model import Node as Node
from npuscope.model.files import OutputFile
from npuscope.model.progress import Progress
from npuscope.model.table import Record, plain
from npuscope.report.captures import write_report
from npuscope.run.choice import Choice
from npuscope.run.documents import open_document
from npuscope.run.model import Run
from npuscope.run.resolve import resolve
from npuscope.run.sides import sides_of
from npuscope.run.summaries import summaries_of
from npuscope.store.capture import Capture

_AnyPath = str | os.PathLike[str]
_KEYWORD = "{}=N"


class Profile:
    """One rank of one run. Get one from `npuscope.open`, and close it or use `with`."""

    def __init__(self, capture: Capture) -> None:
        self._open_capture: Capture | None = capture

    def info(self) -> Record:
        """The totals, warnings and notes of this rank."""
        return plain(describe([self._capture]))

    def kernels(self, *, by: str | None = None, kind: str | None = None) -> list[Record]:
        """The kernels in time order, or their groups.

        `by` is "type", "name", "shape", "core" or "module"; `kind` is "compute" or "communication".
        """
        return kernel_table(self._capture, Progress(), by, kind).records()

    def findings(self) -> list[Record]:
        """Measured causes of lost time, most at stake first. A healthy capture has none."""
        return finding_table(self._capture, Progress()).records()

    def steps(self, *, whole: bool = False, inferred: bool = False) -> list[Record]:
        """Where each step's time went."""
        mode = StepMode.chosen(whole=whole, inferred=inferred)
        return step_table(self._capture, Progress(), mode).records()

    def gaps(self, *, top: int | None = None, edges: bool = False) -> list[Record]:
        """The device's idle gaps, longest first.

        `edges` adds the steps' idle time before the first kernel and after the last.
        """
        if top is not None and top < 1:
            raise ValueError(f"top must be at least 1, not {top}.")
        return gap_table(self._capture, Progress(), top, edges=edges).records()

    def operators(self) -> list[Record]:
        """Device time by the framework operator that asked for it, largest first."""
        return operator_table(self._capture, Progress()).records()

    def model(self, *, by: str | None = None, step: str | None = None) -> list[Record]:
        """The rows of the model tree; or its sums by "class", "phase" or "layer"."""
        chosen = checked_step(self._capture, step)
        return model_table(self._capture, Progress(), by, chosen).records()

    def efficiency(
        self,
        *,
        step: str | None = None,
        peak_tflops: float | Mapping[str, float] | None = None,
        peak_gb_per_s: float | None = None,
    ) -> list[Record]:
        """FLOPs, bytes and rates by operator and shapes. What is unknown is None.

        `peak_tflops` is the 16-bit peak, or the peaks by "fp16", "tf32", "fp32" and "int8".
        """
        chosen, peaks = checked_step(self._capture, step), user_peaks(peak_tflops, peak_gb_per_s)
        return efficiency_table(efficiency(self._capture, Progress(), chosen, peaks)).records()

    def communication(self) -> list[Record]:
        """Each collective, with its exposed time, size and links. What is unknown is None."""
        return communication_table(self._capture, Progress()).records()

    def memory(self, *, at_ns: int | None = None, by: str | None = None) -> list[Record]:
        """For each device, the totals and the live allocations at its peak, or at a given time.

        With `by`, it gives the groups of those allocations, largest first: by "operator", "stack",
        "module" or "phase".
        """
        if by is not None:
            return group_table(self._capture, Progress(), by, at_ns).records()
        return memory_table(self._capture, Progress(), at_ns).records()

    def report(
        self,
        path: _AnyPath,
        language: str = "en",
        *,
        peak_tflops: float | Mapping[str, float] | None = None,
        peak_gb_per_s: float | None = None,
    ) -> None:
        """Write what `npuscope report` writes for this rank. The name must end in .html.

        `language` is "en" or "zh_CN". The peaks are as for `efficiency`.
        """
        peaks = user_peaks(peak_tflops, peak_gb_per_s)
        output = OutputFile(Path(path), self._capture.source.all_files)
        write_report([self._capture], output, Progress(), language=language, peaks=peaks)

    def sql(self, query: str) -> list[Record]:
        """The rows of one SELECT. Raises `QueryError` for a wrong or refused query."""
        pages = prepare(self._capture, query, Progress()).pages(Progress())
        return [record for page in pages for record in page.records()]

    def close(self) -> None:
        capture, self._open_capture = self._open_capture, None
        if capture is not None:
            capture.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        capture = self._open_capture
        return f"<npuscope.Profile {repr(str(capture.source.shown_path)) if capture else 'closed'}>"

    @property
    def _capture(self) -> Capture:
        if self._open_capture is None:
            raise ValueError("The profile is closed.")
        return self._open_capture


def open(
    path: _AnyPath,
    *,
    rank: int | None = None,
    run: int | None = None,
    source: str | None = None,
    export: int | None = None,
    rules: _AnyPath | None = None,
) -> Profile:
    """Open a profile file, folder or archive. One of several ranks needs `rank`.

    `source` is "database" or "text". `run` and `export` count from 1, the newest. `rules` is a
    file of rules for the roles of kernels.

    Raises `InputError` if it cannot be used, and `CacheError` if its index cannot be written.
    """
    choice = Choice(rank, run, source, export, _KEYWORD, _files(rules))
    return Profile(resolve([Path(path)], choice, Progress()).open(Progress()))


def ranks(
    path: _AnyPath,
    *,
    run: int | None = None,
    source: str | None = None,
    export: int | None = None,
    rules: _AnyPath | None = None,
) -> Record:
    """The verdict on a job, and its steps, for a folder of ranks or a summary file."""
    choice = Choice(None, run, source, export, _KEYWORD, _files(rules))
    found = resolve([Path(path)], choice, Progress(), summaries=True)
    summaries, warnings = summaries_of(found, Progress())
    warnings += map(str, lacks(summaries))
    return plain(describe_ranks(diagnose(summaries), warnings))


def compare(
    before: _AnyPath,
    after: _AnyPath,
    *,
    by: str | None = None,
    before_rank: int | None = None,
    before_run: int | None = None,
    before_step: str | None = None,
    after_rank: int | None = None,
    after_run: int | None = None,
    after_step: str | None = None,
    source: str | None = None,
    export: int | None = None,
    rules: _AnyPath | None = None,
) -> list[Record]:
    """What changed between two runs, ranks or steps. Without a step, a side is the mean of all.

    `by` is "wall" for wall time, "host" for host time by operator, or what groups the kernels:
    "type", "name", "shape", "operator", "module" or "phase". Folders of ranks give the lowest rank
    that both have.
    """

    def found(name: str, path: _AnyPath, rank: int | None, run: int | None) -> Run:
        choice = Choice(rank, run, source, export, f"{name}_{_KEYWORD}", _files(rules))
        return resolve([Path(path)], choice, Progress(), summaries=True)

    runs = [
        found("before", before, before_rank, before_run),
        found("after", after, after_rank, after_run),
    ]
    steps = [None if step is None else str(step) for step in (before_step, after_step)]
    one, other = sides_of(runs, steps, Progress())
    return changes.compare(one, other, by or changes.usual_label(one, other)).records()


def open_graph(
    path: _AnyPath,
    *,
    profile: _AnyPath | None = None,
    stage: str | None = None,
    step: str | None = None,
    rank: int | None = None,
    run: int | None = None,
    source: str | None = None,
    export: int | None = None,
    rules: _AnyPath | None = None,
) -> GraphDocument:
    """Open a GE graph or dump folder, or the launch graph of a profile that has no graph.

    With `profile`, the nodes carry its times. Raises `InputError` if either cannot be used.
    """
    choice = Choice(rank, run, source, export, _KEYWORD, _files(rules))
    timed_by = None if profile is None else Path(profile)
    return open_document(Path(path), choice, Progress(), profile=timed_by, stage=stage, step=step)


def _files(path: _AnyPath | None) -> list[Path]:
    return [] if path is None else [Path(path)]

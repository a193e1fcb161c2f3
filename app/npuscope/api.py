"""The Python API. Workers import this module too, so numpy and the store load on first use."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

if TYPE_CHECKING:
    from npuscope.graph.document import GraphDocument
    from npuscope.store.capture import Capture


class Profile:
    """One rank of one run. Get one from `npuscope.open`, and close it or use `with`."""

    def __init__(self, capture: "Capture") -> None:
        self._capture: Capture | None = capture

    def info(self) -> dict[str, Any]:
        """What `npuscope info --json` prints for this rank."""
        from npuscope.analysis.info import describe

        return describe([self._opened()])

    def kernels(self, *, by: str | None = None, kind: str | None = None) -> list[dict[str, Any]]:
        """What `npuscope kernels --json` prints: kernels in time order, or their groups.

        `by` is "type", "name", "shape" or "core"; `kind` is "compute" or "communication".
        """
        from npuscope.analysis.kernels.query import kernel_sheet

        sheet = kernel_sheet(self._opened().kernels, by, kind)
        return [record for chunk in sheet.records() for record in chunk]

    def findings(self) -> list[dict[str, Any]]:
        """Measured causes of lost time, most at stake first. A healthy capture has none."""
        from npuscope.analysis.findings import find
        from npuscope.model.progress import Progress

        return [one.record() for one in find(self._opened(), Progress())]

    def steps(self, *, whole: bool = False, inferred: bool = False) -> list[dict[str, Any]]:
        """What `npuscope steps --json` prints for this rank: where each step's time went."""
        from npuscope.analysis.steps.breakdown import StepMode, step_records
        from npuscope.model.progress import Progress

        mode = StepMode.chosen(whole=whole, inferred=inferred)
        return step_records(self._opened(), Progress(), mode)

    def gaps(self, *, top: int | None = None) -> list[dict[str, Any]]:
        """What `npuscope gaps --json` prints: the device's idle gaps, longest first."""
        from npuscope.analysis.idle import gap_records
        from npuscope.model.progress import Progress

        return list(gap_records(self._opened(), Progress(), top))

    def operators(self) -> list[dict[str, Any]]:
        """Device time by the host operator that asked for it, largest first."""
        from npuscope.analysis.kernels.operators import operator_records
        from npuscope.model.progress import Progress

        return operator_records(self._opened(), Progress())

    def communication(self) -> list[dict[str, Any]]:
        """Each collective, with its exposed time, size and links. What is unknown is None."""
        from npuscope.analysis.communication.transfers import records
        from npuscope.model.progress import Progress

        return records(self._opened(), Progress())

    def memory(self, *, at_ns: int | None = None) -> list[dict[str, Any]]:
        """For each device, the totals and the live allocations at its peak, or at a given time."""
        from npuscope.analysis.memory import memory_records

        return memory_records(self._opened(), at_ns)

    def report(self, path: str | os.PathLike[str]) -> None:
        """Write what `npuscope report` writes for this rank. The name must end in .html."""
        from npuscope.model.progress import Progress
        from npuscope.report import write_report

        write_report([self._opened()], Path(path), Progress())

    def sql(self, query: str) -> list[dict[str, Any]]:
        """What `npuscope sql --json` prints. Raises `QueryError` for a wrong or refused query."""
        from npuscope.analysis.sql.query import records
        from npuscope.model.progress import Progress

        return records(self._opened(), query, Progress())

    def close(self) -> None:
        capture, self._capture = self._capture, None
        if capture is not None:
            capture.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        state = "closed" if self._capture is None else repr(str(self._capture.source.shown_path))
        return f"<npuscope.Profile {state}>"

    def _opened(self) -> "Capture":
        if self._capture is None:
            raise ValueError("The profile is closed.")
        return self._capture


def open(
    path: str | os.PathLike[str],
    *,
    rank: int | None = None,
    run: int | None = None,
    source: str | None = None,
    export: int | None = None,
) -> Profile:
    """Open a profile file, folder or archive. One of several ranks needs `rank`.

    `source` is "database" or "text". `run` and `export` count from 1, the newest.

    Raises `InputError` if it cannot be used, and `CacheError` if its index cannot be written.
    """
    from npuscope.run.choice import Choice, open_rank

    return Profile(open_rank(Path(path), Choice(rank, run, source, export, "{}=N")))


def ranks(path: str | os.PathLike[str]) -> dict[str, Any]:
    """What `npuscope ranks --json` prints, for a folder of ranks or a summary file."""
    from npuscope.analysis.ranks.late import describe_ranks
    from npuscope.model.progress import Progress
    from npuscope.run.members import find_cluster
    from npuscope.run.summaries import summaries_of

    return describe_ranks(*summaries_of(find_cluster(Path(path), Progress()), Progress()))


def compare(
    before: str | os.PathLike[str], after: str | os.PathLike[str], *, by: str | None = None
) -> list[dict[str, Any]]:
    """What `npuscope compare --json` prints. Each path holds one rank."""
    from npuscope.analysis import compare as comparing
    from npuscope.model.progress import Progress

    one, other = (comparing.side_at(Path(path), None, None, Progress()) for path in (before, after))
    return comparing.compare(one, other, by or comparing.usual_label(one, other))


def open_graph(
    path: str | os.PathLike[str],
    *,
    profile: str | os.PathLike[str] | None = None,
    stage: str | None = None,
    step: str | None = None,
    rank: int | None = None,
    run: int | None = None,
    source: str | None = None,
    export: int | None = None,
) -> "GraphDocument":
    """Open a GE graph or dump folder, or the launch graph of a profile that has no graph.

    With `profile`, the nodes carry its times. Raises `InputError` if either cannot be used.
    """
    from npuscope.graph.document import open_document
    from npuscope.model.progress import Progress
    from npuscope.run.choice import Choice

    return open_document(
        Path(path),
        Progress(),
        profile=None if profile is None else Path(profile),
        stage=stage,
        step=step,
        choice=Choice(rank, run, source, export, "{}=N"),
    )

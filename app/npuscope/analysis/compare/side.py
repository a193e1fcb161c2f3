"""One side of a comparison: a rank, and one or all of its steps."""

from dataclasses import dataclass
from functools import cached_property

from npuscope.analysis.ranks.model import KernelTotal, RankSummary
from npuscope.analysis.steps.model import StepRow
from npuscope.model.arrays import NONE
from npuscope.model.errors import InputError
from npuscope.store.meaning import numbers_in


@dataclass(frozen=True)
class Side:
    summary: RankSummary
    name: str  # tells it from the other side
    step: str | None = None  # None: all its steps

    def steps(self) -> list[str]:
        names = self.summary.step_names()
        if self.step is not None and self.step not in names:
            listed = ", ".join(filter(None, names[:20])) or "none"
            raise InputError(f"{self.summary.key} has no step {self.step}. Its steps: {listed}.")
        return names if self.step is None else [self.step]

    @cached_property
    def rows(self) -> list[StepRow]:
        steps = set(self.steps())
        return [row for row in self.summary.steps if (row.step or "") in steps]

    @cached_property
    def kernels(self) -> list[KernelTotal]:
        steps = set(self.steps())
        return [one for one in self.summary.kernels() if one.step in steps]

    @cached_property
    def kernels_over_steps(self) -> list[KernelTotal]:
        """Summed over the steps, of which there can be thousands."""
        sums: dict[tuple[str, ...], list[int]] = {}
        for one in self.kernels:
            label = one.type, one.name, one.shape, one.operator, one.phase, one.module
            total = sums.setdefault(label, [0, 0])
            total[0] += one.count
            total[1] += one.total_ns
        return [
            KernelTotal("", kind, name, shape, operator, count, total_ns, phase, module)
            for (kind, name, shape, operator, phase, module), (count, total_ns) in sums.items()
        ]

    def stand_ins(self, other: "Side") -> dict[str, str]:
        """The operation of each collective whose numbered name is not on the other side."""
        theirs = {one.name for one in other.kernels_over_steps}
        return {
            one.name: one.operation
            for one in self.summary.collectives
            if one.operation and one.name not in theirs and numbers_in(one.name)[1] != NONE
        }

    @property
    def has_wall_time(self) -> bool:
        return all(row.wall_ns is not None for row in self.rows)

    @property
    def step_ns(self) -> float:
        return sum(row.duration_ns for row in self.rows) / max(len(self.rows), 1)

    @property
    def title(self) -> str:
        """In English, for the command and the report."""
        name = self.name + " (synthetic)" * self.summary.synthetic
        if self.step is not None:
            return f"{name}, step {self.step}"
        count = len(self.steps())
        return f"{name}, mean of {count:,} steps" if count > 1 else name

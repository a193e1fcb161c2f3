"""Conditions on kernels. Text is tested once per distinct value, not once per row."""

from dataclasses import dataclass
from itertools import compress

import numpy as np

from npuscope.analysis.kernels.columns import Kernels
from npuscope.analysis.kernels.groups import GROUP_KEYS, group_labels
from npuscope.analysis.ranges.rows import in_range
from npuscope.analysis.search.names import match_regex
from npuscope.model.arrays import Flags, Ints
from npuscope.model.columns import Texts
from npuscope.model.progress import Progress
from npuscope.model.scope import Scope
from npuscope.model.table import has_value

SEARCHED_KEYS = ("name", "type", "core", "input_shapes", "output_shapes")


@dataclass(frozen=True, slots=True)
class Search:
    """Every word occurs, in any case, in one of the columns; or the regex matches in one."""

    text: str
    keys: tuple[str, ...] = SEARCHED_KEYS
    is_regex: bool = False

    def matches(self, kernels: Kernels) -> Flags:
        if self.is_regex:
            columns = [kernels.texts(key) for key in self.keys]
            texts = list({text for column in columns for text in column.values})
            hits = set(compress(texts, match_regex([texts], self.text, Progress())))
            fits: Flags = np.any([column.where(hits.__contains__) for column in columns], axis=0)
            return fits
        found = np.ones(len(kernels), np.bool_)
        for word in self.text.casefold().split():
            found &= np.any([_containing(kernels.texts(key), word) for key in self.keys], axis=0)
        return found


@dataclass(frozen=True, slots=True)
class Equals:
    key: str
    text: str

    def matches(self, kernels: Kernels) -> Flags:
        return kernels.texts(self.key).where(self.text.__eq__)


@dataclass(frozen=True, slots=True)
class InStep:
    step: Scope

    def matches(self, kernels: Kernels) -> Flags:
        return kernels.in_step(self.step)


@dataclass(frozen=True, slots=True)
class Between:
    """Both bounds are included. A missing value is in no range."""

    key: str
    low: float | None = None
    high: float | None = None

    def matches(self, kernels: Kernels) -> Flags:
        values = kernels.numbers(self.key)
        found = has_value(values, kernels.columns[self.key].unit)
        if self.low is not None:
            found &= values >= self.low
        if self.high is not None:
            found &= values <= self.high
        return found


@dataclass(frozen=True, slots=True)
class Touches:
    """Some part of the kernel, if only its edge, lies in a stretch of time."""

    start_ns: int
    end_ns: int

    def matches(self, kernels: Kernels) -> Flags:
        start_ns, end_ns = _spans(kernels)
        found: Flags = (start_ns <= self.end_ns) & (end_ns >= self.start_ns)
        return found


@dataclass(frozen=True, slots=True)
class InRange:
    """By the rule of the range panel, so that a kernel that only touches an edge is outside."""

    start_ns: int
    end_ns: int

    def matches(self, kernels: Kernels) -> Flags:
        return in_range(*_spans(kernels), self.start_ns, self.end_ns)


@dataclass(frozen=True, slots=True)
class InGroup:
    by: str
    labels: tuple[str, ...]

    def matches(self, kernels: Kernels) -> Flags:
        found = np.ones(len(kernels), np.bool_)
        for key, label in zip(GROUP_KEYS[self.by], self.labels, strict=True):
            found &= group_labels(kernels, key).where(label.__eq__)
        return found


Filter = Search | Equals | Between | Touches | InRange | InGroup


def _spans(kernels: Kernels) -> tuple[Ints, Ints]:
    start_ns = kernels.numbers("start_ns")
    return start_ns, start_ns + np.maximum(kernels.numbers("duration_ns"), 0)


def _containing(texts: Texts, word: str) -> Flags:
    return texts.where(lambda text: word in text.casefold())

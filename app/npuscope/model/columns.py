"""What a column is called and what its values mean, and the forms in which they are held."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

import numpy as np

from npuscope.model.arrays import Array, Flags, Ints


class Unit(StrEnum):
    """In an array, a missing integer is NONE and a missing float NaN. In a list, it is None."""

    TEXT = "text"  # in a `Texts`, missing is ""
    INTEGER = "integer"  # an id or the like, shown digit for digit
    COUNT = "count"
    TIME = "time"  # ns on the capture's clock; NONE is a time like any other
    DURATION = "duration"  # ns
    CHANGE = "change"  # ns with a sign; NONE is a change like any other
    BYTES = "bytes"
    SHARE = "share"  # 0 to 1
    REAL = "real"
    FLAG = "flag"
    LIST = "list"  # of texts, or of the records of another table

    @property
    def is_time(self) -> bool:
        return self in (Unit.TIME, Unit.DURATION, Unit.CHANGE)

    @property
    def is_number(self) -> bool:
        return self not in (Unit.TEXT, Unit.FLAG, Unit.LIST)


class ColumnGroup(StrEnum):
    """Where the kernel table's list of columns has it."""

    KERNEL = "Kernel"
    SHAPES = "Shapes"
    PMU = "PMU"
    LINKS = "Links"  # slice ids: for programs, not for display


@dataclass(frozen=True, slots=True)
class Column:
    """Its words are English. Give them as literals: the window's translations are made of those."""

    key: str  # its field in JSON and CSV, with the unit: `total_ns`
    title: str
    unit: Unit
    definition: str = ""
    labels: Mapping[str, str] = field(default_factory=dict, hash=False)
    """What people read in place of a value that is meant for programs."""
    decimals: int = 2  # of a REAL, where it is rounded
    group: ColumnGroup = ColumnGroup.KERNEL

    def translated(self, translate: Callable[[str], str]) -> "Column":
        labels = {value: translate(label) for value, label in self.labels.items()}
        title, definition = translate(self.title), translate(self.definition)
        return replace(self, title=title, definition=definition, labels=labels)


@dataclass(frozen=True, slots=True)
class Texts:
    """A text column: row i is `values[codes[i]]`."""

    codes: Ints
    values: Sequence[str]
    is_sorted: bool = False  # the values are, so the codes sort as the texts do

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Texts":
        seen: dict[str, int] = {}
        codes = np.fromiter((seen.setdefault(text, len(seen)) for text in texts), np.int64)
        return cls(codes, list(seen))

    @classmethod
    def repeat(cls, text: str, count: int) -> "Texts":
        return cls(np.zeros(count, np.int64), [text])

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, rows: Array) -> "Texts":
        return Texts(self.codes[rows], self.values, self.is_sorted)

    def where(self, test: Callable[[str], object]) -> Flags:
        """Which rows pass. Each distinct text is tested once."""
        passes = np.fromiter(map(bool, map(test, self.values)), np.bool_, len(self.values))
        return passes[self.codes]

    def replaced(self, chosen: Flags, text: str) -> "Texts":
        return Texts(
            np.where(chosen, len(self.values), self.codes.astype(np.int64)), [*self.values, text]
        )

    def or_else(self, other: "Texts") -> "Texts":
        """The other's text in the rows that have none."""
        joined = Texts.of([*self.values, *other.values])
        return joined[np.where(self.where(bool), self.codes, other.codes + len(self.values))]

    def tolist(self) -> list[str]:
        return [self.values[code] for code in self.codes.tolist()]


ColumnData = Array | Texts

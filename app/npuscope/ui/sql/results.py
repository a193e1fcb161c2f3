"""One page of a query's rows. Values show exactly as SQL gave them."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtCore import Signal

from npuscope.analysis.sql.query import Query, Row
from npuscope.model.arrays import Ints
from npuscope.ui.widgets.table import Column, Form, RecordTable


@dataclass(frozen=True, slots=True)
class _SqlColumn(Column):
    """Only NULL is missing, and one column can mix numbers and text."""

    def value(self, row: int) -> Any:
        return self.values[row]  # type: ignore[index]

    def ascending(self) -> Ints:
        values = map(self.value, range(len(self.values)))
        keys = [(value is not None, isinstance(value, str), value) for value in values]
        return np.array(sorted(range(len(keys)), key=keys.__getitem__), np.int64)


class ResultTable(RecordTable):
    export_chosen = Signal(Path)

    def __init__(self) -> None:
        super().__init__("query")
        self._rows: Sequence[Row] = ()
        self._slice_columns: Sequence[int] = ()

    def show_page(self, query: Query | None, rows: Sequence[Row], is_whole: bool) -> None:
        self._rows, self._slice_columns = rows, query.slice_columns if query else ()
        columns = []
        for at, name in enumerate(query.columns if query else ()):
            values = [row[at] for row in rows]
            form = Form.TEXT if any(isinstance(value, str) for value in values) else Form.NUMBER
            columns.append(_SqlColumn(name, name, form, values))
        self.show_columns(columns)
        # Sorting one page of several would pass for sorting them all.
        self.horizontalHeader().setSectionsClickable(is_whole)
        self.export_action.setEnabled(query is not None)

    def slice_id(self, row: int) -> int | None:
        """The one in the current cell, or else the row's first."""
        current = self.currentIndex().column()
        for at in sorted(self._slice_columns, key=lambda at: at != current):
            if isinstance(value := self._rows[row][at], int):
                return value
        return None

    def export(self, path: Path) -> None:
        """All pages are wanted, and only the panel can get them."""
        self.export_chosen.emit(path)

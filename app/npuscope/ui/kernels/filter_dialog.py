"""Asks for a condition on one column: a range of numbers, or text to look for."""

from collections.abc import Sequence

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QWidget

from npuscope.analysis.kernels.filters import Between, Filter, Search
from npuscope.model.columns import Column, Unit
from npuscope.model.text import printable
from npuscope.ui.kernels import bounds
from npuscope.ui.translation import tr
from npuscope.ui.widgets.controls import combo_box
from npuscope.ui.widgets.dialogs import ok_and_cancel
from npuscope.ui.widgets.labels import plain_label
from npuscope.ui.widgets.table_model import translated


class FilterDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        columns: Sequence[Column],
        key: str,
        origin_ns: int,
        existing: Sequence[Filter],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Filter kernels"))
        self.filter: Filter | None = None
        """What the fields say, if it is a valid condition."""
        self._columns, self._origin_ns, self._existing = columns, origin_ns, existing
        self.column_box = combo_box(*((printable(translated(c).title), c.key) for c in columns))
        self.column_box.setCurrentIndex(max(self.column_box.findData(key), 0))
        self.low, self.high, self.contains = QLineEdit(), QLineEdit(), QLineEdit()
        self.hint = plain_label(wraps=True)
        self.hint.setMinimumSize(340, 2 * self.fontMetrics().lineSpacing())
        buttons = ok_and_cancel(self)
        self._ok = buttons.button(QDialogButtonBox.StandardButton.Ok)
        self._form = QFormLayout(self)
        self._form.addRow(tr("Column"), self.column_box)
        self._form.addRow(tr("At least"), self.low)
        self._form.addRow(tr("At most"), self.high)
        self._form.addRow(tr("Contains"), self.contains)
        self._form.addRow(self.hint)
        self._form.addRow(buttons)
        self.column_box.currentIndexChanged.connect(self._show_column)
        for field in (self.low, self.high, self.contains):
            field.textChanged.connect(self._read_fields)
        self._show_column()
        (self.contains if self._column.unit is Unit.TEXT else self.low).setFocus()

    @property
    def _column(self) -> Column:
        return self._columns[self.column_box.currentIndex()]

    def _show_column(self) -> None:
        column = self._column
        for field in (self.low, self.high, self.contains):
            field.clear()
            is_text_field = field is self.contains
            self._form.setRowVisible(field, is_text_field == (column.unit is Unit.TEXT))
        for one in self._existing:
            if isinstance(one, Between) and one.key == column.key:
                self.low.setText(bounds.bound_text(column, one.low, self._origin_ns))
                self.high.setText(bounds.bound_text(column, one.high, self._origin_ns))
        self._read_fields()

    def _read_fields(self) -> None:
        is_text = self._column.unit is Unit.TEXT
        self.filter, hint = self._read_text() if is_text else self._read_range()
        self.hint.setText(hint)
        self._ok.setEnabled(self.filter is not None)

    def _read_text(self) -> tuple[Filter | None, str]:
        text = self.contains.text().strip()
        hint = tr("Every word must occur, in upper or lower case.")
        return Search(text, (self._column.key,)) if text else None, hint

    def _read_range(self) -> tuple[Filter | None, str]:
        column = self._column
        hint = tr("Type a number in either field, or in both.")
        if column.unit.is_time:
            hint = tr("Type a time such as 500ns, 10us or 1.5ms. A bare number is µs.")
        try:
            low = bounds.parse_bound(column, self.low.text(), self._origin_ns, upper=False)
            high = bounds.parse_bound(column, self.high.text(), self._origin_ns, upper=True)
        except ValueError as error:
            return None, tr("“{0}” cannot be read. {1}").format(str(error)[:30], hint)
        if low is not None and high is not None and low > high:
            return None, tr("No value lies in this range: the first bound is the larger.")
        return None if low is None and high is None else Between(column.key, low, high), hint

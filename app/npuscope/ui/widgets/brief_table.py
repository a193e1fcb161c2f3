"""A table that opens with the few columns that matter."""

from collections.abc import Iterable
from dataclasses import replace

from npuscope.model.table import Table
from npuscope.ui.state import SharedState
from npuscope.ui.translation import tr
from npuscope.ui.widgets.actions import add_action
from npuscope.ui.widgets.table import TableView


class BriefTable(TableView):
    """Its menu offers the other columns, and its export always has them."""

    def __init__(self, state: SharedState, file_stem: str, text_letters: int = 44) -> None:
        super().__init__(state, file_stem, text_letters)
        self._full = self._brief = Table.of()
        self.all_columns = add_action(self, tr("Show all columns"), self._show_columns)
        self.all_columns.setCheckable(True)
        self.menu_opening.connect(lambda menu: menu.addAction(self.all_columns))

    def show_briefly(self, table: Table, keys: Iterable[str]) -> None:
        self.exported = self._full = table
        self._brief = table.select(*keys)
        self.show_table(self._chosen())

    def clear(self) -> None:
        self.exported = self._full = self._brief = Table.of()
        super().clear()

    def _chosen(self) -> Table:
        return self._full if self.all_columns.isChecked() else self._brief

    def _show_columns(self) -> None:
        """The rows keep their order, and the current one stays selected."""
        current = self.row_at(at) if (at := self.currentIndex()).isValid() else None
        self.show_table(replace(self._chosen(), rows=self.table.rows), self.order)
        self.select_row(current)

"""How far the chosen step's operators are from the chip's limits."""

from functools import partial

from PySide6.QtCore import Qt

from npuscope.analysis.efficiency.measure import Efficiency, efficiency
from npuscope.analysis.efficiency.roofline import Roofline, roofline
from npuscope.analysis.efficiency.table import (
    efficiency_table,
    for_reading,
    peaks_text,
    utilisation_text,
)
from npuscope.model.progress import Progress
from npuscope.model.scope import Scope
from npuscope.model.table import Table
from npuscope.model.translation import in_language
from npuscope.model.work import UserPeaks
from npuscope.store.capture import Capture
from npuscope.ui.efficiency.chart import RooflineChart
from npuscope.ui.efficiency.peak_dialog import PeakDialog
from npuscope.ui.state import SharedState
from npuscope.ui.theme import INSET, strong_font
from npuscope.ui.translation import tr, window_language
from npuscope.ui.widgets.controls import push_button
from npuscope.ui.widgets.labels import plain_label
from npuscope.ui.widgets.layouts import column, row, splitter
from npuscope.ui.widgets.panel import Panel, Work
from npuscope.ui.widgets.table import TableView

_Shown = tuple[Efficiency, Roofline | None, Table, Table]
_NAME_LETTERS = 20


def _measure(
    step: Scope, peaks: UserPeaks, language: str, capture: Capture, progress: Progress
) -> _Shown:
    found = efficiency(capture, progress, step, peaks)
    with in_language(language):
        table = efficiency_table(found)
    return found, roofline(found), for_reading(table), table


class _Verdicts(TableView):
    def fewest_letters(self, at: int) -> int:
        """A verdict is a phrase, which means nothing without its middle."""
        return self.text_letters if at else _NAME_LETTERS


class EfficiencyPanel(Panel[_Shown]):
    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
        self.utilisation, self.peaks = plain_label(wraps=True), plain_label(wraps=True)
        self.utilisation.setFont(strong_font(self.font()))
        self.set_peaks = push_button(tr("Set peaks…"), self._ask_for_peaks)
        self.chart, self.table = RooflineChart(), _Verdicts(state, "efficiency", text_letters=30)
        words = row((column(self.utilisation, self.peaks), 1), self.set_peaks)
        parts = splitter((self.chart, 50), (self.table, 50), vertical=True)
        self.setLayout(column(self.covered(column(words, (parts, 1))), margins=INSET))
        self.setFocusProxy(self.table)
        self.chart.picked.connect(self._select)
        self.table.picked.connect(self._select)
        state.selection_changed.connect(self._mark)
        state.step_changed.connect(self.refresh)
        state.peaks_changed.connect(self.refresh)

    def measure(self) -> Work[_Shown] | None:
        if (capture := self.state.capture) is None:
            return None
        if not len(capture.kernels):
            self.cover.say(tr("This capture has no kernels."))
            return None
        peaks = self.state.own_peaks
        return self.on_capture(partial(_measure, self.state.scope, peaks, window_language()))

    def present(self, shown: _Shown) -> None:
        found, drawn, table, self.table.exported = shown
        with in_language(window_language()):
            self.say(utilisation_text(found))
            self.peaks.setText(peaks_text(found))
        self.chart.show_roofline(drawn)
        self.chart.setVisible(drawn is not None)
        self.table.show_table(table, ("total_ns", True))
        self._mark()

    def say(self, text: str) -> None:
        self.utilisation.setText(text)

    def clear(self) -> None:
        self.peaks.clear()
        self.chart.show_roofline(None)
        self.table.exported = None
        self.table.clear()

    def _select(self, place: int) -> None:
        if self.result:
            self.state.select_kernel(self.result[0].operators[place].longest_row, self)

    def _mark(self) -> None:
        kernel_row = self.state.selection.kernel_row
        if self.result:
            place = None if kernel_row is None else self.result[0].place_of(kernel_row)
            self.chart.mark(place)
            self.table.select_row(place)

    def _ask_for_peaks(self) -> None:
        if self.result and self.state.capture:
            chip, given = self.state.capture.chip, self.state.own_peaks
            dialog = PeakDialog(self, chip, self.result[0].own_peaks, given)
            dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            dialog.accepted.connect(lambda: self.state.set_peaks(chip, dialog.peaks))
            dialog.open()

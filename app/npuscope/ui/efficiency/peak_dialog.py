"""Asks for the chip's peaks. An empty field keeps what npuscope found."""

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QWidget

from npuscope.analysis.efficiency.peaks import Peak, Peaks
from npuscope.model.text import printable
from npuscope.model.work import PRECISION_TITLES, UserPeaks
from npuscope.ui.translation import tr
from npuscope.ui.widgets.dialogs import ok_and_cancel
from npuscope.ui.widgets.labels import plain_label


class PeakDialog(QDialog):
    def __init__(self, parent: QWidget, chip: str, found: Peaks, given: UserPeaks) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Set peaks"))
        self.peaks = given
        """What the fields last said that was valid."""
        form = QFormLayout(self)
        about = tr("Dense peaks, remembered for “{0}”. An empty field keeps what npuscope found.")
        form.addRow(plain_label(about.format(printable(chip)), wraps=True))
        self.tflops = {
            key: self._field(found.tflops.get(key), dict(given.tflops).get(key))
            for key in PRECISION_TITLES
        }
        self.bandwidth = self._field(found.bandwidth, given.gb_per_s)
        for key, field in self.tflops.items():
            form.addRow(f"{PRECISION_TITLES[key]} (TFLOP/s)", field)
        form.addRow(tr("Memory (GB/s)"), self.bandwidth)
        self.hint, buttons = plain_label(), ok_and_cancel(self)
        self.ok = buttons.button(QDialogButtonBox.StandardButton.Ok)
        form.addRow(self.hint)
        form.addRow(buttons)

    def _field(self, found: Peak | None, given: float | None) -> QLineEdit:
        field = QLineEdit("" if given is None else f"{given:.10g}")
        field.setPlaceholderText(f"{found.value:.5g}" if found else tr("unknown"))
        field.textChanged.connect(self._read_fields)
        return field

    def _read_fields(self) -> None:
        typed = ((key, field.text().strip()) for key, field in self.tflops.items())
        bandwidth = self.bandwidth.text().strip()
        try:
            tflops = tuple((key, float(text)) for key, text in typed if text)
            self.peaks, hint = UserPeaks(tflops, float(bandwidth) if bandwidth else None), ""
        except ValueError:
            hint = tr("Give numbers above 0, such as 312.5.")
        self.hint.setText(hint)
        self.ok.setEnabled(not hint)

"""Shows titled lists of (label, text) as selectable text and links. Nothing is read as markup."""

import re
from collections.abc import Sequence

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFont,
    QResizeEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextOption,
)

from npuscope.model.timeline import Section
from npuscope.ui.colours import Theme
from npuscope.ui.translation import tr
from npuscope.ui.widgets.clipboard import TextPage, copy_lines

# Text is laid out on the GUI thread, so what is shown is bounded. Copy All is not.
_FIELD_CHARACTERS = 4_000
_SECTION_CHARACTERS = 40_000
_SECTION_FIELDS = 500
_LINK_CHARACTERS = 90
_GAP_PX = 12
_FOLDERS = re.compile(r"/\S*/")  # dimmed, so that a frame's file and function stand out
_LINE_BREAK = "\u2028"  # stays in its paragraph, and so keeps the indent


class LinkText(str):
    """Text that leads to a slice, with a remark. Without an id it is the current one."""

    name: str
    slice_id: int | None
    remark: str

    def __new__(cls, name: str, slice_id: int | None, remark: str = "") -> "LinkText":
        text = super().__new__(cls, f"{name}  {remark}" if remark else name)
        text.name, text.slice_id, text.remark = name, slice_id, remark
        return text


class SectionsView(TextPage):
    slice_chosen = Signal(object)  # its id: too big for Qt's int

    def __init__(self) -> None:
        super().__init__()
        self._heading = ""
        self._sections: Sequence[Section] = ()
        self.anchorClicked.connect(lambda link: self.slice_chosen.emit(int(link.path())))
        self.setUndoRedoEnabled(False)
        self.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self.document().setDocumentMargin(10)

    def show_sections(self, heading: str, sections: Sequence[Section]) -> None:
        """Sections without fields are left out. Under the same heading, the scroll is kept."""
        is_same, cursor = heading == self._heading, self.textCursor()
        anchor, position, chosen = cursor.anchor(), cursor.position(), cursor.selectedText()
        if not is_same:
            self.verticalScrollBar().setValue(0)
        self._heading = heading
        self._sections = [section for section in sections if section.fields]
        self._write()
        if is_same and chosen and max(anchor, position) < self.document().characterCount():
            # The link that Tab has reached keeps the focus while more details arrive.
            cursor = QTextCursor(self.document())
            cursor.setPosition(anchor)
            cursor.setPosition(position, QTextCursor.MoveMode.KeepAnchor)
            if cursor.selectedText() == chosen:
                self.setTextCursor(cursor)

    def copy_all(self) -> None:
        lines = [self._heading]
        for section in self._sections:
            lines += ["", section.title] if section.title else []
            lines += [f"{label}\t{text}" if label else text for label, text in section.fields]
        copy_lines("\n".join(lines))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = self.createStandardContextMenu()
        menu.addAction(tr("Copy All"), self.copy_all)
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(event.globalPos())

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self._sections:
            self._write()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._sections and self.width() != self._written_width_px:
            self._write()

    def _write(self) -> None:
        self._written_width_px = self.width()
        scrolled = self.verticalScrollBar().value()
        self.clear()
        if not self._heading and not self._sections:
            return
        bold = QTextCharFormat()
        bold.setFontWeight(QFont.Weight.Bold)
        spaced = QTextBlockFormat()
        spaced.setTopMargin(10)
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        cursor.insertText(self._shown(self._heading), bold)
        for section in self._sections:
            if section.title:
                cursor.insertBlock(spaced)
                cursor.insertText(self._shown(section.title), bold)
            self._write_fields(cursor, section.fields)
        cursor.endEditBlock()
        self.verticalScrollBar().setValue(scrolled)

    def _write_fields(self, cursor: QTextCursor, fields: Sequence[tuple[str, str]]) -> None:
        plain, muted = QTextCharFormat(), QTextCharFormat()
        muted.setForeground(self.palette().placeholderText())
        accent = Theme(self.palette()).accent
        shown = [(self._shown(label), text) for label, text in fields[:_SECTION_FIELDS]]
        widths_px = [self.fontMetrics().horizontalAdvance(label) for label, _ in shown]
        fitting_px = [width for width in widths_px if 0 < width <= self.width() * 0.55]
        indent_px = max(fitting_px, default=0) + _GAP_PX
        hanging = QTextBlockFormat()
        hanging.setTopMargin(2)
        hanging.setLeftMargin(indent_px)
        hanging.setTextIndent(-indent_px)
        hanging.setTabPositions([QTextOption.Tab(indent_px, QTextOption.TabType.LeftTab)])
        start, written = cursor.position(), 0
        for (label, text), width_px in zip(shown, widths_px, strict=True):
            if cursor.position() - start > _SECTION_CHARACTERS:
                break
            cursor.insertBlock(hanging)
            if label:
                cursor.insertText(label + ("\t" if width_px < indent_px else _LINE_BREAK), muted)
            if isinstance(text, LinkText):
                self._write_link(cursor, text, accent)
            else:
                text = self._shown(text)
                folders = found.end() if (found := _FOLDERS.match(text)) else 0
                cursor.insertText(text[:folders], muted)
                cursor.insertText(text[folders:], plain)
            written += 1
        if written < len(fields):
            cursor.insertBlock(hanging)
            rest = tr("… and {count:,} more: use Copy All")
            cursor.insertText(rest.format(count=len(fields) - written), muted)

    def _write_link(self, cursor: QTextCursor, link: LinkText, colour: QColor) -> None:
        style, name = QTextCharFormat(), link.name or "…"
        if link.slice_id is None:
            style.setFontWeight(QFont.Weight.Bold)
        else:
            style.setAnchor(True)
            style.setAnchorHref(f"slice:{link.slice_id}")
            style.setForeground(colour)
        if len(name) > _LINK_CHARACTERS:
            name = f"{name[: _LINK_CHARACTERS // 2]}…{name[-_LINK_CHARACTERS // 2 :]}"
        cursor.insertText(self._shown(name), style)
        if link.remark:
            cursor.insertText("  " + link.remark.replace(" ", "\u00a0"), QTextCharFormat())

    def _shown(self, text: str) -> str:
        if len(text) > _FIELD_CHARACTERS:
            rest = tr("… and {count:,} more characters: use Copy All")
            text = text[:_FIELD_CHARACTERS] + rest.format(count=len(text) - _FIELD_CHARACTERS)
        return _LINE_BREAK.join(text.splitlines())

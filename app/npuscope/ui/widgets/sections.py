"""Shows titled lists of (label, text) as selectable text and links. Nothing is read as markup."""

import re
from collections.abc import Collection, Sequence

from PySide6.QtCore import Signal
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

from npuscope.model.fields import Link, LinkedText
from npuscope.model.text import short_name
from npuscope.model.timeline import Section
from npuscope.ui.theme import theme_of
from npuscope.ui.translation import tr
from npuscope.ui.widgets.clipboard import copy_lines
from npuscope.ui.widgets.folding_page import FoldingPage
from npuscope.ui.widgets.labels import plain_tooltip

# Text is laid out on the GUI thread, so what is shown is bounded. Copy All is not.
_FIELD_CHARACTERS = 4_000
_SECTION_CHARACTERS = 40_000
_SECTION_FIELDS = 500
_LINK_CHARACTERS = 90
_SHORT_CHARACTERS = 16
_GAP_PX = 12
_FOLDERS = re.compile(r"/\S*/")  # dimmed, so that a frame's file and function stand out
_OUTER_FOLDERS = re.compile(r"^\S*/(?=[^/\s]+/[^/\s]+\.py\b)")
_LINE_BREAK = "\u2028"  # stays in its paragraph, and so keeps the indent


class SectionsView(FoldingPage):
    link_chosen = Signal(object)  # its target

    def __init__(self) -> None:
        super().__init__()
        self._heading = ""
        self._sections: Sequence[Section] = ()
        self._folded: Collection[str] | None = None
        self.document().setDocumentMargin(10)

    def show_sections(
        self, heading: str, sections: Sequence[Section], folded: Collection[str] | None = None
    ) -> None:
        """Sections without fields are left out. Under the same heading, the place is kept.

        With `folded`, the titles of those that start folded, each section can be folded.
        """
        is_same, self._heading, self._folded = heading == self._heading, heading, folded
        self._sections = [section for section in sections if section.fields]
        self.rewrite(keeps_place=is_same)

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

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._sections and self.width() != self._written_width_px:
            self.rewrite()

    def write(self) -> None:
        self._written_width_px = self.width()
        if not self._heading and not self._sections:
            return
        bold = QTextCharFormat()
        bold.setFontWeight(QFont.Weight.Bold)
        spaced = QTextBlockFormat()
        spaced.setTopMargin(10)
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        cursor.insertText(self._shown(short_name(self._heading)), bold)
        for section in self._sections:
            title, style, is_unfolded = section.title, QTextCharFormat(bold), True
            if title and self._folded is not None:
                is_unfolded, title, href = self.fold(title, title, title not in self._folded)
                style.setAnchor(True)
                style.setAnchorHref(href)
            if title:
                cursor.insertBlock(spaced)
                cursor.insertText(self._shown(title), style)
            if is_unfolded:
                self._write_fields(cursor, section.fields)
        cursor.endEditBlock()

    def _write_fields(self, cursor: QTextCursor, fields: Sequence[tuple[str, str]]) -> None:
        plain, muted = QTextCharFormat(), QTextCharFormat()
        theme = theme_of(self.palette())
        muted.setForeground(theme.faint_text)
        shown = [(self._shown(label), text) for label, text in fields[:_SECTION_FIELDS]]
        widths_px = [self.fontMetrics().horizontalAdvance(label) for label, _ in shown]
        # Beside short values there is room for long labels. Other long labels get their own line.
        is_short = all(len(text) <= _SHORT_CHARACTERS for _, text in shown)
        most_px = self.width() * (0.55 if is_short else 0.35)
        fitting_px = [width for width in widths_px if 0 < width <= most_px]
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
                fits = width_px + _GAP_PX <= indent_px
                cursor.insertText(label + ("\t" if fits else _LINE_BREAK), muted)
            if isinstance(text, LinkedText):
                for part in text.parts:
                    if isinstance(part, Link):
                        self._write_link(cursor, part, theme.accent)
                    else:
                        cursor.insertText(self._shown(part), plain)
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

    def _write_link(self, cursor: QTextCursor, link: Link, colour: QColor) -> None:
        style, name = QTextCharFormat(), short_name(link.name) or "…"
        if link.target is None:
            style.setFontWeight(QFont.Weight.Bold)
        else:
            style.setAnchor(True)
            style.setAnchorHref(self.href(lambda: self.link_chosen.emit(link.target)))
            style.setForeground(colour)
        name = _OUTER_FOLDERS.sub("…/", name)
        if len(name) > _LINK_CHARACTERS:
            name = f"{name[: _LINK_CHARACTERS // 2]}…{name[-_LINK_CHARACTERS // 2 :]}"
        if name != link.name:
            style.setToolTip(plain_tooltip(link.name))
        cursor.insertText(self._shown(name), style)

    def _shown(self, text: str) -> str:
        if len(text) > _FIELD_CHARACTERS:
            rest = tr("… and {count:,} more characters: use Copy All")
            text = text[:_FIELD_CHARACTERS] + rest.format(count=len(text) - _FIELD_CHARACTERS)
        return _LINE_BREAK.join(text.splitlines())

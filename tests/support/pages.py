"""Drives pages of text with links."""

from PySide6.QtCore import Qt


def click_text(qtbot, page, text, after=""):
    cursor = page.document().find(text, page.document().find(after))
    assert not cursor.isNull(), page.toPlainText()
    cursor.setPosition(cursor.selectionStart() + 1)
    page.setTextCursor(cursor)  # scrolls to it
    point = page.cursorRect(cursor).center()
    qtbot.mouseClick(page.viewport(), Qt.MouseButton.LeftButton, pos=point)


def unfolded_text(qtbot, page):
    while "▸" in page.toPlainText():
        folds = page.toPlainText().count("▸")
        click_text(qtbot, page, "▸")
        assert page.toPlainText().count("▸") < folds
    return page.toPlainText()

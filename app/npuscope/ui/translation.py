"""Puts English into the window's language. All texts share one context, so each is listed once."""

from PySide6.QtCore import QCoreApplication


def tr(text: str) -> str:
    return QCoreApplication.translate("npuscope", text)

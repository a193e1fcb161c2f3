"""Puts English into the window's language. All texts share one context, so each is listed once."""

from PySide6.QtCore import QCoreApplication

from npuscope.model.translation import WORDS, in_language, restate


def tr(text: str) -> str:
    return QCoreApplication.translate(WORDS, text)


def window_language() -> str:
    """Each catalogue translates this code into its own."""
    return tr("en")


def tr_remark(remark: object) -> str:
    """A warning, a note or a refusal, which is kept in English."""
    with in_language(window_language()):
        return restate(str(remark))

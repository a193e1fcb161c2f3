"""The language of the window: `NPUSCOPE_LANGUAGE`, else the user's choice, else the system's."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from enum import StrEnum
from importlib.resources import files

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator


class Language(StrEnum):
    SYSTEM = "system"
    ENGLISH = "en"
    CHINESE = "zh_CN"


def language_for(chosen: Language) -> Language:
    """English or Chinese: the first of the wishes that names either."""
    wishes = [os.environ.get("NPUSCOPE_LANGUAGE", ""), chosen, *QLocale.system().uiLanguages()]
    for wish in wishes:
        for language in (Language.ENGLISH, Language.CHINESE):
            if wish[:2].lower() == language[:2]:
                return language
    return Language.ENGLISH


@contextmanager
def translated(chosen: Language) -> Iterator[None]:
    """Widgets take their text as they are built, so this must begin before them."""
    with ExitStack() as installed:
        if (language := language_for(chosen)) is not Language.ENGLISH:
            for name, folder in (
                ("qtbase", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)),
                ("npuscope", str(files("npuscope_resources") / "translations")),
            ):
                translator = QTranslator()
                if translator.load(f"{name}_{language}", folder):
                    QCoreApplication.installTranslator(translator)
                    installed.callback(QCoreApplication.removeTranslator, translator)
        yield

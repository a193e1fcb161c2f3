"""What the window remembers between runs. A missing or damaged value gives its default."""

import contextlib
import os
from pathlib import Path
from urllib.parse import quote, unquote, unquote_to_bytes

import msgspec
import platformdirs
from PySide6.QtCore import QByteArray, QSettings

from npuscope.model.folders import config_folder
from npuscope.model.work import UserPeaks
from npuscope.ui.shell.language import Language
from npuscope.ui.shell.theme import ThemeChoice
from npuscope.ui.shell.workspace.document import Layout
from npuscope.ui.shell.workspace.layout import layout_of_docks

VERSION = 1
MAX_RECENT = 10


def settings_file() -> Path:
    return config_folder() / "settings.ini"


def _workspace_folder() -> Path:
    chosen = os.environ.get("NPUSCOPE_CONFIG")
    return Path(chosen or platformdirs.user_data_dir("npuscope", appauthor=False), "workspaces")


class Settings:
    """With no file, or one from a newer version, nothing is read and nothing outlives the run."""

    def __init__(self, file: Path | None) -> None:
        self.workspace_folder = _workspace_folder().absolute() if file else None
        self._unsaved: dict[str, str] = {}
        self._store = QSettings(str(file), QSettings.Format.IniFormat) if file else None
        with contextlib.suppress(ValueError):
            if int(self._get("version")) > VERSION:
                self._store = None

    def theme(self) -> ThemeChoice:
        return next((one for one in ThemeChoice if one == self._get("theme")), ThemeChoice.SYSTEM)

    def set_theme(self, theme: ThemeChoice) -> None:
        self._set("theme", theme.value)

    def language(self) -> Language:
        return next((one for one in Language if one == self._get("language")), Language.SYSTEM)

    def set_language(self, language: Language) -> None:
        self._set("language", language.value)

    def recent(self) -> list[Path]:
        """Newest first."""
        # Percent-encoded, since a file name need not be valid Unicode.
        names = (unquote_to_bytes(word) for word in self._get("recent").split())
        paths = (Path(name.decode("utf-8", "surrogateescape")) for name in names)
        return [path for path in paths if path.is_absolute()][:MAX_RECENT]

    def add_recent(self, path: Path) -> None:
        paths = list(dict.fromkeys([path.absolute(), *self.recent()]))[:MAX_RECENT]
        self._set("recent", " ".join(quote(str(one), errors="surrogateescape") for one in paths))

    def clear_recent(self) -> None:
        self._set("recent", "")

    def layout(self) -> Layout:
        try:
            return msgspec.json.decode(unquote(self._get("panels")), type=Layout)
        except msgspec.DecodeError:
            return layout_of_docks(self.qt_state("layout")) if self._get("layout") else Layout()

    def set_layout(self, layout: Layout) -> None:
        self._set("panels", quote(msgspec.json.encode(layout)))

    def kernel_columns(self) -> dict[str, dict[str, bool]]:
        try:
            return msgspec.json.decode(self._get("kernel_columns"), type=dict[str, dict[str, bool]])
        except msgspec.DecodeError:
            return {}

    def set_kernel_columns(self, choices: dict[str, dict[str, bool]]) -> None:
        self._set("kernel_columns", msgspec.json.encode(choices).decode())

    def peaks(self) -> dict[str, UserPeaks]:
        try:
            return msgspec.json.decode(unquote(self._get("peaks")), type=dict[str, UserPeaks])
        except msgspec.DecodeError:
            return {}

    def set_peaks(self, peaks: dict[str, UserPeaks]) -> None:
        self._set("peaks", quote(msgspec.json.encode(peaks)))

    def qt_state(self, key: str) -> QByteArray:
        """The bytes of a `saveGeometry` or `saveState`, which Qt checks as it restores them."""
        return QByteArray.fromBase64(self._get(key).encode("ascii", "ignore"))

    def set_qt_state(self, key: str, state: QByteArray) -> None:
        self._set(key, bytes(state.toBase64().data()).decode())

    def _get(self, key: str) -> str:
        value = self._unsaved.get(key) if self._store is None else self._store.value(key)
        return value if isinstance(value, str) else ""

    def _set(self, key: str, value: str) -> None:
        if self._store is None:
            self._unsaved[key] = value
            return
        self._store.setValue("version", str(VERSION))
        self._store.setValue(key, value)
        self._store.sync()

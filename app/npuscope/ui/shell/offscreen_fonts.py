"""Qt's offscreen platform does not ask Windows for its fonts, and would draw text as boxes."""

import os
import re
import sys
from pathlib import Path

from PySide6.QtGui import QFont, QFontDatabase
from PySide6.QtWidgets import QApplication

# Windows' own for Latin, signs and Chinese; then those of systems that lack them, such as Wine.
_FAMILIES = ("Segoe UI", "Segoe UI Symbol", "Microsoft YaHei", "DejaVu Sans", "Noto Sans CJK SC")
_WANTED = re.compile(rf"({'|'.join(_FAMILIES)})( Regular| Bold| Semibold)? [(&]")
_FONTS_KEY = r"SOFTWARE\Microsoft\Windows NT\CurrentVersion\Fonts"
_POINTS = 9


def load_offscreen_fonts() -> None:
    if sys.platform == "win32" and QApplication.platformName() == "offscreen":
        import winreg

        folder = Path(os.environ.get("SYSTEMROOT", r"C:\Windows"), "Fonts")
        os.environ.setdefault("QT_QPA_FONTDIR", str(folder))
        # Qt skips that folder's collections (.ttc), which the Chinese fonts are.
        with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, _FONTS_KEY) as key:
            for number in range(winreg.QueryInfoKey(key)[1]):
                name, file, _ = winreg.EnumValue(key, number)
                if _WANTED.match(name):
                    QFontDatabase.addApplicationFont(str(folder / file))
        QApplication.setFont(QFont(_FAMILIES, _POINTS))

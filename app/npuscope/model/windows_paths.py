"""What Windows demands of paths and names. On other systems nothing here changes them."""

import ntpath
import re
import sys
from pathlib import Path

IS_WINDOWS = sys.platform == "win32"
_MAX_CHARACTERS = 259
_ILLEGAL = re.compile(r'[<>:"|?*\x00-\x1f]|[. ]$')
_DEVICE = re.compile(r"(CON|CONIN\$|CONOUT\$|PRN|AUX|NUL|COM[\d¹²³]|LPT[\d¹²³]) *(\.|$)", re.I)


def is_too_long(path: Path) -> bool:
    """Whether Windows, as it comes, would say that there is no such file."""
    return IS_WINDOWS and len(str(path.absolute())) > _MAX_CHARACTERS and extended(path) != path


def extended(path: Path) -> Path:
    """The same path in the form that may have any length."""
    return Path(extended_text(str(path))) if IS_WINDOWS else path


def extended_text(path: str) -> str:
    if path.startswith(("\\\\?\\", "\\\\.\\")):
        return path
    path = ntpath.abspath(path)
    return rf"\\?\UNC\{path[2:]}" if path.startswith("\\\\") else rf"\\?\{path}"


def legal_name(name: str) -> str:
    """For a name from another system. With a colon, Windows would hide the file in another."""
    if not IS_WINDOWS or name == "..":
        return name
    name = _ILLEGAL.sub(lambda found: f"%{ord(found[0]):02X}", name)
    return f"_{name}" if _DEVICE.match(name) else name

"""Skips for what not every system can do, and stand-ins for other Linux systems."""

import ctypes
import platform
import sys
from types import SimpleNamespace

import pytest

from npuscope.cli import qt_needs

IS_WINDOWS = sys.platform == "win32"
IS_WINE = IS_WINDOWS and hasattr(ctypes.windll.ntdll, "wine_get_version")

needs_any_bytes_as_name = pytest.mark.skipif(
    sys.platform != "linux", reason="not on Windows or macOS: their file names are Unicode"
)


def not_on_windows(why):
    return pytest.mark.skipif(IS_WINDOWS, reason=f"not on Windows: {why}")


def not_under_wine(why):
    return pytest.mark.skipif(IS_WINE, reason=f"not under Wine: {why}")


def symlink(link, target):
    """Makes a symbolic link, or skips the test where that cannot be done."""
    if IS_WINE:
        pytest.skip("not under Wine: it reports success, but makes no symbolic link")
    try:
        link.symlink_to(target, target_is_directory=target.is_dir())
    except OSError as error:
        if getattr(error, "winerror", None) != 1314:  # ERROR_PRIVILEGE_NOT_HELD
            raise
        pytest.skip("not on Windows, unless in developer mode: symbolic links need a privilege")
    return link


def pretend_host(monkeypatch, machine, glibc):
    monkeypatch.setattr(platform, "system", lambda: "Linux")
    monkeypatch.setattr(platform, "machine", lambda: machine)
    monkeypatch.setattr(platform, "libc_ver", lambda: ("glibc", glibc))


def take_libraries(monkeypatch, *gone):
    """Every other library loads. As in Debian, libxcb-cursor needs libxcb-image."""

    def load(name):
        for needed in (name, *(["libxcb-image.so.0"] if "xcb-cursor" in name else [])):
            if needed in gone:
                raise OSError(f"{needed}: cannot open shared object file")

    monkeypatch.setattr(qt_needs, "ctypes", SimpleNamespace(CDLL=load))

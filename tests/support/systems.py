"""Other Linux systems than the one that runs the tests."""

import platform
from types import SimpleNamespace

from npuscope.cli import qt_needs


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

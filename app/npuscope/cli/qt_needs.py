"""What Qt needs of a Linux system, and how to get what is missing.

packaging/run.py imports this before anything is installed, and with whatever Python it was given.
"""

from __future__ import annotations

import ctypes
import os
import platform
import re
import shlex
import shutil
from collections.abc import Iterable

_ARM_GLIBC = (2, 39)
TOO_OLD = "Qt for Arm needs glibc {}.{} or newer, which this system lacks".format(*_ARM_GLIBC)

# What Qt's wheels link to, and the Debian or Ubuntu package of each.
_ALWAYS = {
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgthread-2.0.so.0": "libglib2.0-0",
    "libGL.so.1": "libgl1",
    "libEGL.so.1": "libegl1",
    "libX11.so.6": "libx11-6",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libdbus-1.so.3": "libdbus-1-3",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libzstd.so.1": "libzstd1",
}
_BY_PLUGIN = {
    "xcb": {
        "libX11-xcb.so.1": "libx11-xcb1",
        "libxcb.so.1": "libxcb1",
        "libxcb-cursor.so.0": "libxcb-cursor0",
        "libxcb-icccm.so.4": "libxcb-icccm4",
        "libxcb-image.so.0": "libxcb-image0",
        "libxcb-keysyms.so.1": "libxcb-keysyms1",
        "libxcb-randr.so.0": "libxcb-randr0",
        "libxcb-render.so.0": "libxcb-render0",
        "libxcb-render-util.so.0": "libxcb-render-util0",
        "libxcb-shape.so.0": "libxcb-shape0",
        "libxcb-shm.so.0": "libxcb-shm0",
        "libxcb-sync.so.1": "libxcb-sync1",
        "libxcb-util.so.1": "libxcb-util1",
        "libxcb-xfixes.so.0": "libxcb-xfixes0",
        "libxcb-xkb.so.1": "libxcb-xkb1",
        "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    },
    "wayland": {
        "libwayland-client.so.0": "libwayland-client0",
        "libwayland-cursor.so.0": "libwayland-cursor0",
    },
}
DISPLAY_VARIABLES = {"wayland": "WAYLAND_DISPLAY", "xcb": "DISPLAY"}
"""Qt's plugins for a screen, and the variable that names the display of each."""
APT_INSTALL = ("apt-get", "install", "-y", "--no-install-recommends")


def is_too_old_for_qt() -> bool:
    """On Arm only: elsewhere Qt is a plain dependency, so pip has refused such a system."""
    if platform.system() != "Linux" or platform.machine() != "aarch64":
        return False
    name, version = platform.libc_ver()
    return name != "glibc" or tuple(map(int, version.split(".")[:2])) < _ARM_GLIBC


def wanted_plugins() -> list[str]:
    """The platform plugins that Qt will try for a window."""
    chosen = os.environ.get("QT_QPA_PLATFORM")
    if chosen:
        return [re.split("[:-]", name)[0] for name in chosen.lower().split(";")]
    return [plugin for plugin, name in DISPLAY_VARIABLES.items() if os.environ.get(name)]


def missing_libraries(plugins: Iterable[str]) -> dict[str, str]:
    """Those that Qt needs with these platform plugins, each with its Debian package."""
    needed = dict(_ALWAYS)
    for plugin in plugins:
        needed.update(_BY_PLUGIN.get(plugin, {}))
    missing = {}
    for library, package in needed.items():
        try:
            ctypes.CDLL(library)
        except OSError as error:
            # The loader names what it did not find, which may be a library that this one needs.
            # It gives a path for one that is there. The bundle wraps its error in another.
            name = str(error.__cause__ or error).partition(":")[0]
            if "/" not in name:
                missing[name] = needed.get(name, package)
    return missing


def advice(missing: dict[str, str]) -> str:
    """Names the missing libraries, and the line that installs them on this system."""
    said = f"Qt needs system libraries that are missing: {', '.join(missing)}."
    if shutil.which("apt-get"):
        return f"{said} Install them with:\n  {apt_line(missing.values())}"
    for tool in ("dnf", "yum", "zypper"):
        if shutil.which(tool):  # these find a package by the library that it holds
            words = [tool, "install", *(f"{name}()(64bit)" for name in missing)]
            return f"{said} Install them with:\n  {_as_root(words)}"
    return f"{said} Install the packages that hold them."


def apt_line(packages: Iterable[str]) -> str:
    """A container starts without apt's lists, so it fetches them first."""
    install = [*APT_INSTALL, *dict.fromkeys(packages)]
    return f"{_as_root(['apt-get', 'update'])}; {_as_root(install)}"


def _as_root(words: list[str]) -> str:
    return shlex.join(words if os.geteuid() == 0 else ["sudo", *words])

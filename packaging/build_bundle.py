"""The bundle: PyInstaller's folder, with our icon and the licences of all that is in it."""

import re
import shutil
import struct
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterator
from importlib import metadata
from importlib.resources import files
from pathlib import Path

from build_steps import BUNDLE, DIST, MAC_APP, RECIPES, WORK, BuildError, call

ICON = WORK / ("npuscope.icns" if sys.platform == "darwin" else "npuscope.ico")
_ICON_SIZES_PX = (16, 20, 24, 32, 40, 48, 64, 256)
_LICENCE = re.compile("licen[cs]e|copying|notice", re.IGNORECASE)


def bundle() -> None:
    WORK.mkdir(exist_ok=True)
    ICON.write_bytes(_drawn_icon(1024, "icns") if sys.platform == "darwin" else windows_icon())
    options = ("--noconfirm", "--log-level", "WARN", "--workpath", WORK, "--distpath", DIST)
    call(sys.executable, "-m", "PyInstaller", *options, RECIPES / "npuscope.spec", "--", ICON)
    with tempfile.TemporaryDirectory() as folder:  # a module that was missed shows only when run
        trial = ("snapshot", "--demo", "-o", Path(folder, "trial.png"))
        call(BUNDLE / "npuscope", *trial, NPUSCOPE_CACHE=folder)
    licences = BUNDLE / "licences"
    modules = (WORK / "npuscope" / "modules.txt").read_text("utf-8").split()
    for name, file in (*qt_licences(), *python_licences(modules), *_system_licences()):
        (licences / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, licences / name)
    if sys.platform == "darwin":
        shutil.copytree(licences, MAC_APP / "Contents/Resources/licences")
        call("codesign", "--force", "--sign", "-", MAC_APP)  # new files break PyInstaller's seal


def windows_icon() -> bytes:
    """A PNG for each size, behind a directory. Qt's own writer keeps only one size."""
    pictures = {size_px: _drawn_icon(size_px, "png") for size_px in _ICON_SIZES_PX}
    head = struct.pack("<3H", 0, 1, len(pictures))
    offset = len(head) + 16 * len(pictures)
    for size_px, picture in pictures.items():
        head += struct.pack("<4B2H2I", *[size_px % 256] * 2, 0, 0, 1, 32, len(picture), offset)
        offset += len(picture)
    return head + b"".join(pictures.values())


def _drawn_icon(size_px: int, kind: str) -> bytes:
    try:
        from PySide6.QtCore import QBuffer, QSize
        from PySide6.QtGui import QImageReader, QImageWriter
    except ImportError as error:
        raise BuildError(f"The bundle needs Qt, which cannot be loaded: {error}.") from error
    reader = QImageReader(str(files("npuscope_resources") / "npuscope.svg"))
    reader.setScaledSize(QSize(size_px, size_px))
    picture = QBuffer()
    if not QImageWriter(picture, kind.encode()).write(reader.read()):
        raise BuildError(f"Qt cannot draw the icon as {kind}.")
    return bytes(picture.data().data())


def qt_licences() -> Iterator[tuple[str, Path]]:
    yield "README.txt", RECIPES / "licences.txt"
    for name in ("LGPL-3.0.txt", "GPL-3.0.txt"):  # the first builds on the second
        yield name, Path(str(metadata.distribution("spdx").locate_file(f"spdx/data/{name}")))


def python_licences(modules: list[str]) -> Iterator[tuple[str, Path]]:
    """Of Python, and of the packages that these top-level modules come from."""
    folders = (sysconfig.get_path("stdlib"), sys.base_prefix)
    if not (own := [file for folder in folders for file in Path(folder).glob("LICENSE*.txt")]):
        raise BuildError(f"Python's licence is in neither {' nor '.join(folders)}.")
    yield "python/LICENSE.txt", own[0]
    owners = metadata.packages_distributions()
    for name in {name for module in (*modules, "PyInstaller") for name in owners.get(module, ())}:
        for listed in metadata.files(name) or ():
            if ".dist-info" in str(listed) and _LICENCE.search(str(listed)):
                yield f"{name}/{'/'.join(listed.parts[1:])}", Path(str(listed.locate()))


def _system_licences() -> Iterator[tuple[str, Path]]:
    """Of the Debian libraries that were copied in, and the common texts that they refer to."""
    if not shutil.which("dpkg-query"):
        return
    sources = (WORK / "npuscope" / "sources.txt").read_text("utf-8").splitlines()
    names = [f"*/{Path(one).name}" for one in sources if re.match("(/usr)?/lib", one)]
    owners = subprocess.run(["dpkg-query", "-S", *names], capture_output=True, text=True).stdout
    for package in {line.partition(":")[0] for line in owners.splitlines()}:
        if (file := Path("/usr/share/doc", package, "copyright")).exists():
            yield f"{package}/copyright", file
    yield from ((f"common/{f.name}", f) for f in Path("/usr/share/common-licenses").glob("*"))

# PyInstaller's recipe for Linux, Windows and macOS. build_bundle.py runs it.
import re
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

here = Path(SPECPATH)
icon = None if sys.platform == "linux" else sys.argv[1]
QT_UNUSED = "DBus Designer Help Network Qml Quick QuickWidgets Sql Test UiTools Xml".split()
UNUSED = "dask distributed matplotlib mypy psutil pytest scipy setuptools tkinter yaml".split()
UNUSED.append("readline")  # under the GPL
# Qt's plugins pull these in. The Linux platform plugins need Qt's D-Bus library itself.
UNUSED_FILES = re.compile(
    r"Qt6?(Network|Pdf|Qml|Quick|VirtualKeyboard|EglFS|EglFs)"
    r"|plugins[/\\](tls|networkinformation|generic|egldeviceintegrations)"
    r"|q(eglfs|linuxfb|minimalegl|vkkhrdisplay|vnc|gtk3|pdf|tiff|webp|virtualkeyboardplugin)\."
    r"|libqtvirtualkeyboard|(Qt|PySide6)[/\\]translations[/\\](?!qtbase_zh_CN)"
    r"|opengl32sw|qdirect2d"
    r"|^lib(gtk|gdk|atk|atspi|cairo|pango|epoxy|pixman|thai|datrie|fribidi|gssapi|krb5|k5crypto)"
)

found = Analysis(
    [str(here / "frozen.py")],
    pathex=[str(here.parent / "app"), str(here.parent / "resources")],
    # Readers and panels are imported by name, and compiled modules import from C.
    hiddenimports=[
        *(name for top in ("npuscope", "isal", "msgspec") for name in collect_submodules(top)),
        "npuscope_resources",
    ],
    datas=[*collect_data_files("npuscope_resources"), *copy_metadata("npuscope")],
    excludes=[*UNUSED, *(f"PySide6.Qt{name}" for name in QT_UNUSED)],
)
binaries, datas = (
    [entry for entry in entries if not UNUSED_FILES.search(entry[0])]
    for entries in (found.binaries, found.datas)
)
# The record of where the package was installed from names a folder of the machine that built it.
datas = [entry for entry in datas if not re.search("direct_url|RECORD$", entry[0])]
archive = PYZ(found.pure)


def program(name, console):
    return EXE(archive, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon)


# A program without a console has no pipes on Windows, so commands and workers have their own.
programs = [program("npuscope", True)]
if sys.platform != "linux":
    programs.append(program("npuscope-window", False))
folder = COLLECT(*programs, binaries, datas, name="npuscope")
# Whose licences are due.
(Path(workpath) / "sources.txt").write_text("\n".join(entry[1] for entry in binaries), "utf-8")
modules = {re.split(r"[./\\]", entry[0])[0] for entry in (*found.pure, *binaries)}
(Path(workpath) / "modules.txt").write_text("\n".join(modules), "utf-8")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="npuscope.app",
        icon=icon,
        info_plist={
            "CFBundleExecutable": "npuscope-window",
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {"CFBundleTypeRole": "Viewer", "CFBundleTypeExtensions": ["npuscope", "npusummary"]}
            ],
        },
    )

"""The Windows installer of the bundle. installer.nsi says what it does."""

import os
import shutil
from importlib import metadata
from pathlib import Path, PureWindowsPath

from build_bundle import ICON
from build_steps import BUNDLE, DIST, RECIPES, WORK, call, package_name

from npuscope.store.suffixes import capture_patterns


def find_makensis() -> str | None:
    """NSIS does not put itself on PATH."""
    roots = filter(None, map(os.environ.get, ("ProgramFiles(x86)", "ProgramFiles")))
    folders = [os.environ.get("PATH", ""), *(str(Path(root, "NSIS")) for root in roots)]
    return shutil.which("makensis", path=os.pathsep.join(folders))


def installer() -> None:
    (listing := WORK / "installer_lists.nsh").write_text(lists(BUNDLE), "utf-8")
    defines = {
        "VERSION": metadata.version("npuscope"),
        "BUNDLE": BUNDLE,
        "ICON": ICON,
        "LISTS": listing,
        "OUTPUT": DIST / f"{package_name()}-setup.exe",
    }
    options = [f"-D{name}={value}" for name, value in defines.items()]
    call(
        find_makensis(), "-V2", "-WX", "-INPUTCHARSET", "UTF8", *options, RECIPES / "installer.nsi"
    )


def lists(bundle: Path) -> str:
    """NSIS macros that follow the product: its suffixes, and every file to remove by name."""
    offers = [f'!insertmacro Offer "{one.lstrip("*")}"' for one in capture_patterns().split()]
    removals = []
    for path in sorted(bundle.rglob("*"), reverse=True):  # a folder comes after what it holds
        name = str(PureWindowsPath(path.relative_to(bundle))).replace("$", "$$")
        removals.append(f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{name}"')
    macros = {"OfferForCaptures": offers, "RemoveBundle": removals}
    return "".join(
        "\n".join((f"!macro {name}", *lines, "!macroend\n")) for name, lines in macros.items()
    )

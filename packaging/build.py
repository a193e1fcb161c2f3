"""Builds packages into dist/: python3 packaging/run.py build [PACKAGE...]

  wheel      for pip
  bundle     a folder that runs without Python, on the system that built it
  zip        the bundle in one file
  deb        the bundle as a Debian package (Linux)
  installer  the bundle as a per-user installer (Windows)

With no name, it builds all that suit this system.
"""

import platform
import shutil
import sys
from collections.abc import Callable
from typing import NamedTuple

from build_bundle import bundle
from build_deb import deb
from build_installer import find_makensis, installer
from build_steps import BUNDLE, DIST, MAC_APP, ROOT, BuildError, call, package_name


def wheel() -> None:
    call(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", DIST, ROOT)


def portable_zip() -> None:
    if sys.platform == "darwin":  # the app's signature covers its symbolic links
        call("ditto", "-c", "-k", "--keepParent", MAC_APP, DIST / f"{package_name()}.zip")
    else:
        shutil.make_archive(str(DIST / package_name()), "zip", DIST, BUNDLE.name)


class Package(NamedTuple):
    make: Callable[[], None]
    holds_bundle: bool = False


PACKAGES = {
    "wheel": Package(wheel),
    "bundle": Package(bundle, holds_bundle=True),
    "zip": Package(portable_zip, holds_bundle=True),
    "deb": Package(deb, holds_bundle=True),
    "installer": Package(installer, holds_bundle=True),
}
_USUAL = {"Linux": ["deb"], "Windows": ["zip", "installer"]}


def obstacle(name: str) -> str:
    """Why the package cannot be built here, or nothing."""
    match name:
        case "deb" if platform.system() != "Linux":
            return "The deb can be built only on Linux."
        case "deb" if not shutil.which("dpkg-deb"):
            return "The deb needs dpkg-deb. Install the package dpkg."
        case "installer" if platform.system() != "Windows":
            return "The installer can be built only on Windows."
        case "installer" if not find_makensis():
            return "The installer needs NSIS 3. Install it with `winget install NSIS.NSIS`."
    return ""


def plan(names: list[str]) -> list[str]:
    """What to build, in order. The bundle is made anew, since the one in dist/ may be stale."""
    if unknown := [name for name in names if name not in PACKAGES]:
        raise BuildError(f"There is no package {unknown[0]!r}. Choose from {', '.join(PACKAGES)}.")
    wanted = set()
    for name in names or ["wheel", "bundle", *_USUAL.get(platform.system(), ["zip"])]:
        if not (why := obstacle(name)):
            wanted |= {name, "bundle"} if PACKAGES[name].holds_bundle else {name}
        elif names:
            raise BuildError(why)
        else:
            print(f"Skipping the {name}. {why}", file=sys.stderr)
    return [name for name in PACKAGES if name in wanted]


def main(names: list[str]) -> None:
    if {"-h", "--help"} & set(names):
        print(__doc__)
        return
    try:
        for name in plan(names):
            print(f"Building the {name}", flush=True)
            PACKAGES[name].make()
    except (BuildError, OSError) as error:
        sys.exit(f"The build stopped. {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    print(f"The packages are in {DIST}")


if __name__ == "__main__":
    main(sys.argv[1:])

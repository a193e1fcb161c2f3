"""Builds the packages into dist/: python3 packaging/run.py build [wheel] [bundle] [deb]"""

import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from npuscope.cli import launcher

ROOT = Path(__file__).resolve().parents[1]
WORK, DIST = ROOT / "build", ROOT / "dist"
BUNDLE = DIST / "npuscope"
_LICENCE = re.compile("licen[cs]e|copying|notice", re.IGNORECASE)
_NOTICE = """\
This bundle holds the third-party software named by the folders here, each under its own licence.

Qt and PySide6 are used under the GNU LGPL, version 3 (common/LGPL-3, or
https://www.gnu.org/licenses/lgpl-3.0.txt). They are unmodified, and are separate shared
libraries in _internal/PySide6, which you may replace. Their source is at https://download.qt.io.
"""


def call(*command: object) -> str:
    words = list(map(str, command))
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def wheel() -> None:
    call(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", DIST, ROOT)


def bundle() -> None:
    options = ("--noconfirm", "--log-level", "WARN", "--workpath", WORK, "--distpath", DIST)
    call(sys.executable, "-m", "PyInstaller", *options, ROOT / "packaging" / "npuscope.spec")
    with tempfile.TemporaryDirectory() as folder:  # a module that was missed shows only when run
        trial = [BUNDLE / "npuscope", "snapshot", "--demo", "-o", Path(folder, "trial.png")]
        subprocess.run(
            list(map(str, trial)), check=True, env={**os.environ, "NPUSCOPE_CACHE": folder}
        )
    licences = BUNDLE / "licences"
    for name, file in (*_python_licences(), *_system_licences()):
        (licences / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, licences / name)
    (licences / "README.txt").write_text(_NOTICE)
    if sys.platform == "darwin":
        shutil.copytree(licences, DIST / "npuscope.app/Contents/Resources/licences")


def deb() -> None:
    """Of the bundle that is in dist/."""
    root = WORK / "deb"
    shutil.rmtree(root, ignore_errors=True)
    shutil.copytree(BUNDLE, root / "opt/npuscope", symlinks=True)
    (root / "usr/bin").mkdir(parents=True)
    (root / "usr/bin/npuscope").symlink_to("/opt/npuscope/npuscope")
    launcher.install(root / "usr/share", "npuscope")
    size_bytes = sum(file.lstat().st_size for file in root.rglob("*"))
    fields = {
        "Package": "npuscope",
        "Version": metadata.version("npuscope"),
        "Architecture": call("dpkg", "--print-architecture"),
        "Maintainer": "The npuscope project",
        "Section": "devel",
        "Priority": "optional",
        "Installed-Size": size_bytes >> 10,
        # The bundle holds this machine's libraries, so it needs this machine's C library.
        "Depends": f"libc6 (>= {platform.libc_ver()[1]}), libgl1, libegl1, libxcb1, "
        "fontconfig-config, shared-mime-info, desktop-file-utils",
        "Recommends": "fonts-noto-cjk",
        "Description": metadata.metadata("npuscope")["Summary"],
    }
    (root / "DEBIAN").mkdir()
    (root / "DEBIAN/control").write_text("".join(f"{k}: {v}\n" for k, v in fields.items()))
    call("dpkg-deb", "--root-owner-group", "-z1", "--build", root, DIST)


def _python_licences() -> Iterator[tuple[str, Path]]:
    yield (
        "python/LICENSE.txt",
        next(
            file
            for folder in (sysconfig.get_path("stdlib"), sys.base_prefix)
            if (file := Path(folder, "LICENSE.txt")).exists()
        ),
    )
    needed = ["npuscope"]
    for name in needed:
        for line in metadata.requires(name) or ():
            is_bundled = ";" not in line or line.endswith("extra == 'window'")
            if is_bundled and (other := re.split(r"[^\w.-]", line)[0]) not in needed:
                needed.append(other)
    for name in (*needed[1:], "pyinstaller"):
        for listed in metadata.files(name) or ():
            if ".dist-info" in str(listed) and _LICENCE.search(str(listed)):
                yield f"{name}/{'/'.join(listed.parts[1:])}", Path(str(listed.locate()))


def _system_licences() -> Iterator[tuple[str, Path]]:
    """Of the Debian libraries that were copied in, and the common texts that they refer to."""
    if not shutil.which("dpkg-query"):
        return
    sources = (WORK / "npuscope" / "sources.txt").read_text().splitlines()
    names = [f"*/{Path(one).name}" for one in sources if re.match("(/usr)?/lib", one)]
    owners = subprocess.run(["dpkg-query", "-S", *names], capture_output=True, text=True).stdout
    for package in {line.partition(":")[0] for line in owners.splitlines()}:
        if (file := Path("/usr/share/doc", package, "copyright")).exists():
            yield f"{package}/copyright", file
    yield from ((f"common/{f.name}", f) for f in Path("/usr/share/common-licenses").glob("*"))


def main(names: list[str]) -> None:
    targets = {"wheel": wheel, "bundle": bundle, "deb": deb}
    if set(names) - targets.keys():
        sys.exit(__doc__)
    for name in names or [name for name in targets if name != "deb" or shutil.which("dpkg-deb")]:
        print(f"Building the {name}", flush=True)
        targets[name]()


if __name__ == "__main__":
    main(sys.argv[1:])

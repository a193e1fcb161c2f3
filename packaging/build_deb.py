"""The Debian package of the bundle."""

import platform
import shutil
from importlib import metadata

from build_steps import BUNDLE, DIST, WORK, call

from npuscope.cli import launcher


def deb() -> None:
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
        "libwayland-cursor0, fontconfig-config, shared-mime-info, desktop-file-utils",
        "Recommends": "fonts-noto-cjk",
        "Description": metadata.metadata("npuscope")["Summary"],
    }
    (root / "DEBIAN").mkdir()
    (root / "DEBIAN/control").write_text("".join(f"{k}: {v}\n" for k, v in fields.items()))
    call("dpkg-deb", "--root-owner-group", "-z1", "--build", root, DIST)

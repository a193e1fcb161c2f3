import re
import struct
import sys
from importlib import import_module
from importlib.resources import files
from pathlib import Path

import pytest
from PySide6.QtGui import QImage

from npuscope.store.suffixes import capture_patterns

RECIPES = Path(__file__).resolve().parents[2] / "packaging"


@pytest.fixture
def recipe(monkeypatch):
    monkeypatch.syspath_prepend(RECIPES)
    return import_module


@pytest.fixture
def build(recipe, monkeypatch):
    """On Linux with every tool. It lists in `made` what it would have built."""
    module, made = recipe("build"), []
    monkeypatch.setattr(module, "made", made, raising=False)
    for name, one in module.PACKAGES.items():
        monkeypatch.setitem(module.PACKAGES, name, one._replace(make=lambda n=name: made.append(n)))
    monkeypatch.setattr("platform.system", lambda: "Linux")
    monkeypatch.setattr("shutil.which", lambda name, path=None: name)
    return module


@pytest.mark.parametrize(
    ("system", "asked", "made"),
    [
        ("Linux", "wheel", "wheel"),
        ("Linux", "deb", "bundle deb"),
        ("Linux", "deb zip bundle", "bundle zip deb"),
        ("Linux", "", "wheel bundle deb"),
        ("Windows", "installer", "bundle installer"),
        ("Windows", "", "wheel bundle zip installer"),
        ("Darwin", "", "wheel bundle zip"),
    ],
)
def test_a_package_comes_after_one_fresh_bundle(build, monkeypatch, system, asked, made):
    monkeypatch.setattr("platform.system", lambda: system)
    build.main(asked.split())
    assert build.made == made.split()


@pytest.mark.parametrize(
    ("system", "asked", "cause"),
    [
        ("Linux", "deb", "needs dpkg-deb"),
        ("Linux", "installer", "only on Windows"),
        ("Windows", "installer", "needs NSIS"),
        ("Windows", "deb", "only on Linux"),
        ("Linux", "rpm", "no package 'rpm'. Choose from wheel, bundle"),
    ],
)
def test_what_cannot_be_built_is_refused_before_any_work(build, monkeypatch, system, asked, cause):
    monkeypatch.setattr("platform.system", lambda: system)
    monkeypatch.setattr("shutil.which", lambda name, path=None: None)
    with pytest.raises(SystemExit, match=cause):
        build.main(["wheel", asked])
    assert build.made == []


def test_a_package_that_was_not_named_is_skipped_aloud(build, monkeypatch, capsys):
    monkeypatch.setattr("shutil.which", lambda name: None)
    build.main([])
    assert build.made == ["wheel", "bundle"]
    assert "Skipping the deb. The deb needs dpkg-deb" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ([sys.executable, "-S", "-c", "print(6 * 7); raise SystemExit(3)"], r"(?s)status 3.*\n42"),
        (["no-such-tool"], "no-such-tool cannot be run"),
    ],
)
def test_a_failed_step_is_named_and_stops_the_build(build, monkeypatch, command, said):
    monkeypatch.setitem(build.PACKAGES, "bundle", build.Package(lambda: build.call(*command)))
    with pytest.raises(SystemExit, match=said):
        build.main(["deb"])
    assert build.made == []


def test_the_installer_owns_our_types_and_only_offers_for_the_rest(recipe, tmp_path):
    script = (RECIPES / "installer.nsi").read_text("utf-8")
    mime_types = (files("npuscope_resources") / "npuscope.xml").read_text("utf-8")
    own = sorted(re.findall(r'pattern="\*(\.\w+)"', mime_types))
    assert own == [".npuscope", ".npusummary"]
    assert re.findall(r'insertmacro Own "(.*?)"', script) == own
    assert re.findall(r'insertmacro Disown "(.*?)"', script) == own
    offered = re.findall(r'Offer "(.*?)"', recipe("build_installer").lists(tmp_path))
    assert [f"*{suffix}" for suffix in offered] == capture_patterns().split()
    assert {".json", ".db", ".gz", ".csv"} <= set(offered)


def test_the_uninstaller_removes_each_file_by_name_and_then_its_folder(recipe, tmp_path):
    (tmp_path / "lib" / "qt").mkdir(parents=True)
    (tmp_path / "lib" / "qt" / "a$1.dll").touch()
    (tmp_path / "npuscope.exe").touch()
    assert re.findall("(?m)^(?:Delete|RMDir).*", recipe("build_installer").lists(tmp_path)) == [
        r'Delete "$INSTDIR\npuscope.exe"',
        r'Delete "$INSTDIR\lib\qt\a$$1.dll"',
        r'RMDir "$INSTDIR\lib\qt"',
        r'RMDir "$INSTDIR\lib"',
    ]
    assert not re.search("RMDir /r", (RECIPES / "installer.nsi").read_text("utf-8"), re.IGNORECASE)


def test_the_icon_is_drawn_at_every_size(recipe):
    icon, sizes_px = recipe("build_bundle").windows_icon(), []
    for at in range(struct.unpack_from("<3H", icon)[2]):
        stated_px, length, offset = struct.unpack_from("<B7x2I", icon, 6 + 16 * at)
        picture = QImage.fromData(icon[offset : offset + length])
        sizes_px.append(size_px := stated_px or 256)
        assert picture.size().toTuple() == (size_px, size_px)
        assert picture.pixelColor(size_px // 2, size_px // 4).name() == "#5aa2f5"
    assert {16, 32, 48, 256} <= set(sizes_px)


def test_the_bundle_gets_the_licences_that_its_notice_names(recipe):
    texts = {name: file.read_text("utf-8") for name, file in recipe("build_bundle").qt_licences()}
    assert "LGPL-3.0.txt and GPL-3.0.txt" in texts["README.txt"]
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in texts["LGPL-3.0.txt"]
    assert "GNU GENERAL PUBLIC LICENSE" in texts["GPL-3.0.txt"]

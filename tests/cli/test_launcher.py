import fnmatch
import re
import sys

import pytest

from npuscope.cli import info
from npuscope.cli.main import main


@pytest.mark.skipif(sys.platform != "linux", reason="the launcher is for Linux")
def test_the_launcher_claims_only_profiles_and_goes_again(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr(sys, "executable", "/my env/100%/python")
    assert main(["launcher", "add"]) == 0
    entry = (tmp_path / "applications/npuscope.desktop").read_text()
    assert 'Exec="/my env/100%%/python" -P -m npuscope %F' in entry
    globs = re.findall('pattern="(.*?)"', (tmp_path / "mime/packages/npuscope.xml").read_text())
    names = ["trace_view.json", "msprof_1.db", "a.npuscope", "package.json", "places.db"]
    assert [name for name in names if any(fnmatch.fnmatch(name, one) for one in globs)] == names[:3]
    assert main(["launcher", "remove"]) == 0
    assert not list(tmp_path.rglob("npuscope.*"))


def test_a_fault_in_a_command_is_logged_and_not_printed(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("NPUSCOPE_CONFIG", str(tmp_path))
    monkeypatch.setattr(info, "run", lambda _: 1 / 0)
    assert main(["info", "x"]) == 1
    said = capsys.readouterr().err
    assert str(tmp_path / "errors.log") in said
    assert "Traceback" not in said
    assert "Traceback" in (tmp_path / "errors.log").read_text()

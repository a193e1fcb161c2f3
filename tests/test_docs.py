import re
import shutil
from pathlib import Path

import pytest

from npuscope.cli.main import _COMMANDS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = [
    code
    for page in PAGES
    for code in re.findall("(?s)```python\n(.*?)```", page.read_text("utf-8"))
]


@pytest.mark.parametrize("code", EXAMPLES, ids=range(len(EXAMPLES)))
def test_an_example_runs_on_the_demo(code, tmp_path, monkeypatch, capsys, demo_folder):
    for name in ("profiles", "dump", "rank0_ascend_pt"):
        shutil.copytree(demo_folder, tmp_path / name)
    monkeypatch.chdir(tmp_path)
    exec(code, {})
    assert capsys.readouterr().out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for name, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            titles = re.findall("(?m)^#+ (.*)", target.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles]


def test_every_page_and_command_is_listed():
    readme, commands = PAGES[0].read_text("utf-8"), (ROOT / "docs/commands.md").read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
    assert [name for name in _COMMANDS if f"`npuscope {name}" not in commands] == []

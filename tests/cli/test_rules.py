"""The user's rules for the roles of kernels: their files, `--rules` and the API."""

import glob
import json

import pytest

import npuscope
from npuscope.cli.main import main
from npuscope.model.errors import InputError
from npuscope.model.kernels import KernelRole, KernelRule
from npuscope.run.rules import load_rules, own_rules_file, treat_as
from tests.support.clusters import write_cluster
from tests.support.kernel_sheets import kernel, write_kernels

ODD_NAMES = ["a[0]", "a0", "a*", "a?", 'say "x"', "back\\slash", "算子😀", "f<int, 2>(x)", "d\x7fl"]
COMMANDS = [
    "info",
    "kernels",
    "operators",
    "steps",
    "gaps",
    "findings",
    "communication",
    "memory",
    "ranks",
    "compare {0}",
    "sql SELECT(1)",
    "report -o {1}.html",
    "summarize -o {1}.gz",
    "snapshot -o {1}.png",
]


@pytest.fixture
def rules(tmp_path):
    file = tmp_path / "rules.toml"
    file.write_text('[[kernel]]\nname = "MatMul*"\nrole = "collective"\n')
    return file


@pytest.mark.parametrize("name", ODD_NAMES)
def test_a_rule_fits_only_the_name_that_it_was_made_for(tmp_path, open_capture, name):
    kernels = [kernel(one, at * 100, 10) for at, one in enumerate(ODD_NAMES)]
    write_kernels(tmp_path, kernels)
    treat_as(KernelRole.COPY, [("name", glob.escape(name))])
    with npuscope.open(tmp_path / "kernel_details.csv") as profile:
        assert [one["name"] for one in profile.kernels() if one["role"] == "copy"] == [name]


def test_a_new_role_replaces_the_old_and_leaves_what_was_written_by_hand(rules):
    own_rules_file().parent.mkdir(parents=True)
    own_rules_file().write_text(by_hand := "# mine\n" + rules.read_text())
    for role in (KernelRole.COPY, KernelRole.P2P):
        treat_as(role, [("type", "Add")])
    first, last = KernelRule(KernelRole.P2P, type="Add"), KernelRule("collective", name="MatMul*")
    assert load_rules([rules]) == (last, first, last)
    treat_as(None, [("type", "Add")])
    assert own_rules_file().read_text("utf-8") == by_hand


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"[[kernel]", "line 1|end of document"),
        (b'[[kernel]]\nrole = "copy"', "no pattern"),
        (b'[[kernel]]\nname = "a"\nrole = "fast"', "fast"),
        (b'[[kernel]]\nnmae = "a"\nrole = "copy"', "nmae"),
        (b'[[kernel]]\nname = 1\nrole = "copy"', "got `int`"),
        (b"\xff\xfe", "not UTF-8"),
        (b"#" * 2**21, "larger than 1 MB"),
    ],
    ids=range(7),
)
def test_a_wrong_file_is_refused_and_not_overwritten(content, cause):
    own_rules_file().parent.mkdir(parents=True)
    own_rules_file().write_bytes(content)
    with pytest.raises(InputError, match=cause):
        treat_as(KernelRole.COPY, [("name", "a")])
    assert own_rules_file().read_bytes() == content


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_reads_its_rules(qapp, tmp_path, capsys, rules, command):
    folder = write_cluster(tmp_path / "run", 1, steps=1)
    name, *rest = (word.format(folder, tmp_path / "out") for word in command.split())
    rules.write_text("[[kernel]")
    assert main([name, str(folder), *rest, "--rules", str(rules)]) == 1
    assert f"The rules in {rules} are wrong" in capsys.readouterr().err


def test_the_figures_follow_the_rules(tmp_path, capsys, rules):
    folder = write_cluster(tmp_path / "run", 1, steps=1)

    def computing_ns(*words):
        assert main(["steps", str(folder), "--json", *words]) == 0
        return json.loads(capsys.readouterr().out)[0]["computing_ns"]

    assert computing_ns() > 0
    assert computing_ns("--rules", str(rules)) == 0
    with npuscope.open(folder, rules=rules) as profile:
        assert profile.steps()[0]["computing_ns"] == 0

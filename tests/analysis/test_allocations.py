import json

import pytest

import npuscope
from npuscope.cli.main import main
from tests.support.memory import write_memory

BLOCKS = [
    ("aten::mm", 400, 1000, None, 0),
    ("aten::add", 500, 2000, None, 0),
    ("aten::mm", 300, 3000, None, 0),
    ("aten::mm", 800, 9000, None, 0),
    ("gone", 10, 100, 200, 0),
]
MAIN, FORWARD = "train.py(1): main", "model.py(7): forward"


def test_live_allocations_are_grouped_by_operator_and_by_stack(tmp_path, capsys):
    calls = [(MAIN, 500, 5000), (FORWARD, 600, 2500)]
    path = write_memory(tmp_path / "t.json", BLOCKS, calls=calls)
    with npuscope.open(path) as profile:
        operators, stacks = profile.memory(by="operator"), profile.memory(by="stack")
        early = profile.memory(by="operator", at_ns=2500)
        with pytest.raises(ValueError, match="operator, stack"):
            profile.memory(by="size")
    assert [(g["operator"], g["size_bytes"], g["count"], g["share"]) for g in operators] == [
        ("aten::mm", 1500, 3, 0.75),
        ("aten::add", 500, 1, 0.25),
    ]
    assert [(g["operator"], g["size_bytes"]) for g in early] == [
        ("aten::add", 500),
        ("aten::mm", 400),
    ]
    assert [(g["python_line"], g["stack"], g["size_bytes"]) for g in stacks] == [
        (FORWARD, [FORWARD, MAIN], 900),
        (None, [], 800),
        (MAIN, [MAIN], 300),
    ]
    assert [one["operator"] for one in stacks[0]["alive"]] == ["aten::add", "aten::mm"]
    assert main(["memory", str(path), "--by", "stack", "--json"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out) == stacks
    assert "with_stack" not in err


def test_the_command_says_why_there_are_no_stacks(tmp_path, capsys):
    assert main(["memory", str(write_memory(tmp_path / "t.json", BLOCKS)), "--by", "stack"]) == 0
    out, err = capsys.readouterr()
    assert "100.0%" in out
    assert "with_stack=True" in err

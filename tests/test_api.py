import json
import subprocess
import sys

import pytest

import npuscope
from npuscope.cli.main import main
from tests.support.windows import write_capture


def test_the_api_gives_what_the_commands_print(tmp_path, capsys):
    folder = str(write_capture(tmp_path))
    with npuscope.open(folder) as profile:
        for answer, words in (
            (profile.info(), ["info"]),
            (profile.kernels(), ["kernels"]),
            (profile.kernels(by="shape", kind="compute"), ["kernels", "--by", "shape"]),
        ):
            assert main([*words, folder, "--json"]) == 0
            assert answer
            assert repr(answer) == repr(json.loads(capsys.readouterr().out))
        with pytest.raises(ValueError, match="type, name, shape, core"):
            profile.kernels(by="colour")
    with pytest.raises(ValueError, match="closed"):
        profile.info()


def test_a_folder_of_ranks_needs_a_rank(tmp_path):
    for rank in (0, 3):
        write_capture(tmp_path, rank)
    with pytest.raises(npuscope.InputError, match=r"(?s)rank=N.*rank 0.*rank 3"):
        npuscope.open(tmp_path)
    with pytest.raises(npuscope.InputError, match=r"(?s)no rank 1.*rank 0.*rank 3"):
        npuscope.open(tmp_path, rank=1)
    with npuscope.open(tmp_path, rank=3) as profile:
        assert [one["rank"] for one in profile.info()["ranks"]] == [3]


def test_imports_are_light_and_commands_need_no_qt(tmp_path):
    script = (
        "import sys, npuscope.cli.main as cli\n"
        "assert not {'numpy', 'apsw', 'PySide6'} & set(sys.modules)\n"
        "assert cli.main(['kernels', sys.argv[1]]) == 0\n"
        "assert 'PySide6' not in sys.modules"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, write_capture(tmp_path)], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr


def test_a_graph_and_its_parts_have_exported_types(demo_folder):
    graph = npuscope.open_graph(demo_folder)
    node = next(one for one in graph.root.walk() if one.in_edges)
    kinds = (npuscope.GraphDocument, npuscope.Graph, npuscope.Node, npuscope.Edge)
    assert tuple(map(type, (graph, graph.root, node, node.in_edges[0]))) == kinds
    assert not hasattr(npuscope, "Capture")

import json

import pytest

import npuscope
from npuscope.cli.main import main
from npuscope.graph.formats import save_graph
from npuscope.model.files import OutputFile
from tests.support.graphs import edges_of, model_of
from tests.support.windows import write_capture


@pytest.fixture
def dump(tmp_path):
    folder = tmp_path / "dump"
    folder.mkdir()
    save_graph(model_of("x0>y0"), OutputFile(folder / "ge_proto_00000001_graph_1_PreRunBegin.txt"))
    final = model_of("x0>cast0 cast0>MatMul_10 k~cast", cast="Cast", MatMul_1="MatMul")
    save_graph(final, OutputFile(folder / "ge_proto_00000009_graph_1_Build.txt"))
    return folder


def printed(capsys, *words):
    assert main(["graph", *map(str, words), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_a_dump_folder_opens_on_its_final_stage(dump, capsys):
    info = printed(capsys, dump)
    assert info == npuscope.open_graph(dump).info()
    keys = ("kind", "stage", "nodes", "data_edges", "control_edges", "subgraphs", "kernels")
    assert [info[key] for key in keys] == ["compute", "Build", 4, 2, 1, 0, None]
    assert printed(capsys, dump, "--stage", "PreRunBegin")["nodes"] == 2


def test_a_profile_gives_nodes_their_time_and_no_task_is_not_zero(dump, tmp_path, capsys):
    linked = (dump, "--profile", write_capture(tmp_path))
    info = printed(capsys, *linked)
    assert (info["kernels"], info["matched_kernels"]) == (3, 1)
    node = printed(capsys, *linked, "--node", "MatMul_1")
    assert (node["type"], node["device_ns"], node["tasks"]) == ("MatMul", 30_003, 1)
    undescribed = {"shape": None, "dtype": None, "format": None}
    assert node["inputs"] == [{"input": 0, "node": "cast", "output": 0, **undescribed}]
    assert printed(capsys, *linked, "--node", "x")["device_ns"] is None
    assert printed(capsys, tmp_path)["matched_kernels"] == 1  # a dump beside the profile


def test_a_profile_alone_gives_its_launch_graph(tmp_path, capsys):
    info = printed(capsys, write_capture(tmp_path))
    assert (info["kind"], info["kernels"], info["matched_kernels"]) == ("launch", 3, 3)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--node", "matmul"], "Did you mean MatMul_1?"),
        (["--stage", "Last"], "Choose from PreRunBegin, Build"),
        (["--step", "1"], "Give the profile"),
    ],
)
def test_a_wrong_choice_names_the_remedy(dump, capsys, words, cause):
    assert main(["graph", str(dump), *words]) == 1
    assert cause in capsys.readouterr().err


def test_the_readable_and_csv_forms_hold_the_facts(dump, capsys):
    assert main(["graph", str(dump), "--node", "cast"]) == 0
    assert "Control inputs   k" in capsys.readouterr().out
    assert main(["graph", str(dump), "--csv"]) == 0
    assert capsys.readouterr().out.splitlines()[1].startswith("compute,root,")


def test_the_api_edits_atomically_and_saves(dump, tmp_path):
    graph = npuscope.open_graph(dump)
    (cast,) = graph.find_nodes_by_type_from_all_nodes(graph.root, "Cast")
    before = edges_of(graph.root)
    with pytest.raises(npuscope.EditError):
        graph.isolate_node(cast, [5])
    assert edges_of(graph.root) == before
    graph.bypass(cast)
    graph.save(tmp_path / "out.txt")
    assert edges_of(npuscope.open_graph(tmp_path / "out.txt").root) == [
        "k~MatMul_1",
        "x0>MatMul_10",
    ]


def test_saving_spares_the_compute_graph_beside_an_execute_graph(demo_folder):
    (paired,) = demo_folder.rglob("*ComputeGraphBeforeLowering.txt")
    with pytest.raises(npuscope.InputError, match="never changed"):
        npuscope.open_graph(demo_folder).save(paired)

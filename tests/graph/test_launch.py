import numpy as np
import pytest

from npuscope.graph.launch import build as launch
from npuscope.graph.launch.build import launch_graph
from npuscope.graph.launch.operators import innermost_operators
from npuscope.graph.model import GraphKind
from npuscope.model.errors import Cancelled, InputError
from npuscope.model.progress import Progress
from tests.support.databases import Profile
from tests.support.graphs import edges_of, node_named
from tests.support.kernel_sheets import kernel, write_kernels
from tests.support.samples import sample


@pytest.fixture
def of_names(tmp_path, open_capture):
    """A kernel table alone, from the names of each step's kernels."""

    def build(*steps):
        named = [(str(step), name) for step, names in enumerate(steps, 1) for name in names]
        rows = [kernel(name, at * 100, 10 + at, step=step) for at, (step, name) in enumerate(named)]
        return open_capture(write_kernels(tmp_path, rows))

    return build


def check_shape(model):
    """Edges run forwards."""
    place = {node: at for at, node in enumerate(model.root.nodes)}
    for node, at in place.items():
        assert all(edge.is_control and place[edge.target] > at for edge in node.out_edges)


def test_operators_give_host_time_and_streams_give_order(tmp_path, open_capture):
    profile = Profile()
    profile.operator("block", 0, 300)
    profile.operator("aten::mm", 10, 110, connections=[1, 2])
    profile.operator("aten::relu", 200, 250, connections=[3])
    profile.operator("aten::sum", 400, 430, connections=[4])
    for connection, (name, call_ns, start_ns, stream) in enumerate(
        [("cast", 20, 1000, 2), ("mm", 50, 1100, 2), ("relu", 210, 900, 5), ("sum", 410, 1200, 2)],
        1,
    ):
        profile.call("launch", call_ns, call_ns + 5, connection=connection)
        profile.kernel(name, start_ns, start_ns + connection, stream=stream, connection=connection)
    capture = open_capture(profile.write(tmp_path / "msprof_1.db"))

    model, timing = launch_graph(capture, Progress())

    cast, mm, relu, _ = nodes = model.root.nodes
    assert [node.name for node in nodes] == ["cast", "mm", "relu", "sum"]
    assert edges_of(model) == ["cast~mm", "mm~relu", "mm~sum"]
    assert capture.slice(int(timing.host.works([mm])[0].ids[0])).name == "aten::mm"
    assert [timing.device.total_ns([node]) for node in nodes] == [1, 2, 3, 4]
    assert timing.device.work_with(0).nodes == (relu,)
    assert timing.host.total_ns([cast, mm]) == 100
    assert model.kind is GraphKind.LAUNCH
    assert "not data flow" in model.receipt.notes[0].text


def test_a_kernel_table_alone_has_a_node_for_each_kernel(of_names):
    model, timing = launch_graph(of_names(["Gather", "Add_0", "Loss"]), Progress())
    assert edges_of(model) == ["Add_0~Loss", "Gather~Add_0"]
    assert node_named(model, "Loss").definition.describe().inputs[0].shape == (8, 8)
    assert not timing.host.of_node
    assert "Record CPU activity" in model.receipt.notes[1].text


def test_the_outermost_wrapper_of_one_operator_gives_the_host_time():
    stacks = np.array([[1, 2, 3], [1, 2, 3], [4, 5, -1], [4, -1, 6], [4, -1, -1], [-1, -1, -1]])
    assert innermost_operators(stacks) == {1: [0, 1], 5: [2], 6: [3]}


def test_steps(of_names):
    capture = of_names("abcde", "ab", "cd", "ef")
    model, timing = launch_graph(capture, Progress(), "3")
    assert edges_of(model) == ["c~d"]
    assert (timing.kernels, timing.matched_kernels) == (2, 2)
    with pytest.raises(InputError, match="no step '9'"):
        launch_graph(capture, Progress(), "9")


def test_kernels_past_the_limit_are_counted(of_names, monkeypatch):
    monkeypatch.setattr(launch, "MAX_KERNELS", 3)
    model, timing = launch_graph(of_names("abcde"), Progress())
    assert (timing.kernels, timing.matched_kernels, model.receipt.warnings[0].count) == (5, 3, 2)


def test_it_can_be_cancelled(of_names):
    progress = Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        launch_graph(of_names("ab"), progress)


def test_the_demo_links_forward_to_backward(open_capture, demo_folder):
    capture = open_capture(demo_folder)
    model, timing = launch_graph(capture, Progress(), capture.steps[-1].name)
    check_shape(model)
    assert model.synthetic

    def caller(node):
        return capture.slice(int(timing.host.works([node])[0].ids[0])).name

    first = next(node for node in model.root.nodes if caller(node) == "aten::embedding")
    assert any("EmbeddingBackward0" in caller(edge.target) for edge in first.out_edges)


def test_a_real_database_and_a_text_export_of_one_workload_agree(open_capture):
    found = []
    for export in ("db", "text"):
        capture = open_capture(sample(f"ascend/{export}/level2/rank0_ascend_pt"))
        model, timing = launch_graph(capture, Progress(), capture.steps[-1].name)
        check_shape(model)
        assert timing.matched_kernels == len(timing.host.of_node) == 191
        found.append(len(edges_of(model)))
    assert found[0] == found[1]

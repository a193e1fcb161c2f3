import csv
from graphlib import TopologicalSorter

from npuscope.demo import training
from npuscope.graph.execute.context import kernel_context
from npuscope.graph.execute.roles import ExeRole, role_of
from npuscope.graph.formats.discover import final_source, find_graphs
from npuscope.graph.loader import open_model
from npuscope.graph.model import GraphKind
from npuscope.model.progress import Progress
from tests.support.execute_graphs import open_file, write_execute_graph


def test_every_launch_of_the_demo_s_graph_runs_once_a_step(demo_folder):
    sources = find_graphs(demo_folder, Progress())
    model = open_model(final_source(sources), Progress())
    assert model.kind is GraphKind.EXECUTE
    for each in (open_model(source, Progress()) for source in sources):
        assert each.synthetic
        assert not each.receipt.warnings
    with next(demo_folder.rglob("kernel_details.csv")).open() as file:
        kernels = [(row["Name"], row["Type"]) for row in csv.DictReader(file)]
    launches = [node for node in model.walk() if role_of(node.type) is ExeRole.LAUNCH]
    contexts = [kernel_context(model, node) for node in launches]
    assert {kernels.count((one.node_name, one.node_type)) for one in contexts} == {training.STEPS}
    computing = {name for name, _ in kernels if not name.startswith("hcom_")}
    assert {one.node_name for one in contexts} == computing
    attrs = [attr for one in contexts for attr in one.attrs()]
    assert ("transpose_x2", True) in attrs
    assert not any(isinstance(attr.value, bytes) for attr in attrs)


def test_a_generated_graph_has_the_size_asked_for_and_no_cycle(tmp_path):
    path = tmp_path / "graph.txt"
    write_execute_graph(path, 1000)
    model = open_file(path)
    nodes = list(model.walk())
    assert 1000 <= len(nodes) < 1250
    assert path.stat().st_size > 2000 * len(nodes)  # so 50,000 nodes are over 100 MB
    assert not model.receipt.warnings
    sources = {node: [edge.source for edge in node.in_edges] for node in nodes}
    assert len(list(TopologicalSorter(sources).static_order())) == len(nodes)

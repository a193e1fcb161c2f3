import pytest

from npuscope.graph.formats.discover import final_source, find_graphs
from npuscope.model.progress import Progress
from tests.support.graph_files import as_text, graph, op
from tests.support.systems import symlink

PROTO = as_text({"graph": graph("g", op("a"))})
ONNX = 'ir_version: 4\nproducer_name: "GE"\n'


def dump(folder, *names):
    folder.mkdir(parents=True, exist_ok=True)
    for name in names:
        (folder / name).write_text(ONNX if "onnx" in name else PROTO)


def test_stages_come_in_order_once_each(tmp_path):
    folder = tmp_path / "dumps" / "pid_1_deviceid_0"
    dump(
        folder,
        "ge_proto_00000001_graph_1_PreRunBegin.txt",
        "ge_onnx_00000001_graph_1_PreRunBegin.pbtxt",
        "ge_onnx_00000002_graph_1_AfterInfershape.pbtxt",
        "ge_proto_00000003_graph_1_Build.txt",
        "ge_proto_00000004_graph_1_Build_sub_graph_0.txt",
        "ge_proto_00000005_graph_1_ComputeGraphBeforeLowering.txt",
        "ge_proto_00000006_graph_0_ExecuteGraphAfterSplit.txt",
        "ge_proto_00000007_graph_2_ComputeGraphBeforeLowering.txt",
        "ge_proto_00000008_graph_0_ExecuteGraphAfterSplit.txt",
        "ge_proto_00000009_aclop_graph_3_Build.txt",
    )
    sources = find_graphs(tmp_path, Progress())
    assert [source.path.name.split("_")[2][-1] for source in sources] == list("12356789")
    assert (sources[0].format, sources[0].stage, sources[0].graph_id) == (
        "ge_proto",
        "PreRunBegin",
        1,
    )
    assert [sources[n].compute_graph for n in (2, 4, 6)] == [None, sources[3].path, sources[5].path]
    assert final_source(sources) == sources[6]
    assert final_source(sources[:4]) == sources[2]
    assert final_source(sources[:2]) == sources[1]
    assert find_graphs(sources[4].path, Progress()) == [sources[4]]


def test_torchair_ends_on_the_optimized_graph(tmp_path):
    dump(
        tmp_path, *(f"dynamo_{s}_graph_1_rank_0_pid_1_ts_2.txt" for s in ("optimized", "original"))
    )
    assert final_source(find_graphs(tmp_path, Progress())).stage == "dynamo_optimized"


@pytest.mark.parametrize("has_loop", [False, True])
def test_the_search_has_a_bounded_depth(tmp_path, has_loop):
    dump(tmp_path / "a/b/c/d", "graph.txt")
    if has_loop:
        symlink(tmp_path / "a/loop", tmp_path)
    assert find_graphs(tmp_path, Progress()) == []
    assert len(find_graphs(tmp_path / "a", Progress())) == 1
    assert find_graphs(tmp_path / "missing", Progress()) == []


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"\n\nName,Type\n",
        b'{"traceEvents": []}',
        b'{"name": "x", "ph": "X"}',
        b"graph { a -- b }",
        b'ir_version: 8\nproducer_name: "pytorch"\n',
        b"\x08\x07\x12\x07pytorch",
        b"SQLite format 3\0",
    ],
)
def test_other_files_are_not_graphs_whatever_their_name(tmp_path, content):
    (tmp_path / "ge_proto_00001_Build.txt").write_bytes(content)
    assert find_graphs(tmp_path, Progress()) == []

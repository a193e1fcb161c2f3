"""A refusal says what the file is, and what to do with it."""

import gzip
import shutil
from contextlib import closing
from pathlib import Path

import apsw
import pytest

import npuscope
from npuscope.graph.formats.discover import find_graphs
from npuscope.graph.loader import open_model
from npuscope.model.progress import Progress
from npuscope.store.loader import find_sources

CASES = Path(__file__).parents[1] / "cases" / "workloads"
GRAPH = CASES / "ge_onnx_api_dump.pbtxt"
PACKETS = b"\x0a\x04\x40\x01\x50\x01" * 3


def refusal(path):
    with pytest.raises(npuscope.InputError) as raised:
        npuscope.open(path)
    return str(raised.value)


@pytest.mark.parametrize(
    ("name", "content", "what", "remedy"),
    [
        ("a", b"NVIDIA Tegra Profiler Report 2025@1", "Nsight Systems report", "torch.profiler"),
        ("a.qdrep", b"\x01\x00", "Nsight Systems report", "torch.profiler"),
        ("a", b"NVR\x00\x02", "Nsight Compute report", "torch.profiler"),
        ("a", PACKETS, "Perfetto protobuf", "traceconv json"),
        ("a.gz", gzip.compress(PACKETS, mtime=0), "Perfetto protobuf", "traceconv json"),
        ("a", b"\x0a\x90\x01\x08\x01\x12\x09/host:CPU", "XPlane", "XProf"),
        ("a", b'"Kind","Kernel_Name","Start_Timestamp"\n', "rocprof table", "pftrace"),
        ("a", b"Index,KernelName,gpu-id,BeginNs,EndNs,DurationNs\n", "rocprof table", "pftrace"),
        ("a.json", b'{"rocprofiler-sdk-tool":[]}', "rocprof's own JSON", "pftrace"),
        ("a", b"block_id,sub_block_id,aiv_time(us)\n", "`msprof op`", "MindStudio Insight"),
        ("OpBasicInfo.csv", b"Op Name,Task Duration(us)\na,1\n", "`msprof op`", "plain `msprof`"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_tools_files_are_named(tmp_path, name, content, what, remedy):
    (tmp_path / name).write_bytes(content)
    for path in (tmp_path / name, tmp_path):
        assert what in refusal(path)
        assert remedy in refusal(path)
    shutil.copy(CASES / "sglang_merged.trace.json", tmp_path)
    assert what in find_sources(tmp_path)[0].left_out[0]


@pytest.mark.parametrize(
    ("table", "what"), [("StringIds", "Nsight Systems"), ("rocpd_kernel_dispatch_1", "rocpd")]
)
def test_other_tools_databases_are_named(tmp_path, table, what):
    with closing(apsw.Connection(str(tmp_path / "a"))) as db:
        db.execute(f"CREATE TABLE {table} (id)")
    assert what in refusal(tmp_path / "a")


def test_blank_lines_are_no_packets(tmp_path):
    (tmp_path / "a").write_text("\n" * 200 + "words")
    assert "plain text" in refusal(tmp_path / "a")


def test_a_graph_is_sent_to_the_graph_command(tmp_path):
    shutil.copy(GRAPH, tmp_path)
    assert "is a GE graph, not a profile. Give it to `npuscope graph`" in refusal(GRAPH)
    assert "holds GE graphs, but no profile. Give it to `npuscope graph`" in refusal(tmp_path)


def test_a_graph_in_json_is_no_trace(tmp_path):
    (tmp_path / "a.json").write_text('{"name": "m", "graph": [{"name": "g", "op": []}]}')
    assert "npuscope graph" in refusal(tmp_path / "a.json")


def test_a_dump_that_names_its_graph_as_producer_opens():
    (source,) = find_graphs(GRAPH, Progress())
    nodes = open_model(source, Progress()).root.nodes
    assert [(node.name, node.type) for node in nodes] == [("a", "Data"), ("b", "Relu")]


def test_plain_onnx_is_no_ge_graph(tmp_path):
    (tmp_path / "a.pbtxt").write_text(GRAPH.read_text().replace("ge:", ""))
    assert find_graphs(tmp_path / "a.pbtxt", Progress()) == []

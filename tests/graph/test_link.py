import random
from collections import Counter

import pytest

from npuscope.graph.formats.discover import find_graphs
from npuscope.graph.loader import open_model
from npuscope.graph.model import GraphKind
from npuscope.graph.timing.link import link
from npuscope.model.errors import Cancelled, InputError
from npuscope.model.progress import Progress
from npuscope.model.units import decimal
from tests.support.databases import Profile
from tests.support.executor_logs import log_block, write_log
from tests.support.graphs import model_of, node_named
from tests.support.samples import sample
from tests.support.traces import EPOCH_NS, complete, named, write_trace

NO_MODEL = 4294967295


@pytest.fixture
def profile(tmp_path, open_capture):
    """From `name:ns[:model[:step]]` words; kernel n starts at n µs."""

    def build(notation):
        lines = ["Step Id,Model ID,Stream ID,Name,Start Time(us),Duration(us)"]
        for row, word in enumerate(notation.split()):
            name, own_ns, model_id, step = (*word.split(":"), "1", "1")[:4]
            start = decimal(EPOCH_NS + row * 1000)
            lines.append(f"{step},{model_id},2,{name},{start},{decimal(int(own_ns))}")
        (tmp_path / "kernel_details.csv").write_text("\n".join(lines) + "\n")
        return open_capture(tmp_path)

    return build


def totals(node_times):
    works = node_times.works(node_times.of_node)
    return {"+".join(node.name for node in work.nodes): work.total_ns for work in works}


def opened(path):
    return open_model(find_graphs(path, Progress())[0], Progress())


def op(name, type_="Op", originals=(), subgraph=""):
    """A node in ge_proto text."""
    lines = [f'name: "{name}"', f'type: "{type_}"']
    if originals:
        names = [f'      s: "{one}"' for one in originals]
        lines += ["attr {", '  key: "_datadump_original_op_names"', "  value {", "    list {"]
        lines += [*names, "      val_type: VT_LIST_STRING", "    }", "  }", "}"]
    if subgraph:
        lines.append(f'subgraph_name: "{subgraph}"')
    return "  op {\n" + "".join(f"    {line}\n" for line in lines) + "  }\n"


def write_dump(folder, number, stage, **graphs):
    folder.mkdir(exist_ok=True)
    path = folder / f"ge_proto_{number:08}_graph_1_{stage}.txt"
    path.write_text(
        "".join(f'graph {{\n  name: "{k}"\n{"".join(v)}}}\n' for k, v in graphs.items())
    )
    return path


def execute_dump(folder, *main):
    """Each kernel of Main is given as (type, compute node or "")."""
    parts = [
        op(f"{one}_{at}", one, subgraph=one) for at, one in enumerate(("Init", "Main", "DeInit"))
    ]
    kernels = [
        op("_".join(filter(None, (type_, node, str(at)))), type_)
        for at, (type_, node) in enumerate(main)
    ]
    init = [op("Tiling_fc_90", "Tiling")]
    graphs = {"ROOT": parts, "Init": init, "Main": kernels, "DeInit": [op("NoOp_91", "NoOp")]}
    return write_dump(folder, 15, "ExecuteGraphAfterSplit", **graphs)


def test_names_and_helper_tasks_match_and_no_task_is_not_zero(profile):
    model = model_of("data conv idle own_MemSet own")
    capture = profile("conv_MemSet:1 conv:20 conv_AtomicClean:300 idle:0 own_MemSet:7 other:9")
    timing = link(model, capture, Progress())
    assert totals(timing.device) == {"conv": 321, "idle": 0, "own_MemSet": 7}
    assert timing.device.total_ns([node_named(model, "data")]) is None
    assert timing.device.work_with(2).ids.tolist() == [0, 1, 2]
    assert (timing.kernels, timing.matched_kernels) == (6, 5)
    assert timing.notes == ["Model 1: 5 of 6 names match (83%)"]


def test_a_model_that_shares_compiler_made_names_is_left_out(profile):
    capture = profile("cast:1:3 a:2:3 lost:4:3 cast:8:2 cast:16:5 x:32:5")
    timing = link(model_of("cast a"), capture, Progress())
    assert totals(timing.device) == {"cast": 1, "a": 2}
    assert timing.notes[0].startswith("Model 3: 2 of 3")
    assert "left out" in timing.notes[1]


def test_models_that_run_different_parts_of_the_graph_all_count(profile):
    eager = " ".join(f"{name}:8:{NO_MODEL}" for name in "dxyz")
    capture = profile(f"a:1:3 b:2:3 c:4:4 {eager} e:16:9 x:1:9 y:1:9")
    timing = link(model_of("a b c d e"), capture, Progress())
    assert totals(timing.device) == {"a": 1, "b": 2, "c": 4, "d": 8}


def test_one_step(profile, tmp_path):
    write_log(tmp_path, log_block(("a", "Tiling", -50, -40), ("a", "Tiling", 500, 530)))
    model, capture = model_of("a"), profile("a:1:1:1 a:2:1:2 a:4:1:2")
    found = [link(model, capture, Progress(), step) for step in ("1", "2", None)]
    assert [totals(one.device)["a"] for one in found] == [1, 6, 7]
    assert [totals(one.host)["a"] for one in found] == [10, 30, 40]
    with pytest.raises(InputError, match="no step"):
        link(model, capture, Progress(), "3")


def test_a_profile_of_something_else_says_so(profile):
    timing = link(model_of("a"), profile("b:1"), Progress())
    assert (timing.matched_kernels, timing.device.of_node) == (0, {})
    assert "No kernel is named after a node" in timing.notes[0]


def test_it_can_be_cancelled(profile):
    progress = Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        link(model_of("a"), profile("a:1"), progress)


def test_totals_equal_a_plain_sum(profile):
    rng = random.Random(5)
    kernels = [
        (f"n{rng.randrange(30)}_", rng.choice(["", "_MemSet"]), rng.randrange(10**12))
        for _ in range(400)
    ]
    names = [f"n{at}_" for at in range(20)]
    expected = Counter()
    for name, _, own_ns in kernels:
        expected.update({name: own_ns} if name in names else {})
    capture = profile(" ".join(f"{name}{suffix}:{own_ns}" for name, suffix, own_ns in kernels))
    assert totals(link(model_of(" ".join(names)), capture, Progress()).device) == expected


def test_a_fusion_table_gives_time_to_the_origins_once(profile, tmp_path):
    (tmp_path / "fusion_op_1.csv").write_text("Model ID,Fusion Op,Original Ops\n1,cr,c;bn;r\n")
    (tmp_path / "fusion_op_2.csv").write_text("something else\n")
    model = model_of("c r p")
    timing = link(model, profile("cr_MemSet:1 cr:10 p:100"), Progress())
    assert totals(timing.device) == {"c+r": 11, "p": 100}
    assert timing.device.total_ns(model.root.nodes) == 111
    assert "fusion_op_2.csv: it lacks the column" in timing.notes[0]


def test_an_earlier_stage_is_traced_through_the_last(profile, tmp_path):
    folder = tmp_path / "dump"
    first = write_dump(folder, 1, "PreRunBegin", g=[op("c"), op("bn"), op("r")])
    middle = write_dump(folder, 2, "Fused", g=[op("cbn", originals=["c", "bn"]), op("r")])
    write_dump(folder, 3, "Build", g=[op("cbnr", originals=["c", "bn", "r"])])
    write_dump(folder, 4, "Build", g=[op("cbnr", originals=["of", "another", "compilation"])])
    capture = profile("cbnr:10")
    assert totals(link(opened(first), capture, Progress()).device) == {"c+bn+r": 10}
    assert totals(link(opened(middle), capture, Progress()).device) == {"cbn+r": 10}


def test_device_time_goes_on_the_launch_kernel(profile, tmp_path):
    kernels = ["Tiling", "AtomicLaunchKernelWithFlag", "LaunchKernelWithFlag"]
    model = opened(execute_dump(tmp_path / "dump", *((type_, "fc") for type_ in kernels)))
    assert model.kind is GraphKind.EXECUTE
    assert totals(link(model, profile("fc_MemSet:1 fc:10"), Progress()).device) == {
        "AtomicLaunchKernelWithFlag_fc_1": 1,
        "LaunchKernelWithFlag_fc_2": 10,
    }


def test_tasks_of_a_static_subgraph_need_the_compute_graph(profile, tmp_path):
    folder = tmp_path / "dump"
    path = execute_dump(folder, ("DavinciModelExecute", "call"), ("LaunchKernelWithFlag", "fc"))
    capture = profile(f"a_MemSet:1:4 a:2:4 b:4:4 fc:8:{NO_MODEL}")
    alone = link(opened(path), capture, Progress())
    assert alone.matched_kernels == 1
    assert "ComputeGraphBeforeLowering" in alone.notes[0]

    top = [op("call", "PartitionedCall", subgraph="static"), op("fc")]
    write_dump(folder, 13, "ComputeGraphBeforeLowering", g=top, static=[op("a"), op("b")])
    assert totals(link(opened(path), capture, Progress()).device) == {
        "DavinciModelExecute_call_0": 7,
        "LaunchKernelWithFlag_fc_1": 8,
    }


def test_logged_host_time_goes_by_node_and_type_in_main(tmp_path, open_capture):
    main = [("Tiling", "fc"), ("AllocMemHbm", "fc"), ("AllocMemHbm", "fc"), ("SyncStream", "")]
    model = opened(execute_dump(tmp_path / "dump", *main))
    events = [
        ("Model", "Execute", 0, 900),
        ("fc", "Tiling", 10, 11),
        ("fc", "AllocMemHbm", 20, 22),
        ("fc", "AllocMemHbm", 30, 34),
        ("UnknownNodeName", "SyncStream", 40, 48),
    ]
    capture = open_capture(write_log(tmp_path, log_block(*events)))
    timing = link(model, capture, Progress())
    assert totals(timing.host) == {
        "Tiling_fc_0": 1,
        "AllocMemHbm_fc_1+AllocMemHbm_fc_2": 6,
        "SyncStream_3": 8,
    }
    (work,) = timing.host.works([node_named(model, "SyncStream_3")])
    assert capture.slice(int(work.ids[0])).name == "SyncStream [UnknownNodeName]"
    assert timing.notes == ["Host time is from GE's executor log: 4 of 4 match"]
    assert totals(link(model_of("fc"), capture, Progress()).host) == {"fc": 7}


def test_node_events_give_host_time_unless_a_log_does(tmp_path, open_capture):
    model = opened(execute_dump(tmp_path / "dump", ("Tiling", "fc"), ("ExecuteOpFunc", "fc")))
    events = [
        complete(f"Node@{type_}", EPOCH_NS + at, own_ns, args={"level": "node", "item_id": "fc"})
        for type_, at, own_ns in (("Tiling", 0, 3), ("launch", 10, 5))
    ]
    write_trace(tmp_path / "trace_view.json", named(1, "CANN") + events)
    timing = link(model, open_capture(tmp_path), Progress())
    assert totals(timing.host) == {"Tiling_fc_0": 3, "ExecuteOpFunc_fc_1": 5}
    write_log(tmp_path, log_block(("fc", "Tiling", 0, 4)))
    assert totals(link(model, open_capture(tmp_path), Progress()).host) == {"Tiling_fc_0": 4}


def test_a_database_gives_the_time_of_launch_calls(tmp_path, open_capture):
    database = Profile()
    database.call("Tiling", 0, 5)
    database.call("launch", 10, 17, connection=1)
    database.kernel("fc_MemSet", 20, 21, connection=1)
    database.kernel("fc", 30, 90, connection=1)
    capture = open_capture(database.write(tmp_path / "msprof_1.db"))
    timing = link(model_of("fc"), capture, Progress())
    assert (totals(timing.device), totals(timing.host)) == ({"fc": 61}, {"fc": 7})


def test_a_real_graph(open_capture):
    model = opened(sample("graphs/ge_proto_00026_afterUBMatch.txt"))
    capture = open_capture(sample("graphs/synthetic/kernel_details_for_00026.csv"))
    timing = link(model, capture, Progress())
    assert (timing.kernels, timing.matched_kernels) == (6, 5)
    assert totals(timing.device)["conv1"] == 163_250


def test_the_reference_execute_graph_matches_all_of_its_log(open_capture):
    model = opened(sample("graphs/synthetic/ge_proto_00000015_graph_0_ExecuteGraphAfterSplit.txt"))
    capture = open_capture(sample("graphs/synthetic/ge_profiling_4242.txt"))
    timing = link(model, capture, Progress())
    assert timing.notes == ["Host time is from GE's executor log: 44 of 44 match"]


def test_real_exports_give_a_launch_call_for_each_kernel(open_capture):
    model = model_of("Conv2D1 trans_TransData_2")
    for export in ("db", "text"):
        capture = open_capture(sample(f"ascend/{export}/level2/rank0_ascend_pt"))
        timing = link(model, capture, Progress())
        calls = [
            capture.slice(int(one)) for work in timing.host.works(model.walk()) for one in work.ids
        ]
        assert [call.name for call in calls] == ["Node@launch"] * timing.matched_kernels != []


@pytest.mark.parametrize(
    ("kernels", "matched"),
    [
        ("trans_Cast_0:5 a:1 b:1", 0),
        ("trans_Cast_0:5 conv:1 a:1 b:1 c:1", 2),
        ("trans_Cast_0:5", 1),
    ],
)
def test_a_few_names_that_every_graph_has_are_no_link(profile, kernels, matched):
    timing = link(model_of("trans_Cast_0 conv"), profile(kernels), Progress())
    assert (timing.matched_kernels, timing.is_linked) == (matched, matched > 0)

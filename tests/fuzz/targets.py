"""Each target damages a sound file, and takes it as far as a user could."""

import gzip
import json
from contextlib import closing
from functools import partial
from random import Random

from npuscope.analysis.info import describe
from npuscope.analysis.kernels.query import kernel_table
from npuscope.graph.details import model_sections, node_sections
from npuscope.graph.formats import save_graph
from npuscope.graph.formats.discover import find_graphs
from npuscope.graph.loader import open_model
from npuscope.model.errors import InputError
from npuscope.model.files import OutputFile
from npuscope.model.progress import Progress
from npuscope.model.table import plain
from npuscope.model.timeline import Role, Window
from npuscope.store import cache
from npuscope.store.loader import find_sources, open_source
from tests.fuzz.mutation import mutated, overwritten
from tests.fuzz.side_files import SIDE_FILES, damage_one_of
from tests.graph.test_readers import onnx_text
from tests.graph.test_readers_save import edit
from tests.support.execute_graphs import compute_op, execute_model, tables
from tests.support.graph_files import DESC, EVERY_KIND, MODEL, as_binary, as_om, as_text, attrs
from tests.support.sheets import kernel_row, sheet_text
from tests.support.traces import EPOCH_NS, all_slices, complete, flow, named


def run_case(target, seed, folder):
    """True if the input opened, and False if it was refused. Anything raised is a fault."""
    try:
        TARGETS[target](Random(seed), folder)
    except InputError:
        return False
    return True


def _events():
    host = complete("aten::mm", EPOCH_NS, 9000, cat="cpu_op", args={"Input Dims": [[2, 3], []]})
    task = {"Task Type": "AI_CORE", "Task Id": 3, "Physic Stream Id": 2, "connection_id": 5}
    device = complete("MatMul", EPOCH_NS + 5000, 2000, pid=2, tid=2, args=task)
    launch = {"correlation": 7, "device": 0, "stream": 7, "grid": [1, 2, 3]}
    memory = {"Total Allocated": 8, "Total Reserved": 16, "Bytes": 8, "Addr": 64, "Device Id": 0}
    others = [
        {"ph": "B", "name": "open"},
        {"ph": "E", "args": {"a": 1}},
        {"ph": "b", "name": "async", "cat": "c", "id": "0x1"},
        {"ph": "e", "name": "async", "cat": "c", "id2": {"local": 1}},
        {"ph": "C", "name": "load", "args": {"a": 1.5, "b": "2"}},
        {"ph": "i", "name": "[memory]", "s": "t", "args": memory | {"Device Type": 1}},
        {"ph": "M", "name": "process_sort_index", "args": {"sort_index": 2}},
    ]
    return [
        *named(1, "Python", {1: "main"}),
        *named(2, "Ascend Hardware", {2: "Stream 2"}),
        complete("ProfilerStep#1", EPOCH_NS, 20_000, cat="user_annotation"),
        host,
        device,
        *flow("async_npu", 1, host, device),
        complete("cudaLaunchKernel", EPOCH_NS + 10, 5, cat="cuda_runtime", args=launch),
        complete("gemm", EPOCH_NS + 50, 5, pid=0, tid=7, cat="kernel", args=launch),
        *({"pid": 1, "tid": 1, "ts": EPOCH_NS // 1000 + n, **e} for n, e in enumerate(others)),
    ]


def _trace(rng, folder):
    wrapped = {"distributedInfo": {"rank": 1}, "baseTimeNanoseconds": 5, "traceEvents": _events()}
    data = mutated(json.dumps(rng.choice([_events(), wrapped])).encode(), rng)
    if rng.random() < 0.1:
        data = rng.choice([overwritten(gzip.compress(data, mtime=0), rng), gzip.compress(data)])
    _view_capture(folder / "trace.json", data)


def _csv(rng, folder):
    cells = {"Step Id": 1, "Device_id": 0, "Stream ID": 2, "Task ID": 3, "Block Dim": 8}
    cells |= {"Wait Time(us)": "0.5", "Input Shapes": '"2,3;4"', "aic_mac_ratio": "0.25"}
    rows = [kernel_row(f"矩阵{n}", EPOCH_NS + 9000 * n, 1500, **cells) for n in range(5)]
    text = sheet_text(rows, delimiter=rng.choice(",,;\t"))
    data = text.encode(rng.choice(["utf-8"] * 4 + ["utf-8-sig", "utf-16", "gbk"]))
    _view_capture(folder / "kernel_details.csv", mutated(data, rng))


def _view_capture(path, data):
    path.write_bytes(data)
    with closing(open_source(find_sources(path)[0])) as capture:
        json.dumps(plain(describe([capture])), allow_nan=False)
        for one in all_slices(capture)[:50]:
            capture.sections(one.id)
            capture.flows_of(one.id)
        for track in capture.tracks:
            if track.role is Role.COUNTER:
                capture.counter_items(track.id, Window(0, 2 * EPOCH_NS))
        for by in (None, "shape"):
            json.dumps(kernel_table(capture, Progress(), by).records(), allow_nan=False)
    cache.discard(capture.folder)


def _graph_text(rng, folder):
    text = as_text(MODEL, step=rng.choice(["  ", "  ", " "]))  # GE's indentation is read lazily
    path = folder / "ge_proto_00001_graph_1_Build.txt"
    _view_graph(path, mutated(text.encode(), rng))


def _om(rng, folder):
    data = as_om(*[MODEL] * rng.choice([1, 1, 2]), wide=rng.random() < 0.5)
    _view_graph(folder / "model.om", rng.choice([mutated, overwritten, overwritten])(data, rng))


def _air(rng, folder):
    data = as_binary(MODEL, packed=rng.random() < 0.5)
    _view_graph(folder / "model.air", rng.choice([mutated, overwritten, overwritten])(data, rng))


def _onnx(rng, folder):
    _view_graph(folder / "ge_onnx_00001_graph_1_Build.pbtxt", mutated(onnx_text().encode(), rng))


def _torchair(rng, folder):
    quoted = [{"key": one["key"], "value": {"s": as_text(one["value"])}} for one in EVERY_KIND]
    quoted += attrs(**{key: {"s": as_text(DESC)} for key in ("[i]x", "[o]y")})
    nodes = [
        {"name": "a", "op": "Data", "attr": quoted},
        {"name": "b", "op": "Add", "input": ["a:0", "", "a", "^a"]},
    ]
    text = as_text(rng.choice([MODEL["graph"][0], {"node": nodes}]))
    _view_graph(folder / "dynamo_original_graph_1.txt", mutated(text.encode(), rng))


def _atc(rng, folder):
    text = json.dumps(MODEL, default=lambda data: data.decode("latin-1"))
    _view_graph(folder / "model.json", mutated(text.encode(), rng))


def _view_graph(path, data):
    path.write_bytes(data)
    sources = find_graphs(path, Progress())
    if not sources:
        raise InputError("Not recognised as a graph")
    model = open_model(sources[0], Progress())
    _inspect(model)
    saved = OutputFile(path.with_name("saved.txt"))
    save_graph(model, saved)
    edit(model, Random(len(data)))
    save_graph(model, saved)


def _tables(rng, folder):
    packed = tables()
    name = rng.choice([*packed, "ComputeNodeInfo"])
    packed[name] = rng.choice([mutated, overwritten, overwritten])(packed[name], rng)
    compute = [compute_op()] if rng.random() < 0.7 else ()
    _inspect(execute_model(folder, root_attrs=packed, compute=compute))


def _inspect(model):
    model_sections(model)
    for node in model.walk():
        node_sections(model, node)


TARGETS = {
    "trace": _trace,
    "csv": _csv,
    "graph": _graph_text,
    "om": _om,
    "tables": _tables,
    "air": _air,
    "onnx": _onnx,
    "torchair": _torchair,
    "atc": _atc,
    **{target: partial(damage_one_of, names) for target, names in SIDE_FILES.items()},
}

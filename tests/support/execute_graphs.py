"""Small execute graphs, written as ge_proto text and opened as a user's would be."""

from math import ceil

from npuscope.demo import graph_tables as pack
from npuscope.demo.graph import COMPUTE_GRAPH, EXECUTE_GRAPH, execute_graph, write_graph
from npuscope.demo.graph_compute import forward_pass
from npuscope.graph.formats.discover import find_graphs
from npuscope.graph.loader import open_model
from npuscope.model.progress import Progress
from tests.support.graph_text import GraphDef, Op, write_model

LAUNCH = "LaunchKernelWithHandle_a/mix_7"
ATTRS = {"axis": -3, "scale": 0.5, "mode": "fast", "sizes": [4, 5], "on": True}


def tables(anchors=((0, 1), (1, 0), (1, 3)), change_record=bytes):
    """One compute node with a required, an unused optional and three dynamic inputs."""
    strings, nodes, kernels = pack.BufferWriter(), pack.BufferWriter(), pack.BufferWriter()
    values = pack.runtime_attrs([*map(pack.attr_value, ATTRS.values()), b"\xab\xcd"])
    ports = (anchors, [(0, 2)]), ([0, 1, 3, 9], [27, 12])
    nodes.add(change_record(pack.compute_node_info(strings, "a/mix", "Mix", *ports, values)))
    kernels.add(pack.kernel_extend_info(strings, LAUNCH, "LaunchKernelWithHandle"))
    return {
        "buffer": strings.packed(),
        "ComputeNodeInfo": nodes.packed(),
        "KernelExtendInfo": kernels.packed(),
        "ModelDesc": pack.model_desc({"x": (1, (-1, 8))}, {"y": (0, ())}),
    }


def launch(inputs=(), **attrs):
    indices = {"ComputeNodeIndex": 0, "KernelExtendInfoIndex": 0}
    return Op(LAUNCH, "LaunchKernelWithHandle", list(inputs), indices | attrs)


def compute_op(kind="Mix", **changes):
    declarations = {
        "_ir_attr_names": list(ATTRS),
        "_ir_inputs_key": ["x", "bias", "rest"],
        "_ir_inputs_value": [0, 1, 2],
    }
    return Op("a/mix", kind, attrs=ATTRS | declarations | changes)


def open_file(path):
    return open_model(find_graphs(path, Progress())[0], Progress())


def execute_model(folder, main=None, root_attrs=None, compute=()):
    init = [Op("Maker_1", "Maker"), Op("InnerNetOutput_2", "InnerNetOutput", ["Maker_1:0"])]
    stages = [
        Op("Init_0", "Init", subgraph="init"),
        Op("Main_0", "Main", ["Init_0:0"], subgraph="main"),
        Op("DeInit_0", "DeInit", subgraph="de_init"),
    ]
    graphs = [
        GraphDef("ROOT", stages, tables() if root_attrs is None else root_attrs),
        GraphDef("init", init),
        GraphDef("main", main or [launch()]),
        GraphDef("de_init"),
    ]
    write_model(folder / EXECUTE_GRAPH, graphs)
    if compute:
        write_model(folder / COMPUTE_GRAPH, [GraphDef("compute", list(compute))])
    return open_file(folder / EXECUTE_GRAPH)


def write_execute_graph(path, nodes):
    """The demo's, with as few transformer blocks as give at least that many nodes."""
    bare, with_one = (len(list(execute_graph(forward_pass(blocks)).walk())) for blocks in (0, 1))
    blocks = max(ceil((nodes - bare) / (with_one - bare)), 0)
    write_graph(path, execute_graph(forward_pass(blocks)))

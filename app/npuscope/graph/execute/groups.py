"""Recognises an execute graph, and groups its kernels by compute node."""

from npuscope.graph.execute.lowering import (
    COMPUTE_NODE_INDEX,
    ComputeNodeRef,
    Lowering,
    int_attr,
    lowering_of,
)
from npuscope.graph.model import Graph, Group, Model, Node
from npuscope.model.progress import Progress
from npuscope.model.receipt import Receipt
from npuscope.model.translation import translatable

STAGES = {
    "Init": translatable("runs once, when the model is loaded"),
    "Main": translatable("runs on every execution"),
    "DeInit": translatable("runs once, when the model is unloaded"),
}
_FEEDS = ("InnerData", "Const")


def is_execute_graph(model: Model) -> bool:
    return {node.type for node in model.root.nodes} >= STAGES.keys()


def group_by_compute_node(model: Model, progress: Progress) -> None:
    lowering = lowering_of(model)
    if not lowering.tables.has_compute_nodes:
        lowering.read_compute_graph(progress)  # the only other source of the types
    if not lowering.tables.present:
        model.receipt.note(
            "This execute graph has no tables, so compute nodes are told from the kernels' names, "
            "and kernel contexts are empty. The ge_proto dump of ExecuteGraphAfterSplit has them"
        )
    elif lowering.compute_graph_path is None:
        model.receipt.note(
            "The attributes of compute nodes are shown as bytes. To name them, keep the "
            "ComputeGraphBeforeLowering file of the same dump beside the execute graph"
        )
    for graph in model.graphs():
        _group(graph, lowering, model.receipt, progress)


def _group(graph: Graph, lowering: Lowering, receipt: Receipt, progress: Progress) -> None:
    groups: dict[ComputeNodeRef, tuple[Group, ...]] = {}
    tables, feeds = lowering.tables, []
    for node in graph.nodes:
        progress.check()
        compute = lowering.compute_node_of(node)
        if compute is None and node.type in _FEEDS:
            feeds.append(node)
        unlisted = compute is None or compute.entry is None
        if unlisted and tables.has_compute_nodes and int_attr(node, COMPUTE_NODE_INDEX) is not None:
            receipt.warn(
                "Kernels refer to a missing or damaged entry of ComputeNodeInfo, and are grouped "
                "by their names",
                1,
                node.name,
            )
        if compute is None:
            continue
        if compute not in groups:
            groups[compute] = (Group(compute.name, compute.type),)
            if compute.entry is not None and not tables.compute_node_is_whole(compute.entry):
                receipt.warn(
                    "Entries of ComputeNodeInfo are damaged or from another GE release, so only "
                    "their name and type are shown",
                    1,
                    compute.name,
                )
        node.groups = groups[compute]
    for node in feeds:
        _join_consumers(node)


def _join_consumers(feed: Node) -> None:
    """A value that only one compute node reads is folded with it, or such values fill the view."""
    consumers = {edge.target.groups for edge in feed.out_edges}
    if len(consumers) == 1:
        feed.groups = consumers.pop()

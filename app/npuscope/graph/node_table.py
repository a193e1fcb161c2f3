"""Every node of a model as a row, with its measured time."""

from collections.abc import Sequence

from npuscope.graph.model import GraphKind, Model, Node
from npuscope.graph.timing.model import Timing, with_contents
from npuscope.graph.timing.origins import original_names
from npuscope.model.columns import Column, Unit
from npuscope.model.progress import Progress
from npuscope.model.table import Table

_COLUMNS = (
    Column("name", "Name", Unit.TEXT),
    Column("type", "Type", Unit.TEXT),
    Column("device_ns", "Device", Unit.DURATION, "The time of its kernels, with its subgraphs."),
    Column("host_ns", "Host", Unit.DURATION, "The time of its host slices, with its subgraphs."),
    Column("tasks", "Kernels", Unit.COUNT, "The kernels that ran for it."),
    Column("fused_from", "Fused from", Unit.LIST, "The original nodes that it was made of."),
    Column("shared_with", "Shares with", Unit.LIST, "The other nodes that have the same kernel."),
    Column("graph", "In graph", Unit.TEXT),
)


def node_table(model: Model, timing: Timing | None, progress: Progress) -> tuple[Table, list[Node]]:
    """Costliest first, and otherwise in the file's order. With the node of each row's number."""
    with model.lock:
        nodes = list(model.walk())
        wholes = {node: with_contents([node]) for node in nodes if node.subgraphs}
    rows = []
    for node in nodes:
        progress.check()
        whole, graph = wholes.get(node, (node,)), node.graph
        rows.append(
            (
                node.name,
                node.type,
                timing.device.total_ns(whole) if timing else None,
                timing.host.total_ns(whole) if timing else None,
                task_count(timing, whole),
                original_names(node) if model.kind is GraphKind.COMPUTE else [],
                sharing_names(timing, node),
                graph.name if graph else None,
            )
        )
    table = Table.of_rows(_COLUMNS, rows)
    return table.sorted_by("host_ns", True).sorted_by("device_ns", True), nodes


def task_count(timing: Timing | None, nodes: Sequence[Node]) -> int | None:
    return sum(len(work.ids) for work in timing.device.works(nodes)) if timing else None


def sharing_names(timing: Timing | None, node: Node) -> list[str]:
    works = timing.device.works([node]) if timing else []
    return [one.name for work in works for one in work.nodes if one is not node]

"""Makes the panel's edits from plain data, which names its nodes and so can be kept."""

from collections.abc import Sequence
from dataclasses import replace

from npuscope.graph.edit.editor import Editor
from npuscope.graph.edit.what_if import NodeName, Verb, WhatIf
from npuscope.graph.model import Graph, Model, Node
from npuscope.model.errors import EditError
from npuscope.model.progress import Progress


class EditSession:
    """One model's edits. One thread at a time changes it."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.editor = Editor(model)
        self.made: list[WhatIf] = []
        self._undone: list[WhatIf] = []

    def make(self, nodes: Sequence[Node], details: WhatIf) -> Node | None:
        with self.model.lock:
            names = tuple(_name_of(self.model, node) for node in nodes) or details.nodes
            edit = replace(details, nodes=names)
            focus = _apply(self.model, self.editor, edit)
        if self.editor.undo_count > len(self.made):  # else it changed nothing
            self.made.append(edit)
            self._undone.clear()
        return focus

    def replay(self, edits: Sequence[WhatIf], progress: Progress) -> list[str]:
        """Makes each that still applies, as a step of its own. Returns why the others do not."""
        failures = []
        for edit in edits:
            progress.check()
            try:
                self.make((), edit)
            except EditError as error:
                failures.append(str(error))
        return failures

    def undo(self) -> None:
        self.editor.undo()
        self._undone.append(self.made.pop())

    def redo(self) -> None:
        self.editor.redo()
        self.made.append(self._undone.pop())


def _name_of(model: Model, node: Node) -> NodeName:
    if node.graph is None:
        raise EditError(f"{node.name} has been removed. Choose another node.")
    namesakes = _named(model, node.graph.name, node.name)
    return NodeName(node.graph.name, node.name, namesakes.index(node))


def _apply(model: Model, editor: Editor, edit: WhatIf) -> Node | None:
    """One undo step. Returns the node to look at afterwards."""
    nodes = [_find(model, name) for name in edit.nodes]
    if not nodes:
        raise EditError("Select a node first.")
    node = nodes[0]
    match edit.verb:
        case Verb.BYPASS | Verb.REMOVE:
            return _take_out(editor, nodes, bypass=edit.verb is Verb.BYPASS)
        case Verb.INSERT_BEFORE:
            return editor.insert_before((node, edit.port), edit.text)
        case Verb.INSERT_AFTER:
            return editor.insert_after((node, edit.port), edit.text)
        case Verb.REPLACE:
            return editor.replace(node, edit.text)
        case Verb.REWIRE:
            editor.rewire((node, edit.port), (_sibling(node, edit.text), edit.other_port))
        case Verb.MOVE:
            editor.move_node_to_graph(node, _graph(model, edit.text))
        case Verb.COPY_CONTROL_IN:
            editor.copy_in_ctrl_edges(node, _sibling(node, edit.text))
        case Verb.MOVE_CONTROL_IN:
            editor.move_in_ctrl_edges(node, _sibling(node, edit.text))
        case Verb.COPY_CONTROL_OUT:
            editor.copy_out_ctrl_edges(node, _sibling(node, edit.text))
        case Verb.MOVE_CONTROL_OUT:
            editor.move_out_ctrl_edges(node, _sibling(node, edit.text))
    return node


def _take_out(editor: Editor, nodes: list[Node], bypass: bool) -> Node | None:
    going = set(nodes)
    near = [edge.target for node in nodes for edge in node.out_edges]
    near += [edge.source for node in nodes for edge in node.in_edges]
    what = nodes[0].name if len(nodes) == 1 else f"{len(nodes)} nodes"
    with editor.group(f"{'Bypass' if bypass else 'Remove'} {what}"):
        for node in nodes:
            (editor.bypass if bypass else editor.remove)(node)
    return next((node for node in near if node not in going), None)


def _named(model: Model, graph_name: str, name: str) -> list[Node]:
    graphs = (graph for graph in model.graphs() if graph.name == graph_name)
    return [node for graph in graphs for node in graph.nodes if node.name == name]


def _find(model: Model, wanted: NodeName) -> Node:
    namesakes = _named(model, wanted.graph, wanted.name)
    if not 0 <= wanted.namesakes_before < len(namesakes):
        raise EditError(f"The graph {wanted.graph} has no node {wanted.name}.")
    return namesakes[wanted.namesakes_before]


def _sibling(node: Node, name: str) -> Node:
    for other in node.graph.nodes if node.graph else ():
        if other.name == name:
            return other
    raise EditError(f"There is no node {name} in the same graph as {node.name}. Check the name.")


def _graph(model: Model, name: str) -> Graph:
    for graph in model.graphs():
        if graph.name == name:
            return graph
    raise EditError(f"There is no graph {name}. Check the name.")

"""GE's graph edits, and the what-if edits made of them. docs/python.md lists the differences."""

import itertools
from collections.abc import Sequence

from npuscope.graph.definitions import Definition, Description, TensorDesc
from npuscope.graph.edit import checks
from npuscope.graph.edit.history import EditHistory
from npuscope.graph.edit.journal import Change
from npuscope.graph.model import CONTROL, Edge, Graph, Node, Port
from npuscope.model.errors import EditError
from npuscope.model.translation import translatable

Endpoint = Port | tuple[Node, int]

MOVE_CONTROL = translatable("Move the control edges of {0}")
COPY_CONTROL = translatable("Copy the control edges of {0}")


class Editor(EditHistory):
    """Each edit is one undo step. One that fails raises `EditError` and changes nothing."""

    def insert_node_after(
        self,
        source: Endpoint,
        targets: Sequence[Endpoint],
        node: Node,
        input: int = 0,
        output: int = 0,
    ) -> None:
        """`source` feeds `node`, which feeds the targets and takes its outgoing control edges."""
        producer, number = source
        checks.home_of(self._model, producer, node, *(consumer for consumer, _ in targets))
        checks.check_port(node, "output", output)
        fed = dict.fromkeys(Edge(node, output, consumer, at) for consumer, at in targets)
        replaced = [old for new in fed if (old := new.target.edge_into(new.input))]
        with self._step(f"Insert {node.name}") as change:
            _relink(change, replaced, [Edge(producer, number, node, input), *fed])
            _pass_control_out(change, producer, node, move=True)
            checks.check_no_new_cycle(change, node, spliced=True)

    def insert_node_before(
        self, target: Endpoint, node: Node, input: int = 0, output: int = 0
    ) -> None:
        """Splice `node` into the edge that feeds `target`. It takes the incoming control edges."""
        consumer, number = target
        checks.home_of(self._model, consumer, node)
        checks.check_port(consumer, "input", number)
        old = consumer.edge_into(number)
        if old is None:
            raise EditError(f"Input {number} of {consumer.name} is not connected. Rewire it first.")
        halves = [Edge(old.source, old.output, node, input), Edge(node, output, consumer, number)]
        with self._step(f"Insert {node.name}") as change:
            _relink(change, [old], halves)
            _pass_control_in(change, consumer, node, move=True)
            checks.check_no_new_cycle(change, node, spliced=True)

    def copy_in_ctrl_edges(self, source: Node, target: Node) -> None:
        """`target` also waits for what `source` waits for."""
        self._pass_control(source, target, incoming=True, move=False)

    def move_in_ctrl_edges(self, source: Node, target: Node) -> None:
        self._pass_control(source, target, incoming=True, move=True)

    def copy_out_ctrl_edges(self, source: Node, target: Node) -> None:
        """What waits for `source` also waits for `target`."""
        self._pass_control(source, target, incoming=False, move=False)

    def move_out_ctrl_edges(self, source: Node, target: Node) -> None:
        self._pass_control(source, target, incoming=False, move=True)

    def replace_node_data_edges(
        self, new: Node, old: Node, inputs_map: Sequence[int], outputs_map: Sequence[int]
    ) -> None:
        """Port i of `new` takes the edges of port map[i] of `old`, if it has such a port."""
        checks.home_of(self._model, new, old)
        with self._step(f"Replace {old.name}") as change:
            _take_data_edges(change, new, old, inputs_map, outputs_map)
            checks.check_no_new_cycle(change, new, spliced=True)

    def replace_node_edges(
        self, new: Node, old: Node, inputs_map: Sequence[int], outputs_map: Sequence[int]
    ) -> None:
        """As `replace_node_data_edges`, and the control edges are copied."""
        checks.home_of(self._model, new, old)
        with self._step(f"Replace {old.name}") as change:
            _take_data_edges(change, new, old, inputs_map, outputs_map)
            _pass_control_in(change, old, new, move=False)
            _pass_control_out(change, old, new, move=False)
            checks.check_no_new_cycle(change, new, spliced=True)

    def isolate_node(self, node: Node, io_map: Sequence[int] = ()) -> None:
        """Leave the node without edges, and the order of the others as it was.

        The producer of input io_map[i] feeds the consumers of output i. Every other pair of a
        predecessor and a successor gets a control edge.
        """
        checks.home_of(self._model, node)
        checks.check_map(node, "output", io_map)
        for number in io_map:
            if number >= 0:
                checks.check_port(node, "input", number)
        ins = [edge for edge in node.in_edges if edge.source is not node]
        outs = [edge for edge in node.out_edges if edge.target is not node]
        into = {edge.input: edge for edge in ins if not edge.is_control}
        feeds = {output: into[number] for output, number in enumerate(io_map) if number in into}
        bridges = [
            Edge(feed.source, feed.output, edge.target, edge.input)
            for edge in outs
            if (feed := feeds.get(edge.output)) and feed.source is not edge.target
        ]
        bridged = {(edge.source, edge.target) for edge in bridges}
        pairs = itertools.product(
            dict.fromkeys(edge.source for edge in ins), dict.fromkeys(edge.target for edge in outs)
        )
        order = checks.missing_control_edges([pair for pair in pairs if pair not in bridged])
        # Each new edge stands for a path that was there, so none can close a cycle.
        with self._step(f"Isolate {node.name}") as change:
            change.rewire([*node.in_edges, *node.out_edges], bridges + order)

    def replace_edge_src(self, edge: Edge, source: Endpoint) -> None:
        """Let a data or control edge start elsewhere. A control edge starts at port -1."""
        if not isinstance(edge, Edge):
            raise EditError(f"An edge is needed, not {edge!r}.")
        producer, number = source
        checks.home_of(self._model, edge.target, producer)
        if edge not in edge.target.in_edges:
            raise EditError(f"{edge.target.name} no longer has this edge. Take a present one.")
        if edge.is_control != (number == CONTROL):
            raise EditError("A data edge starts at an output, and a control edge at port -1.")
        if producer is edge.target:
            raise EditError(f"{producer.name} would wait for itself. Choose another node.")
        if (producer, number) == (edge.source, edge.output):
            return
        with self._step(f"Rewire {edge.target.name}") as change:
            if edge.is_control:
                change.rewire([edge], checks.missing_control_edges([(producer, edge.target)]))
            else:
                _relink(change, [edge], [Edge(producer, number, edge.target, edge.input)])
            checks.check_no_new_cycle(change, edge.target)

    def remove_node_without_relink(self, graph: Graph, node: Node) -> None:
        """Drop the node with its edges and subgraphs. No edge is added."""
        checks.check_directly_in(self._model, graph, node)
        with self._step(f"Remove {node.name}") as change:
            change.rewire([*node.in_edges, *node.out_edges])
            change.drop_subgraphs(node)
            change.place(node, None)

    def remove_subgraph_recursively(self, graph: Graph, node: Node) -> None:
        """Drop the node's subgraphs, at every depth. The node stays."""
        checks.check_graph(self._model, graph)
        checks.home_of(self._model, node)
        if node.subgraphs:
            checks.check_directly_in(self._model, graph, node)
            with self._step(f"Remove the subgraphs of {node.name}") as change:
                change.drop_subgraphs(node)

    def move_node_to_graph(self, node: Node, graph: Graph) -> None:
        """Isolate the node, and put it last in `graph`, with its subgraphs."""
        checks.home_of(self._model, node)
        checks.check_graph(self._model, graph)
        checks.check_destination(node, graph)
        with self._step(f"Move {node.name}") as change:
            self.isolate_node(node)
            change.place(node, graph)

    def add_node(
        self,
        graph: Graph,
        type: str,
        name: str | None = None,
        *,
        input_count: int = 1,
        output_count: int = 1,
    ) -> Node:
        """A new node without edges, last in `graph`. Without a name, it gets a free one."""
        checks.check_graph(self._model, graph)
        if not type.strip():
            raise EditError("A new node needs a type, such as Identity.")
        if input_count < 0 or output_count < 0:
            raise EditError("A node cannot have a negative number of ports.")
        taken = {node.name for node in self._model.walk()}
        if name in taken:
            raise EditError(f"There is a node named {name} already. Choose another name.")
        name = name or next(n for i in itertools.count(1) if (n := f"new_{type}_{i}") not in taken)
        blank = (TensorDesc(),)
        ports = Description(inputs=blank * input_count, outputs=blank * output_count)
        node = Node(name, type, input_count, output_count, Definition(ports))
        with self._step(f"Add {name}") as change:
            change.place(node, graph)
        return node

    def bypass(self, node: Node) -> None:
        """Remove the node and keep the order. Its first connected input feeds all its consumers."""
        checks.home_of(self._model, node)
        first = min((edge.input for edge in node.in_edges if not edge.is_control), default=-1)
        with self.group(f"Bypass {node.name}"):
            self.isolate_node(node, [first] * node.output_count)
            self.remove(node)

    def remove(self, node: Node) -> None:
        """`remove_node_without_relink`, in the node's own graph."""
        self.remove_node_without_relink(checks.home_of(self._model, node), node)

    def insert_before(self, target: Endpoint, type: str, name: str | None = None) -> Node:
        """A new node, on the edge into an input."""
        with self._step("") as change:
            node = self._add_beside(target[0], type, name, 1, 1)
            change.label = f"Insert {node.name}"
            self.insert_node_before(target, node)
        return node

    def insert_after(self, source: Endpoint, type: str, name: str | None = None) -> Node:
        """A new node, between an output and all its consumers."""
        producer, number = source
        with self._step("") as change:
            node = self._add_beside(producer, type, name, 1, 1)
            change.label = f"Insert {node.name}"
            checks.check_port(producer, "output", number)
            targets = [(e.target, e.input) for e in producer.out_edges if e.output == number]
            self.insert_node_after(source, targets, node)
        return node

    def replace(self, old: Node, type: str, name: str | None = None) -> Node:
        """A new node with the same ports takes all edges of `old`, which is removed."""
        checks.home_of(self._model, old)
        with self.group(f"Replace {old.name}"):
            new = self._add_beside(old, type, name, old.input_count, old.output_count)
            self.replace_node_edges(new, old, range(old.input_count), range(old.output_count))
            self.remove(old)
        return new

    def rewire(self, target: Endpoint, source: Endpoint) -> None:
        """Feed an input, connected or not, from an output."""
        (consumer, input_), (producer, output) = target, source
        checks.home_of(self._model, consumer, producer)
        checks.check_port(consumer, "input", input_)
        if old := consumer.edge_into(input_):
            self.replace_edge_src(old, source)
            return
        with self._step(f"Rewire {consumer.name}") as change:
            _relink(change, [], [Edge(producer, output, consumer, input_)])
            checks.check_no_new_cycle(change, consumer)

    def _add_beside(
        self, neighbour: Node, type: str, name: str | None, inputs: int, outputs: int
    ) -> Node:
        graph = checks.home_of(self._model, neighbour)
        node = self.add_node(graph, type, name, input_count=inputs, output_count=outputs)
        node.groups = tuple(group for group in neighbour.groups if not group.is_fusion)
        return node

    def _pass_control(self, source: Node, target: Node, *, incoming: bool, move: bool) -> None:
        checks.home_of(self._model, source, target)
        label = (MOVE_CONTROL if move else COPY_CONTROL).format(source.name)
        if source is not target:
            with self._step(label) as change:
                (_pass_control_in if incoming else _pass_control_out)(change, source, target, move)
                checks.check_no_new_cycle(change, target)


def _relink(change: Change, cut: Sequence[Edge], add: Sequence[Edge]) -> None:
    checks.check_data_edges(cut, add)
    change.rewire(cut, add)


def _pass_control_in(change: Change, source: Node, target: Node, move: bool) -> None:
    edges = [edge for edge in source.in_edges if edge.is_control]
    copies = checks.missing_control_edges([(edge.source, target) for edge in edges])
    change.rewire(edges if move else (), copies)


def _pass_control_out(change: Change, source: Node, target: Node, move: bool) -> None:
    edges = [edge for edge in source.out_edges if edge.is_control]
    copies = checks.missing_control_edges([(target, edge.target) for edge in edges])
    change.rewire(edges if move else (), copies)


def _take_data_edges(
    change: Change, new: Node, old: Node, inputs_map: Sequence[int], outputs_map: Sequence[int]
) -> None:
    if new is old:
        raise EditError(f"{old.name} cannot replace itself. Choose another node.")
    checks.check_map(new, "input", inputs_map)
    checks.check_map(new, "output", outputs_map)
    outputs, inputs = _new_ports(outputs_map), _new_ports(inputs_map)
    cut = [edge for edge in old.out_edges if edge.output in outputs]
    _relink(change, cut, [edge._replace(source=new, output=outputs[edge.output]) for edge in cut])
    cut = [edge for edge in old.in_edges if edge.input in inputs]
    _relink(change, cut, [edge._replace(target=new, input=inputs[edge.input]) for edge in cut])


def _new_ports(port_map: Sequence[int]) -> dict[int, int]:
    """The new port for each old one. Of repeated entries, the first counts."""
    return {old: new for new, old in reversed(list(enumerate(port_map))) if old >= 0}

"""The stages of one graph: how many nodes each has, and where a node appeared or vanished."""

import sys
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from npuscope.graph.loader import open_model
from npuscope.graph.model import GraphSource
from npuscope.graph.stages.matching import Heirs, lowered_nodes
from npuscope.model.columns import Column, Unit
from npuscope.model.errors import InputError
from npuscope.model.progress import Progress
from npuscope.model.table import Table
from npuscope.model.translation import say

_COLUMNS = (
    Column("stage", "Stage", Unit.TEXT),
    Column("nodes", "Nodes", Unit.COUNT),
    Column("added", "Added", Unit.COUNT),
    Column("removed", "Removed", Unit.COUNT),
    Column("file", "File", Unit.TEXT),
    Column("problem", "Problem", Unit.TEXT),
)
_NODE_COLUMNS = (
    Column("has_node", "Has the node", Unit.FLAG),
    Column("fused_into", "Fused into", Unit.TEXT),
)


@dataclass(frozen=True, slots=True)
class Census:
    """What is kept of a stage once it has been read."""

    source: GraphSource
    nodes: int | None = None  # None: it could not be read whole
    names: frozenset[str] = frozenset()
    lowered: Collection[str] = ()  # the compute nodes of an execute graph
    heirs: Mapping[str, str] = field(default_factory=dict)  # by original name
    problem: str = ""
    synthetic: bool = False

    @property
    def label(self) -> str:
        return self.source.stage or self.source.path.name

    def has(self, name: str) -> bool:
        return name in self.names or name in self.lowered

    def heir_of(self, name: str) -> str | None:
        return None if self.has(name) else self.heirs.get(name)


def census_of(source: GraphSource, progress: Progress) -> Census:
    try:
        model = open_model(source, progress)
    except InputError as error:
        return Census(source, problem=str(error))
    if model.is_partial:  # its missing nodes would seem to have vanished
        return Census(source, problem="; ".join(map(str, model.receipt.warnings)))
    nodes = list(model.walk())
    heirs = {name: node.name for name, node in Heirs(nodes, progress).by_origin.items()}
    names = frozenset(sys.intern(node.name) for node in nodes)  # most recur in every stage
    return Census(
        source, len(nodes), names, frozenset(lowered_nodes(model)), heirs, "", model.synthetic
    )


def stage_table(stages: Sequence[Census], name: str | None = None) -> Table:
    rows, previous = [], None
    for stage in stages:
        is_read = stage.nodes is not None
        row: list[object] = [stage.label, stage.nodes, None, None]
        if is_read and previous:
            row[2:] = len(stage.names - previous.names), len(previous.names - stage.names)
        if name is not None:
            row += [stage.has(name) if is_read else None, stage.heir_of(name)]
        rows.append([*row, stage.source.path.name, stage.problem or None])
        previous = stage if is_read else previous
    return Table.of_rows(
        [*_COLUMNS[:4], *(() if name is None else _NODE_COLUMNS), *_COLUMNS[4:]], rows
    )


def history_text(stages: Sequence[Census], name: str) -> str:
    read = [stage for stage in stages if stage.nodes is not None]
    if not any(stage.has(name) or stage.heir_of(name) for stage in read):
        return say("{0} is in none of the stages that were read.", name)
    events = []
    if read[0].has(name):
        events.append(say("{0} is there from the first stage, {1}.", name, read[0].label))
    elif heir := read[0].heir_of(name):
        events.append(say("{0} is already part of {1} in {2}.", name, heir, read[0].label))
    for before, stage in pairwise(read):
        if stage.has(name) and not before.has(name):
            events.append(say("{0} appeared in {1}.", name, stage.label))
        elif before.has(name) and (heir := stage.heir_of(name)):
            events.append(say("{0} was fused into {1} in {2}.", name, heir, stage.label))
        elif before.has(name) and not stage.has(name):
            events.append(say("{0} vanished in {1}.", name, stage.label))
    if len(read) < len(stages):
        events.append(say("Stages that could not be read: {0}.", len(stages) - len(read)))
    return " ".join(events)

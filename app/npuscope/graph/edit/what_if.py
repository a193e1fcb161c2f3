"""What-if edits as plain data. Workspace files hold it, so a change is a change of format."""

from dataclasses import dataclass
from enum import StrEnum


class Verb(StrEnum):
    BYPASS = "bypass"
    REMOVE = "remove"
    INSERT_BEFORE = "insert_before"
    INSERT_AFTER = "insert_after"
    REPLACE = "replace"
    REWIRE = "rewire"
    MOVE = "move"
    COPY_CONTROL_IN = "copy_control_in"
    MOVE_CONTROL_IN = "move_control_in"
    COPY_CONTROL_OUT = "copy_control_out"
    MOVE_CONTROL_OUT = "move_control_out"


@dataclass(frozen=True, slots=True)
class NodeName:
    graph: str
    name: str
    namesakes_before: int = 0


@dataclass(frozen=True, slots=True)
class WhatIf:
    verb: Verb
    nodes: tuple[NodeName, ...]  # several only to bypass or remove
    port: int = 0  # of the node
    text: str = ""  # the new node's type, the graph to move to, or the other node's name
    other_port: int = 0

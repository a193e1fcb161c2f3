"""Turns measured time and search hits into the colours and marks of a scene's boxes."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from PySide6.QtCore import QCoreApplication

from npuscope.graph.model import Node
from npuscope.graph.timing.heaviest_path import heaviest_path
from npuscope.graph.timing.model import with_contents
from npuscope.ui.graph.canvas.look import Look
from npuscope.ui.graph.scene import Scene, Subject


class Colour(StrEnum):
    DEVICE = "device"
    HOST = "host"
    TYPE = "type"


@dataclass(frozen=True, slots=True)
class Style:
    colour: Colour = Colour.DEVICE
    with_path: bool = False
    hits: Sequence[Node] = ()


def build_look(subject: Subject, scene: Scene, style: Style) -> tuple[Look, int | None]:
    """Also gives the time on the heaviest path, if there is one."""
    timing, diagram, colour = subject.timing, scene.layout.diagram, style.colour
    with subject.model.lock:
        matches = frozenset(scene.boxes_of(style.hits))
        if timing is None:
            return Look(None, "", matches, frozenset()), None
        ledger = timing.host if colour is Colour.HOST else timing.device
        path = heaviest_path(scene.graph, ledger) if style.with_path else []
        time_ns = None
        if colour is not Colour.TYPE:
            time_ns = [ledger.total_ns(with_contents(box.nodes)) for box in diagram.boxes]
    on_path = frozenset(diagram.box_of[node] for node in path if node in diagram.box_of)
    return Look(time_ns, _title(colour, subject.step), matches, on_path), ledger.total_ns(path)


def _title(colour: Colour, step: str | None) -> str:
    if colour is Colour.TYPE:
        return ""
    side = (
        QCoreApplication.translate("Graph", "Host time")
        if colour is Colour.HOST
        else QCoreApplication.translate("Graph", "Device time")
    )
    if step is None:
        return side
    return QCoreApplication.translate("Graph", "{side}, step {step}").format(side=side, step=step)

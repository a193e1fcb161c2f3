"""What the map says of a part and of the whole, in the current language."""

from collections.abc import Callable
from dataclasses import dataclass
from math import prod

from npuscope.analysis.parts.choice import MODULE_KINDS
from npuscope.analysis.parts.model import ModelTree, Part, PartKind
from npuscope.analysis.parts.tables import title_of
from npuscope.model.text import printable
from npuscope.model.translation import say
from npuscope.model.units import short_duration

_MOST = 0.75


@dataclass(frozen=True, slots=True)
class Card:
    title: str
    note: str  # its shapes, or the spread of its layers
    part: Part
    share: float  # of all device time
    lacks_module: bool


def card_of(part: Part, title: str, whole_ns: int, lacks_module: bool) -> Card:
    if part.layers:
        note = spread_text(part)
    elif part.kind is PartKind.NO_MODULE:
        note = say("No module")
    else:
        note = "" if part.kind is PartKind.PHASE else _shapes(part.shapes)
    count = say("1 kernel") if part.kernels == 1 else say("{0:,} kernels", part.kernels)
    return Card(title, note or count, part, part.device_ns / max(whole_ns, 1), lacks_module)


def spread_text(part: Part) -> str:
    times_ns = [one.device_ns for one in part.layers]
    text = say("{0} to {1} each", short_duration(min(times_ns)), short_duration(max(times_ns)))
    return say("Odd: {0} · {1}", odd.module, text) if (odd := part.odd_layer) else text


def _shapes(shapes: str) -> str:
    """Its first two tensors, less vectors such as a bias where there are larger ones."""
    sizes = (one.strip(' "').replace(" ", "").split(",") for one in shapes.split(";"))
    tensors = [one for one in sizes if all(size.isdecimal() and len(size) < 19 for size in one)]
    tensors = [one for one in tensors if len(one) > 1 and prod(map(int, one)) > 1] or tensors
    return ", ".join(dict.fromkeys("×".join(one) for one in tensors[:2]))


def computing_ns(part: Part) -> int:
    return part.device_ns - part.communication_ns


def headline(tree: ModelTree) -> str:
    """Which part costs most; and if that is communication, which computes most."""
    if not tree.phases:
        return say("There are no kernels.")
    part, words = _largest(tree, lambda one: one.device_ns)
    lines = [say("{0} costs most: {1} ({2:.1%}), in {3}", *words)]
    if part.communication_ns > computing_ns(part) and any(map(computing_ns, tree.phases)):
        words = _largest(tree, computing_ns)[1]
        lines.append(say("{0} computes most: {1} ({2:.1%}), in {3}", *words))
    return "\n".join(map(printable, lines))


def _largest(tree: ModelTree, time_ns: Callable[[Part], int]) -> tuple[Part, tuple[object, ...]]:
    """Splits the largest part for as long as one within it stands out. With the words for it."""
    trails: list[tuple[Part, ...]] = [(one,) for one in tree.phases]
    whole_ns = sum(map(time_ns, tree.phases))
    while True:
        trails.sort(key=lambda one: time_ns(one[-1]))
        trail = trails.pop()
        part, next_ns = trail[-1], time_ns(trails[-1][-1]) if trails else 0
        if part.kind is not PartKind.PHASE and not _has_layers(part):
            if part.kind is not PartKind.MODULE:
                break
            inner, own_ns = max(part.children, key=time_ns), time_ns(part)
            is_most = time_ns(inner) >= _MOST * own_ns and inner.kind in MODULE_KINDS
            is_whole = own_ns >= _MOST * whole_ns and any(
                one.kind in MODULE_KINDS for one in part.children
            )
            if time_ns(inner) < next_ns or not (is_most or is_whole):
                break
        trails += [(*trail, one) for one in part.children]
    around = [one for one in trail[1:-1] if one.layers] or trail[1:-1]
    places = [*(trail[:1] if len(tree.phases) > 1 or not around else ()), *around[-1:]]
    figures = short_duration(time_ns(part)), time_ns(part) / max(tree.device_ns, 1)
    return part, (title_of(part), *figures, " › ".join(map(title_of, places)))


def _has_layers(part: Part) -> bool:
    """A module around the layers is the model itself, so to name it would tell nothing."""
    return bool(part.layers) or any(map(_has_layers, part.children))

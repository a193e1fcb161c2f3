"""Finds nodes by what their file says of them, and tells why each was found."""

import re
from collections.abc import Callable, Sequence

from npuscope.graph.definitions import DataType, Value
from npuscope.graph.model import Model, Node
from npuscope.graph.queries import search
from npuscope.graph.timing.origins import original_names
from npuscope.graph.value_text import value_text
from npuscope.model.errors import InputError
from npuscope.model.progress import Progress
from npuscope.model.translation import say

_WORD = re.compile(r"[a-z0-9_]+")


def matches(model: Model, text: str, progress: Progress) -> dict[Node, str]:
    """With the reason. Those that `search` finds come first, then those found by an origin.

    Attributes are slow to decode, so they are looked at only if there are none of either.
    """
    wanted = text.strip().casefold()
    with model.lock:
        found = {node: _in_identity(node, wanted) for node in search(model, text)}
        others = [node for node in model.walk() if node not in found] if wanted else []
    word = max(_WORD.findall(wanted), key=len, default="").encode()

    def scan(reason_in: Callable[[Node, str], str], *signs: bytes) -> None:
        for node in others:
            progress.check()
            if _may_hold(node, signs) and (reason := reason_in(node, wanted)):
                found[node] = reason

    scan(_in_origins, word)
    if not found:
        scan(_in_attributes, word, b" f: ", b" dt: ")  # floats and types are not shown as written
    return found


def hidden_reason(node: Node, text: str) -> str:
    """Why a node matches, if its name and type do not show it."""
    wanted = text.strip().casefold()
    if not wanted or _in_identity(node, wanted):
        return ""
    return _in_origins(node, wanted) or _in_attributes(node, wanted)


def named_texts(node: Node) -> Sequence[tuple[str, str]]:
    """Its name, type and original names, each with the reason that it would be."""
    origins = ((name, say("fused from {0}", name)) for name in original_names(node))
    return [(node.name, say("its name")), (node.type, say("its type")), *origins]


def _may_hold(node: Node, signs: Sequence[bytes]) -> bool:
    """A look at its text spares the decoding."""
    try:
        text = node.definition.op_text()
    except InputError:
        return False
    return text is None or any(map(text.lower().__contains__, signs))


def _in_identity(node: Node, wanted: str) -> str:
    if wanted in node.name.casefold():
        return say("its name")
    return say("its type") if wanted in node.type.casefold() else ""


def _in_origins(node: Node, wanted: str) -> str:
    names = [name for name in original_names(node) if wanted in name.casefold()]
    return say("fused from {0}", min(names, key=len)) if names else ""


def _in_attributes(node: Node, wanted: str) -> str:
    try:
        attrs = node.definition.describe().attrs
    except InputError:  # its details say so
        return ""
    named, _, rest = (part.strip() for part in wanted.partition("="))
    for key, value in attrs.items():
        if _holds(value, wanted) or (rest and key.casefold() == named and _holds(value, rest)):
            return f"{key} = {value_text(value)}"
    return ""


def _holds(value: Value, wanted: str) -> bool:
    """A number, or a list of them, must be given whole: a digit is in nearly every node."""
    items = value if isinstance(value, tuple) else (value,)
    if all(isinstance(one, str | DataType) for one in items):
        texts = (one if isinstance(one, str) else value_text(one) for one in items)
        return any(wanted in text.casefold() for text in texts)
    is_plain = all(isinstance(one, int | float | tuple) for one in items)
    return is_plain and _bare(value_text(value)) == _bare(wanted)


def _bare(text: str) -> str:
    return text.replace(" ", "").strip("[]")

"""HTML and SVG from parts. Everything that is not already `Html` is escaped."""

import html
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from npuscope.model.text import printable

_LONGEST_TEXT = 2000


@dataclass(frozen=True, slots=True)
class Html:
    """Finished markup. Not a `str`, so that it cannot be mixed with text by accident."""

    markup: str


@dataclass(frozen=True, slots=True)
class Heading:
    title: str
    is_number: bool = True
    definition: str = ""


def tag(name: str, /, *children: object, **attributes: object) -> Html:
    """None is left out. `class_` gives `class`, and `text_anchor` gives `text-anchor`."""
    listed = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{html.escape(_text(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    inner = "".join(
        child.markup if isinstance(child, Html) else html.escape(_shortened(_text(child)))
        for child in children
        if child is not None
    )
    return Html(f"<{name}{listed}>{inner}</{name}>")


def table(headings: Sequence[Heading], rows: Iterable[Sequence[object]]) -> Html:
    """A cell that is None shows as a dash."""
    kinds = ["number" if one.is_number else None for one in headings]
    head = (
        tag("th", one.title, class_=kind, title=one.definition or None)
        for one, kind in zip(headings, kinds, strict=True)
    )

    def line(row: Sequence[object]) -> Html:
        cells = zip(row, kinds, strict=True)
        return tag("tr", *(tag("td", "-" if one is None else one, class_=k) for one, k in cells))

    whole = tag("table", tag("thead", tag("tr", *head)), tag("tbody", *map(line, rows)))
    return tag("div", whole, class_="wide")


def terms(pairs: Iterable[tuple[str, object]]) -> Html:
    """Labelled values. Those that are None are left out."""
    kept = ((tag("dt", term), tag("dd", value)) for term, value in pairs if value is not None)
    return tag("dl", *(part for pair in kept for part in pair))


def note(text: str) -> Html:
    return tag("p", text, class_="note")


def _text(value: object) -> str:
    return f"{value:.1f}" if isinstance(value, float) else printable(str(value))


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "…"

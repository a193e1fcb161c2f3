"""HTML and SVG from parts. Everything that is not already `Html` is escaped."""

import html
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from npuscope.model.columns import Column, Unit
from npuscope.model.table import Table
from npuscope.model.text import printable, shapes_text, short_name
from npuscope.model.translation import say
from npuscope.output.cells import rounded

_SHORT_TEXT, _LONGEST_NAME, _LONGEST_TEXT = 10, 70, 2000


@dataclass(frozen=True, slots=True)
class Html:
    """Finished markup. Not a `str`, so that it cannot be mixed with text by accident."""

    markup: str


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


def table(shown: Table, origin_ns: int = 0) -> Html:
    """A missing value shows as a dash, and a column that has no others is left out."""
    if len(shown):
        known = (key for key in shown.keys if any(one is not None for one in shown.values(key)))
        shown = shown.select(*known)
    columns = [column.translated(say) for column in shown.columns]

    def cell(name: str, column: Column, text: str, title: str = "") -> Html:
        kind = "number" if column.unit.is_number else "whole" if column.labels else None
        kind = kind or ("name" if len(text) > _SHORT_TEXT else None)
        return tag(name, text, class_=kind, title=_shortened(title) or None)

    def datum(column: Column, value: object) -> Html:
        text = short = "-" if value is None else rounded(column, value, origin_ns)
        if column.unit is Unit.TEXT:
            short = shapes_text(text) if column.key.endswith("shapes") else short_name(text)
            if short.isidentifier() and len(short) > _LONGEST_NAME:  # as ROCm's matrix products
                short = short[:_LONGEST_NAME] + "…"
        return cell("td", column, short, "" if short == text else text)

    def line(row: Sequence[object]) -> Html:
        return tag("tr", *map(datum, columns, row))

    head = tag("tr", *(cell("th", one, one.title, one.definition) for one in columns))
    whole = tag("table", tag("thead", head), tag("tbody", *map(line, shown.tuples())))
    return tag("div", whole, class_="wide")


def terms(pairs: Iterable[tuple[str, object]]) -> Html:
    """Labelled values. Those that are None are left out."""
    kept = ((tag("dt", term), tag("dd", value)) for term, value in pairs if value is not None)
    return tag("dl", *(part for pair in kept for part in pair))


def note(text: str) -> Html:
    return tag("p", text, class_="note")


def note_with_code(text: str) -> Html:
    """For our own sentences, in which a command stands between backticks."""
    parts = (tag("code", part) if at % 2 else part for at, part in enumerate(text.split("`")))
    return tag("p", *parts, class_="note")


def _text(value: object) -> str:
    return f"{value:.1f}" if isinstance(value, float) else printable(str(value))


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "…"

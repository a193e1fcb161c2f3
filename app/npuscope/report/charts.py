"""Inline SVG charts. A colour is a number from 0 to 3, which the page's style sheet defines."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from npuscope.model.arrays import Floats
from npuscope.model.text import width_of
from npuscope.model.translation import say
from npuscope.output.html import Html, tag

COMPUTING, COMMUNICATION, SENDS, IDLE = range(4)

_WIDTH_PX, _ROW_PX, _LETTER_PX = 1000, 22, 8
_LABEL_LETTERS = 34
_PLOT_PX, _LEFT_PX, _TOP_PX = 190, 80, 22
LINE_POINTS = _WIDTH_PX - _LEFT_PX - 10
"""A line needs no more values than this."""


@dataclass(frozen=True, slots=True)
class Bar:
    label: str
    parts: Sequence[float]  # one for each series; none negative
    text: str  # at its end


def bars(
    title: str,
    rows: Sequence[Bar],
    series: Sequence[str] = (),
    colours: Sequence[int] = (COMPUTING, COMMUNICATION, SENDS, IDLE),
) -> Html:
    """Horizontal bars on one scale, stacked if there are several series."""
    left_px = min(max(width_of(row.label) for row in rows), _LABEL_LETTERS) * _LETTER_PX + 16
    room_px = _WIDTH_PX - left_px - max(width_of(row.text) for row in rows) * _LETTER_PX - 10
    scale = room_px / (max(sum(row.parts) for row in rows) or 1)
    shapes = []
    for number, row in enumerate(rows):
        x, y = float(left_px), number * _ROW_PX + 3
        label = _fitted(row.label)
        parts = [tag("title", row.label), tag("text", label, x=x - 8, y=y + 12, text_anchor="end")]
        for colour, value in zip(colours, row.parts, strict=False):
            parts.append(tag("rect", x=x, y=y, width=value * scale, height=16, class_=f"c{colour}"))
            x += value * scale
        shapes.append(tag("g", *parts, tag("text", row.text, x=x + 6, y=y + 12)))
    return figure(
        title, len(rows) * _ROW_PX, shapes, dict(zip(colours, map(say, series), strict=False))
    )


def _fitted(label: str) -> str:
    if width_of(label) <= _LABEL_LETTERS:
        return label
    starts = (label[:end] for end in range(_LABEL_LETTERS, 0, -1))
    return next(one for one in starts if width_of(one) < _LABEL_LETTERS) + "…"


def lines(
    title: str,
    series: Sequence[tuple[str, int, Floats]],
    ticks: Sequence[tuple[float, str]],
    ends: tuple[str, str],
    mark: tuple[float, float, str],
) -> Html:
    """A series is a name, a colour and evenly spaced values, NaN where unknown.

    `ticks` rise from 0 to the top. `mark` is a share of the width, a value and a label.
    """
    floor_px, right_px = _TOP_PX + _PLOT_PX, _LEFT_PX + LINE_POINTS
    scale, shapes = _PLOT_PX / ticks[-1][0], []
    for value, text in ticks:
        y = floor_px - value * scale
        shapes.append(tag("line", x1=_LEFT_PX, x2=right_px, y1=y, y2=y))
        shapes.append(tag("text", text, x=_LEFT_PX - 8, y=y + 4, text_anchor="end"))
    for _, colour, values in series:
        step_px = LINE_POINTS / len(values)
        points = " ".join(
            f"{_LEFT_PX + (at + 0.5) * step_px:.1f},{floor_px - values[at] * scale:.1f}"
            for at in np.flatnonzero(~np.isnan(values)).tolist()
        )
        shapes.append(tag("polyline", points=points, class_=f"c{colour}"))
    x, y = _LEFT_PX + mark[0] * LINE_POINTS, floor_px - mark[1] * scale
    shapes += [
        tag("text", ends[0], x=_LEFT_PX, y=floor_px + 18),
        tag("text", ends[1], x=right_px, y=floor_px + 18, text_anchor="end"),
        tag("circle", cx=x, cy=y, r=4, class_="c1"),
        tag("text", mark[2], x=x, y=y - 8, text_anchor="end" if mark[0] > 0.5 else "start"),
    ]
    return figure(title, floor_px + 24, shapes, {colour: name for name, colour, _ in series})


def figure(title: str, height_px: int, shapes: Sequence[Html], keys: dict[int, str]) -> Html:
    legend = (tag("span", tag("i", class_=f"c{colour}"), name) for colour, name in keys.items())
    picture = tag(
        "svg", *shapes, viewBox=f"0 0 {_WIDTH_PX} {height_px}", role="img", aria_label=title
    )
    return tag("div", tag("div", *legend, class_="legend"), picture, class_="wide")

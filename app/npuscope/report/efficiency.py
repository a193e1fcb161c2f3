"""The report's roofline, with the verdicts of the costliest operators."""

from collections.abc import Iterator

from npuscope.analysis.efficiency.measure import efficiency
from npuscope.analysis.efficiency.roofline import HOW_TO_READ, X_TITLE, Roofline, roofline, ticks_of
from npuscope.analysis.efficiency.table import (
    efficiency_table,
    for_reading,
    peaks_text,
    utilisation_text,
)
from npuscope.model.progress import Progress
from npuscope.model.translation import say
from npuscope.model.work import UserPeaks
from npuscope.output.html import Html, note, table, tag
from npuscope.report.charts import figure
from npuscope.store.capture import Capture

_MOST_ROWS = 15
_LEFT_PX, _RIGHT_PX, _TOP_PX, _FLOOR_PX = 80, 990, 26, 300


def efficiency_section(capture: Capture, progress: Progress, peaks: UserPeaks) -> Iterator[Html]:
    found = efficiency(capture, progress, None, peaks)
    yield tag("p", utilisation_text(found))
    if not any(one.tflops or one.gb_per_s for one in found.operators):
        return
    yield note(peaks_text(found))
    if drawn := roofline(found):
        yield _chart(drawn)
        yield note(say(HOW_TO_READ))
    if len(found.operators) > _MOST_ROWS:
        yield note(say("The {0} costliest of {1:,} rows.", _MOST_ROWS, len(found.operators)))
    yield table(for_reading(efficiency_table(found)[:_MOST_ROWS]))


def _chart(drawn: Roofline) -> Html:
    def x_px(x: float) -> float:
        return _LEFT_PX + (x - drawn.x[0]) / (drawn.x[1] - drawn.x[0]) * (_RIGHT_PX - _LEFT_PX)

    def y_px(y: float) -> float:
        return _FLOOR_PX - (y - drawn.y[0]) / (drawn.y[1] - drawn.y[0]) * (_FLOOR_PX - _TOP_PX)

    middle_px = (_LEFT_PX + _RIGHT_PX) / 2
    shapes = [
        tag("text", "TFLOP/s", x=_LEFT_PX - 8, y=14, text_anchor="end"),
        tag("text", say(X_TITLE), x=middle_px, y=_FLOOR_PX + 36, text_anchor="middle"),
    ]
    for y, text in ticks_of(drawn.y):
        shapes.append(tag("line", x1=_LEFT_PX, x2=_RIGHT_PX, y1=y_px(y), y2=y_px(y)))
        shapes.append(tag("text", text, x=_LEFT_PX - 8, y=y_px(y) + 4, text_anchor="end"))
    for x, text in ticks_of(drawn.x):
        shapes.append(tag("line", x1=x_px(x), x2=x_px(x), y1=_TOP_PX, y2=_FLOOR_PX))
        shapes.append(tag("text", text, x=x_px(x), y=_FLOOR_PX + 18, text_anchor="middle"))
    for roof in drawn.roofs:
        corners = " ".join(f"{x_px(x):.1f},{y_px(y):.1f}" for x, y in roof.corners)
        top_px = y_px(roof.corners[-1][1]) - 5
        shapes.append(tag("polyline", points=corners))
        shapes.append(tag("text", roof.title, x=_RIGHT_PX, y=top_px, text_anchor="end"))
    for one in drawn.points:
        colour, x, y = f"c{one.series}", x_px(one.x), y_px(one.y)
        if one.least_y < one.y:
            ends = f"{x:.1f},{y:.1f} {x:.1f},{y_px(one.least_y):.1f}"
            shapes.append(tag("polyline", points=ends, class_=colour))
        look = {"stroke": "currentColor", "fill_opacity": 0 if one.operator.is_guess else 0.7}
        title = tag("title", one.text.replace("\n", " · "))
        shapes.append(tag("circle", title, cx=x, cy=y, r=one.radius_px, class_=colour, **look))
    keys = {at: say(title) for at, title in drawn.series.items()}
    return figure(say("Roofline"), _FLOOR_PX + 42, shapes, keys)

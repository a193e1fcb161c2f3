"""The colours of one scene under one appearance and palette."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import dropwhile
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QColor, QPalette

from npuscope.analysis.parts.model import PartKind
from npuscope.graph.diagram.marks import PlacedMark
from npuscope.graph.model import Group, Node
from npuscope.graph.parts.cards import Card
from npuscope.model.arrays import Flags, Ints
from npuscope.ui.graph.canvas.scene import GraphScene
from npuscope.ui.graph.canvas.surface import Stroke
from npuscope.ui.theme import COMMUNICATION, WHAT_IF, mix, shades_of, text_on, theme_of

SCALE_STEPS = 24
NO_TASK, COMMUNICATES, NO_MODULE = range(SCALE_STEPS, SCALE_STEPS + 3)
"""The shades after those of the scale. Only a map has the last two."""

EDITED_FRAME = Stroke(QColor(WHAT_IF), 6)  # on the edge, so half of it shows

_WIDEST_RATIO = 1000  # of the scale's ends: one tiny time must not flatten all the others
_WHOLE = 0.75  # of the computing time: such a frame would only flatten the scale


@dataclass(frozen=True, slots=True)
class Appearance:
    """How a diagram is to be coloured and marked."""

    time_ns: Sequence[int | None] | None = None  # for each box (None: no task); else by type
    legend_title: str = ""  # shown only with times
    matches: frozenset[int] = frozenset()  # boxes that a search found
    path: frozenset[int] = frozenset()  # boxes on the heaviest path
    path_ns: int | None = None  # the time on it
    is_edited: bool = False  # a what-if, which gets a frame
    caption: str = ""  # heads an exported picture
    cards: Mapping[Group | Node, Card] = field(default_factory=dict)  # only of a map
    is_device: bool = True  # whether a map shows device time, and not host time
    matched_groups: frozenset[Group] = frozenset()
    marks: Sequence[PlacedMark] = ()
    frame_ns: Mapping[Group, int] = field(default_factory=dict)  # of the open groups with a time
    runs_in: Mapping[int, int] = field(default_factory=dict)  # a fused box: that of its kernel


class ColouredMark(NamedTuple):
    placed: PlacedMark
    colour: QColor
    has_box: Flags
    has_segment: Flags


class DiagramColours:
    """Each box has a shade, which is its place in `fills`, `outlines`, `labels` and `dots`."""

    def __init__(self, scene: GraphScene, appearance: Appearance, palette: QPalette) -> None:
        self.appearance = appearance
        self.has_hidden_links = scene.has_hidden_links
        self.has_fusions = bool(scene.frame_is_fusion.any())
        self.theme = theme = theme_of(palette)
        dark = theme.background.lightness() < 128
        self.link = mix(theme.background, theme.text, 0.52)
        self.faint_link = mix(theme.background, theme.text, 0.3)
        self.fusion_wash = mix(theme.background, theme.fusion, 0.13)
        self.match, self.path = theme.match, theme.path
        self.is_match = scene.flags(appearance.matches)
        self.is_on_path = scene.flags(appearance.path)
        self.segment_is_on_path = scene.segments_along(self.is_on_path)
        self.marks = [
            ColouredMark(
                one,
                theme.marks[one.mark.tone.value - 1],
                scene.flags(one.counts),
                np.isin(scene.segment_link, list(one.links)),
            )
            for one in appearance.marks
        ]
        self.range_ns: tuple[int, int] | None = None  # of the scale, if any box has a time
        self.shades: Ints
        self.frame_shades: Ints  # only of a map
        if appearance.time_ns is None:
            self.shades = shades_of(scene.type_hashes)
            self.dots = [QColor(int(rgb)) for rgb in theme.fills]
            self.fills = [mix(theme.background, dot, 0.6 if dark else 0.5) for dot in self.dots]
            self.outlines = [mix(dot, theme.text, 0.22) for dot in self.dots]
        else:
            if appearance.cards:
                self.shades, self.frame_shades = self._grade_cards(scene, appearance.time_ns)
            else:
                self.shades = self._grade(np.array(appearance.time_ns, float))
                self.shades[list(appearance.runs_in)] = self.shades[[*appearance.runs_in.values()]]
            scale = _steps(theme.map_scale if appearance.cards else theme.time_scale)
            apart = [QColor(COMMUNICATION), theme.border]
            self.fills = [*scale, theme.background, *apart]
            self.dots = [*(mix(fill, theme.text, 0.1) for fill in scale), theme.border, *apart]
            self.outlines = [mix(fill, theme.text, 0.3) for fill in self.fills]
        self.labels = [text_on(fill) for fill in self.fills]
        if appearance.time_ns is not None:
            self.labels[NO_TASK] = theme.faint_text

    def unmarked(self, segments: Ints) -> Ints:
        """Nothing may be drawn over a mark."""
        for mark in self.marks:
            segments = segments[~mark.has_segment[segments]]
        return segments

    def _grade_cards(self, scene: GraphScene, time_ns: Sequence[int | None]) -> tuple[Ints, Ints]:
        """Of the boxes and the frames. Innermost modules, and those in layers, share the scale."""
        cards, boxes, groups = self.appearance.cards, scene.diagram.boxes, scene.layout.groups
        parts = [cards[box.group or box.nodes[0]].part for box in boxes]
        parts += [cards[group].part for group in groups]
        times = np.array([*time_ns, *[None] * len(groups)], float)
        shades = np.full(len(parts), NO_TASK, np.int64)
        if self.appearance.is_device:
            outer = {group for box in boxes for group in box.inside[:-1]}
            for around in {box.inside for box in boxes}:
                in_layers = dropwhile(lambda group: not cards[group].part.layers, around)
                outer.difference_update(in_layers)
            most_ns = _WHOLE * np.nansum(times)
            for at, part in enumerate(parts):
                own_ns = part.device_ns - part.communication_ns
                is_box = at < len(boxes)
                if part.communication_ns and not own_ns and (is_box or part.kind != PartKind.PHASE):
                    times[at], shades[at] = np.nan, COMMUNICATES
                elif is_box and part.kind is PartKind.NO_MODULE:
                    times[at], shades[at] = np.nan, NO_MODULE
                elif not is_box and groups[at - len(boxes)] not in outer and 0 < own_ns < most_ns:
                    times[at] = own_ns if part.kind is PartKind.MODULE else np.nan
        if (timed := ~np.isnan(times)).any():
            self.range_ns = 0, int(times[timed].max())
            shares = np.sqrt(times[timed] / max(self.range_ns[1], 1))
            shades[timed] = np.rint(shares * (SCALE_STEPS - 1))
        return shades[: len(boxes)], shades[len(boxes) :]

    def _grade(self, time_ns: np.ndarray) -> Ints:
        shades = np.full(len(time_ns), NO_TASK, np.int64)
        timed = ~np.isnan(time_ns)
        if timed.any():
            longest_ns = max(time_ns[timed].max(), 0)
            shortest_ns = max(time_ns[timed].min(), longest_ns // _WIDEST_RATIO, 0)
            if shortest_ns == longest_ns:  # a lone time is the longest, not the shortest
                shortest_ns = 0
            self.range_ns = int(shortest_ns), int(longest_ns)
            low, high = np.log1p(self.range_ns)
            shares = (np.log1p(np.maximum(time_ns[timed], shortest_ns)) - low) / (high - low or 1)
            shades[timed] = np.rint(shares * (SCALE_STEPS - 1))
        return shades


def _steps(stops: tuple[str, ...]) -> list[QColor]:
    colours = [QColor(stop) for stop in (*stops, stops[-1])]
    places = np.linspace(0, len(stops) - 1, SCALE_STEPS).tolist()
    return [mix(colours[int(at)], colours[int(at) + 1], at % 1) for at in places]

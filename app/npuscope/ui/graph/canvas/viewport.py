"""The widget that shows a layout. `view` adds the mouse and the keys."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from npuscope.graph.diagram.model import Diagram
from npuscope.graph.layout import lay_out
from npuscope.graph.layout.result import GraphLayout
from npuscope.graph.model import Graph, Group, Node
from npuscope.model.errors import NpuscopeError
from npuscope.model.files import OutputFile
from npuscope.model.progress import Progress
from npuscope.ui.graph.canvas.camera import Camera
from npuscope.ui.graph.canvas.colours import EDITED_FRAME, Appearance, DiagramColours
from npuscope.ui.graph.canvas.minimap import Minimap
from npuscope.ui.graph.canvas.picture import Picture
from npuscope.ui.graph.canvas.pixmap_cache import PixmapCache
from npuscope.ui.graph.canvas.renderer import DiagramRenderer
from npuscope.ui.graph.canvas.scene import GraphScene, grown
from npuscope.ui.graph.canvas.shapes import draw_shapes, labelled_segments, read_shapes
from npuscope.ui.graph.canvas.signposts import name_boxes, name_frames
from npuscope.ui.graph.canvas.surface import Lettering, Stroke
from npuscope.ui.jobs import Job, delay
from npuscope.ui.translation import tr

_CLOSEST_ZOOM = 4.0
_READABLE_ZOOM = 0.65
_OVERVIEW_ZOOM = 0.5  # at which boxes still have their names and times
_COMFORTABLE_ZOOM = 0.9
_SHAPES_ZOOM = 0.85
_MOST_SHAPES = 400
_SETTLE_MS = 120
_MARGIN_PX, _MAP_MARGIN_PX = 24, 8
_BLANK = GraphScene(lay_out(Diagram(Graph(""), (), ()), Progress()))


class GraphViewport(QWidget):
    resized = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(160, 100)
        self.scene = _BLANK
        self.camera = Camera()
        self.appearance = Appearance()
        self.selected: tuple[int, ...] = ()
        self.selected_frame: Group | None = None
        self.is_map = False
        self.shapes: dict[int, str] = {}  # by link, for those that have been on screen
        self._shows_shapes = True
        self._shapes_job = Job(self)
        self._colours: DiagramColours | None = None
        self._minimap: Minimap | None = None
        self._is_selected = self._segment_is_selected = np.zeros(0, bool)
        self._lettering = Lettering(self.font().family())
        self._cache = PixmapCache(self._draw_cached)
        # Until the user moves the view, it is placed again whenever the widget changes size.
        self._place_again: Callable[[], None] | None = None
        self._zoom_timer = delay(self, _SETTLE_MS, self.update)

    @property
    def has_layout(self) -> bool:
        return self.scene is not _BLANK

    def show_layout(
        self, layout: GraphLayout | None, anchor: Node | None = None, fit: bool = False
    ) -> None:
        """Clears the appearance and the selection, since they name boxes by number.

        The anchor's box stays where it was on screen. With `fit`, or for another graph, the view
        starts afresh: on the whole diagram if that can be read, else on its top.
        """
        old, self.scene = self.scene, GraphScene(layout) if layout else _BLANK
        self._shapes_job.cancel()
        self.shapes = {}
        self.set_appearance(Appearance())
        self.set_selected(())
        before = old.diagram.box_of.get(anchor) if anchor else None
        after = self.scene.diagram.box_of.get(anchor) if anchor else None
        if fit or old.diagram.graph is not self.scene.diagram.graph:
            self._start()
        elif before is not None and after is not None:
            at_px = self.camera.transform.map(old.boxes.rect(before).center())
            centre = self.scene.boxes.rect(after).center()
            camera = Camera.aligned(centre, at_px, self.camera.zoom)
            self.move_camera(self.camera if self.is_map else camera)  # a map only grows downwards
            return
        else:
            self.move_camera(self.camera)
            if not len(self.scene.boxes.touching(self.area)):
                self._start()
        if after is not None:
            self.reveal(after)

    def set_appearance(self, appearance: Appearance) -> None:
        self.appearance = appearance
        self._colours = self._minimap = None
        self._cache.forget()
        self.update()

    def set_selected(self, boxes: Sequence[int], frame: Group | None = None) -> None:
        self.selected, self.selected_frame = tuple(boxes), frame
        self._is_selected = self.scene.flags(boxes)
        self._segment_is_selected = self.scene.segments_at(self._is_selected)
        self._minimap = None
        self.update()

    def set_shapes_shown(self, shown: bool) -> None:
        self._shows_shapes = shown
        self.update()

    @property
    def room(self) -> tuple[float, float]:
        """The size of a diagram that fits without shrinking."""
        margins_px = 2 * self._margin_px
        return max(self.width() - margins_px, 1), max(self.height() - margins_px, 1)

    @property
    def _margin_px(self) -> int:
        return _MAP_MARGIN_PX if self.is_map else _MARGIN_PX

    @property
    def area(self) -> QRectF:
        """The part of the layout that is on screen."""
        return self.camera.area_in(QRectF(self.rect()))

    @property
    def minimap(self) -> Minimap | None:
        """None while much of the diagram fits in the view."""
        if not self.scene.diagram.boxes or self.area.contains(self.scene.bounds):
            return None
        reach, bounds = self.area.size() * 2, self.scene.bounds
        if reach.height() > bounds.height() and (self.is_map or reach.width() > bounds.width()):
            return None  # it would cover more than it tells
        if self._minimap is None:
            self._minimap = Minimap(self.scene, self.colours, self._is_selected, self.size())
        return self._minimap

    @property
    def colours(self) -> DiagramColours:
        if self._colours is None:
            self._colours = DiagramColours(self.scene, self.appearance, self.palette())
        return self._colours

    def box_rect(self, box: int) -> QRectF:
        """Where a box is on screen."""
        return self.camera.transform.mapRect(self.scene.boxes.rect(box))

    def move_camera(self, camera: Camera) -> None:
        self.camera = camera.kept_on(self.scene.bounds, QSizeF(self.size()))
        self._place_again = None
        self.update()

    def pan(self, by_px: QPointF) -> None:
        camera = self.camera
        self.move_camera(Camera(camera.zoom, camera.x_px + by_px.x(), camera.y_px + by_px.y()))

    def centre_on(self, point: QPointF, zoom: float) -> None:
        self.move_camera(Camera.aligned(point, QRectF(self.rect()).center(), zoom))

    def reveal(self, box: int) -> None:
        """Moves only if the box cannot be read where it is."""
        if not 0 <= box < len(self.scene.diagram.boxes):
            return
        rect, zoom = self.scene.boxes.rect(box), self.camera.zoom
        is_covered = self.minimap is not None and self.minimap.rect.intersects(self.box_rect(box))
        if zoom < _READABLE_ZOOM or is_covered or not self.area.contains(grown(rect, 8)):
            middle, bounds = rect.center(), self.scene.bounds
            if self.is_map and self.area.width() >= bounds.width() and zoom >= _READABLE_ZOOM:
                half = self.area.height() / 2 - _MAP_MARGIN_PX
                y = max(min(middle.y(), bounds.bottom() - half), half)
                middle = QPointF(bounds.center().x(), y)
            self.centre_on(middle, _COMFORTABLE_ZOOM if zoom < _READABLE_ZOOM else zoom)
            self._place_again = lambda: self.reveal(box)

    def fit(self) -> None:
        self.centre_on(self.scene.bounds.center(), self._fitting_zoom())
        self._place_again = self.fit

    def zoom(self, factor: float, at_px: QPointF | None = None) -> None:
        at_px = QRectF(self.rect()).center() if at_px is None else at_px
        furthest = min(self._fitting_zoom(), 0.25, self.camera.zoom)
        zoom = min(max(self.camera.zoom * factor, furthest), _CLOSEST_ZOOM)
        self.move_camera(Camera.aligned(self.camera.point_at(at_px), at_px, zoom))
        self._zoom_timer.start()

    def picture_job(self) -> Callable[[OutputFile, Progress], None]:
        """Saves the whole diagram as it looks now, as SVG or PNG by the suffix, on any thread."""
        if not self.has_layout:
            raise NpuscopeError(tr("No graph is shown. Open one, then export it."))
        return Picture(self.scene, self.colours, self.font().family(), self._shows_shapes).save

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange):
            self._lettering = Lettering(self.font().family())
            self.set_appearance(self.appearance)
        super().changeEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._minimap = None
        if place_again := self._place_again:
            place_again()
        elif event.oldSize().isValid():
            before = QRectF(QPointF(), QSizeF(event.oldSize()))
            seen = [box for box in self.selected[:1] if before.contains(self.box_rect(box))]
            self.pan(QPointF((event.size() - event.oldSize()).width() / 2, 0))
            if seen and not self.area.contains(rect := self.scene.boxes.rect(seen[0])):
                self.centre_on(rect.center(), self.camera.zoom)
        self.resized.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, area = self.colours.theme, self.area
        camera = self.camera.snapped(self.devicePixelRatioF())
        with QPainter(self) as painter:
            is_zooming = self._zoom_timer.isActive()
            self._cache.paint(painter, camera, self.size(), theme.background, is_zooming)
            painter.setWorldTransform(camera.transform)
            renderer = self._renderer(painter)
            if renderer.is_coarse and not self.is_map:
                name_frames(renderer.surface, self.scene, self.colours, area)
            if self.selected:
                renderer.selection(area, self._is_selected, self._segment_is_selected)
            if (group := self.selected_frame) is not None:
                rect = self.scene.frames.rect(self.scene.layout.groups.index(group))
                renderer.surface.rect(grown(rect, 1), 5, None, Stroke(theme.accent, 2.5))
            if self._shows_shapes and camera.zoom >= _SHAPES_ZOOM:
                segments = labelled_segments(self.scene, grown(area, 80))[:_MOST_SHAPES]
                segments = self.colours.unmarked(segments)
                draw_shapes(renderer.surface, self.scene, segments, self.shapes, theme)
                self._fetch_shapes(self.scene.segment_link[segments].tolist())
            painter.resetTransform()
            if self.appearance.is_edited:
                renderer.surface.rect(QRectF(self.rect()), 0, None, EDITED_FRAME)
            if minimap := self.minimap:
                minimap.paint(painter, area)

    def _start(self) -> None:
        scene = self.scene
        least_zoom = _READABLE_ZOOM if scene.layout.unwrapped_tops is None else _OVERVIEW_ZOOM
        if self.is_map:  # like a page, from its top
            zoom = self.room[0] / scene.bounds.width()
            if (fitting := self.room[1] / scene.bounds.height()) >= _COMFORTABLE_ZOOM:
                zoom = min(zoom, fitting)
            top, at_px = (
                QPointF(scene.bounds.center().x(), 0),
                QPointF(self.width() / 2, _MAP_MARGIN_PX),
            )
            self.move_camera(Camera.aligned(top, at_px, zoom))
        elif self._fitting_zoom() >= least_zoom or not scene.diagram.boxes:
            self.fit()
        else:
            width_px = self.room[0]
            zoom, x = min(width_px / scene.bounds.width(), 1), scene.bounds.center().x()
            if zoom < _READABLE_ZOOM and scene.layout.unwrapped_tops is not None:
                zoom, first = _COMFORTABLE_ZOOM, scene.boxes.rect(int(scene.layout.depths.argmin()))
                x = max(width_px / zoom / 2, first.right() - width_px / zoom / 2)
            elif zoom < _READABLE_ZOOM:
                zoom = _COMFORTABLE_ZOOM
                x = _busiest_column(scene, QSizeF(width_px, self.height()) / zoom)
            at_px = QPointF(self.width() / 2, self._margin_px)
            self.move_camera(Camera.aligned(QPointF(x, 0), at_px, zoom))
        self._place_again = self._start

    def _fitting_zoom(self) -> float:
        width_px, height_px = self.room
        return min(width_px / self.scene.bounds.width(), height_px / self.scene.bounds.height(), 1)

    def _draw_cached(self, painter: QPainter, area: QRectF) -> None:
        renderer = self._renderer(painter)
        renderer.diagram(area)
        if renderer.is_coarse and not self.is_map:
            name_boxes(renderer.surface, self.scene, self.colours, area)

    def _renderer(self, painter: QPainter) -> DiagramRenderer:
        return DiagramRenderer(painter, self.scene, self.colours, self._lettering)

    def _fetch_shapes(self, links: list[int]) -> None:
        missing = [link for link in links if link not in self.shapes]
        if missing and not self._shapes_job.busy:
            self._shapes_job.start(partial(read_shapes, self.scene, missing), self._add_shapes)

    def _add_shapes(self, shapes: dict[int, str]) -> None:
        self.shapes.update(shapes)
        self.update()


def _busiest_column(scene: GraphScene, size: QSizeF) -> float:
    """The middle of the view of this size, along the top, that holds the most boxes."""
    boxes = scene.boxes
    high = boxes.top <= boxes.top.min() + size.height()
    middles = np.sort((boxes.left[high] + boxes.right[high]) / 2)
    ends = np.searchsorted(middles, middles + size.width() * 0.85, side="right")
    first = int(np.argmax(ends - np.arange(len(middles))))
    return float(middles[first] + middles[ends[first] - 1]) / 2

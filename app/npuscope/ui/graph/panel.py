"""The graph panel: joins the view, its controls and the shared state. Hidden, it only searches."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QMenu, QWidget

from npuscope.graph.diagram.model import Box
from npuscope.graph.model import GraphKind, GraphSource, Group, Node
from npuscope.graph.parts.build import Item
from npuscope.model.progress import Progress
from npuscope.ui.graph.appearance import AppearanceOptions, ColourMode
from npuscope.ui.graph.canvas.legend import LegendStrip, has_legend
from npuscope.ui.graph.canvas.view import GraphView
from npuscope.ui.graph.commands import GraphCommands
from npuscope.ui.graph.controls import GraphControls
from npuscope.ui.graph.edit_result import EditResultStrip, edit_marks
from npuscope.ui.graph.edits import GraphEditing
from npuscope.ui.graph.footer import GraphFooter
from npuscope.ui.graph.navigator import Navigator, ViewTarget
from npuscope.ui.graph.search import NodeHits, find_nodes, find_parts
from npuscope.ui.graph.selection import NodeSelector
from npuscope.ui.graph.stages.place import PlaceKeeper
from npuscope.ui.jobs import delay
from npuscope.ui.search import HitKind, ListFinder, Query
from npuscope.ui.state import SharedState
from npuscope.ui.translation import tr, tr_remark
from npuscope.ui.widgets.actions import add_action
from npuscope.ui.widgets.clipboard import copy_cell
from npuscope.ui.widgets.export import Exporter
from npuscope.ui.widgets.labels import plain_menu_text
from npuscope.ui.widgets.layouts import column

_ZOOM_STEP = 1.3
_SUBGRAPHS_LISTED = 20


class GraphPanel(QWidget):
    def __init__(self, state: SharedState, beside: QAction) -> None:
        """`beside` is the window's switch that puts this panel next to the timeline."""
        super().__init__()
        self._state = state
        self._stale = True
        self._is_first_model = True  # later ones are of a step that the user chose
        self._edited_node: Node | None = None
        self.navigator = Navigator(state, self)
        self.selector = NodeSelector(state, self.navigator, self)
        self.finder = ListFinder(state.search, HitKind.NODES, self, self._search_work)
        self.commands = GraphCommands(self, self.navigator, self.selector)
        self.editing = GraphEditing(self, state)
        self.edit_result = EditResultStrip(state)
        self.view = GraphView()
        self._place = PlaceKeeper(state, self.navigator, self.selector, self.view)
        self.legend = LegendStrip(lambda: self.view.colours)
        self.footer = GraphFooter()
        self._exporter = Exporter(self, state)
        self._options = QMenu(self)
        self.controls = GraphControls(self._options, beside)
        self._menu = self._menu_sections()
        self.setLayout(
            column(
                self.controls,
                self.edit_result,
                (self.view, 1),
                self.legend,
                self.footer,
                spacing_px=0,
            )
        )
        self.setFocusProxy(self.view)
        self._resizing = delay(self, 0, self._suit_room)
        self._connect()
        self._start_over()

    def fill_menu(self, menu: QMenu) -> None:
        _fill(menu, self._menu)

    def sizeHint(self) -> QSize:
        return QSize(700, 520)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._stale:
            self._load()
        else:
            self.selector.follow(change_step=False)

    def _menu_sections(self) -> list[list[QAction]]:
        commands, add = self.commands, partial(add_action, self)
        shown = [
            [commands.unfold_all, commands.fold_all],
            [commands.focus, commands.path, commands.hubs],
            [*commands.hiding.values()],
        ]
        _fill(self._options, shown)
        return [
            [
                add(tr("Enlarge"), partial(self.view.zoom, _ZOOM_STEP), "W"),
                add(tr("Shrink"), partial(self.view.zoom, 1 / _ZOOM_STEP), "S"),
                add(tr("Fit Graph"), self.view.fit, "F"),
                commands.leave,
                add(tr("Select Nothing"), partial(self.selector.choose, ()), "Esc"),
            ],
            [commands.unfold, commands.fold, *shown[0]],
            *shown[1:],
            self.editing.actions(),
            [
                add(tr("Export as PN&G…"), partial(self._export_picture, "png")),
                add(tr("Export as S&VG…"), partial(self._export_picture, "svg")),
                add(tr("About This Graph…"), self.footer.show_about),
            ],
        ]

    def _connect(self) -> None:
        state, navigator, controls = self._state, self.navigator, self.controls
        state.capture_changed.connect(self._reload)
        state.graph_changed.connect(self._start_over)
        state.selection_changed.connect(self._follow_selection)
        navigator.model_changed.connect(self._show_model)
        navigator.layout_changed.connect(self._show_layout)
        navigator.layout_changed.connect(self._place.arrive)
        state.marks_offered.connect(navigator.set_marks)
        for changed in (navigator.model_changed, navigator.layout_changed):
            changed.connect(self._share_model)
        navigator.working.connect(self._show_status)
        navigator.appearance_changed.connect(self._show_appearance)
        navigator.failed.connect(self._show_failure)
        self.selector.changed.connect(self._show_selection)
        controls.stage.activated.connect(lambda at: self._choose_stage(controls.stage.itemData(at)))
        state.step_changed.connect(self._follow_step)
        state.search.changed.connect(self._load_if_wanted)
        controls.colours.currentIndexChanged.connect(self._restyle)
        controls.breadcrumbs.chosen.connect(navigator.enter)
        self.finder.hits_changed.connect(self._restyle)
        state.search.counted.connect(self._share_hits)
        self.finder.chosen.connect(self._go_to_hit)
        self.commands.path.toggled.connect(self._restyle)
        self.view.resized.connect(self._resizing.start)
        self.view.group_clicked.connect(self._click_frame)
        self.view.box_clicked.connect(self._click)
        self.view.box_activated.connect(self._activate)
        self.view.group_activated.connect(self._fold_group)
        self.view.menu_requested.connect(self._show_menu)
        self.editing.changed.connect(self._show_edit)
        self.edit_result.node_chosen.connect(self._go_to_node)
        self.editing.changed.connect(state.graph_edited)

    def _start_over(self) -> None:
        opened = self._state.graph
        self.editing.set_model(opened.model if opened else None, opened.edits if opened else None)
        self.navigator.wants_map = False
        self._reload()

    def _reload(self) -> None:
        self._stale, self._edited_node = True, None
        self.selector.forget()
        self.navigator.forget()
        self._show_stages()
        self._load_if_wanted()

    def _load_if_wanted(self) -> None:
        if self._stale and (self.isVisible() or self._state.search.query.text):
            self._load()
        elif self._stale:
            self.finder.find()

    def _load(self) -> None:
        self._stale, self._is_first_model = False, True
        self.view.is_map = self.navigator.shows_map
        self._suit_room()
        self.navigator.load(self._state.marked_step)

    def _follow_step(self) -> None:
        if self.isVisible() and not self._stale:
            self.navigator.load(self._state.marked_step)
        else:
            self._stale = True
            self._load_if_wanted()

    def _search_work(self, query: Query) -> Callable[[Progress], Sequence[Item]] | None:
        if (timed := self.navigator.timed) is None or self._stale:
            return None
        if timed.map is not None:
            return partial(find_parts, timed.map, query)
        return partial(find_nodes, timed.model, query)

    def _suit_room(self) -> None:
        self.edit_result.suit_room()
        self.navigator.kept_in_view = next(iter(self.selector.nodes), None)
        self.navigator.set_room(self.view.room)

    def _show_stages(self) -> None:
        state = self._state
        self.controls.show_stages(state.graph, bool(state.capture), self.navigator.shows_map)

    def _choose_stage(self, source: GraphSource | None) -> None:
        """None is the map."""
        opened = self._state.graph
        if source is not None and opened is not None and source != opened.model.source:
            self._show_stages()  # it stays on this one, should the other fail to open
            self._state.stage_requested.emit(source)
        elif (source is None) != self.navigator.shows_map:
            self.navigator.wants_map = source is None
            self._reload()

    def _show_edit(self, node: Node | None) -> None:
        if self.navigator.shows_map:  # Undo, while the edited graph is not shown
            self.navigator.wants_map = False
            self._reload()
        else:
            self._edited_node = node
            self.navigator.show_edit(node)

    def _show_model(self) -> None:
        timed = self.navigator.timed
        # An execute graph's tensor descriptions are placeholders.
        self.view.set_shapes_shown(timed is not None and timed.model.kind is GraphKind.COMPUTE)
        self.finder.find()
        self.controls.show_model(timed)
        self.footer.show_model(timed)
        self.edit_result.show_model(timed)
        self.navigator.set_marks(self.edit_result, edit_marks(timed.edits if timed else None))
        opened, timing = self._state.graph, timed.timing if timed else None
        is_unlinked = timing is not None and not timing.is_linked
        self.footer.foreign.setVisible(opened is not None and opened.is_foreign and is_unlinked)
        self._show_status()
        node, self._edited_node = self._edited_node, None
        if node is not None and node.graph is not None:
            self.selector.choose([node])
        elif not self._stale:
            first, self._is_first_model = self._is_first_model, False
            if first and timed is not None:
                self.controls.suit_colours(timed)
            if self.isVisible():
                self.selector.renew(is_first=first)

    def _share_model(self) -> None:
        """Only once there is a picture, so that the tabs beside it do not hold that up."""
        self._state.set_timed_graph(self.navigator.timed if self.navigator.shown else None)

    def _share_hits(self) -> None:
        if not self.finder.job.busy:  # until then, the tabs keep the rows that they have
            hits = self.finder.hits
            self._state.set_found_nodes(hits.reasons if isinstance(hits, NodeHits) else None)

    def _show_layout(self, target: ViewTarget) -> None:
        shown = self.navigator.shown
        if shown is None:
            self.selector.forget()
            self.legend.hide()
        self.view.show_layout(shown.layout if shown else None, target.anchor, target.fit)
        self.controls.breadcrumbs.show_trail(shown)
        self._show_selection(target.reveal)
        self._show_status()

    def _show_status(self) -> None:
        navigator = self.navigator
        if navigator.busy:
            self.footer.status.set_line(tr("Laying out the graph…"))
        else:
            focused = bool(navigator.folding.focus)
            self.footer.show_status(navigator.shown, focused, navigator.appearance.path_ns)

    def _show_failure(self, message: str) -> None:
        self.footer.status.set_line(tr_remark(message))
        self._state.message.emit(message)

    def _restyle(self) -> None:
        colour, hits = self.controls.colour, self.finder.hits
        self.selector.prefers_host = colour is ColourMode.HOST
        self.navigator.restyle(AppearanceOptions(colour, self.commands.path.isChecked(), hits))

    def _show_appearance(self) -> None:
        self.view.set_appearance(replace(self.navigator.appearance, caption=self.footer.caption()))
        self.legend.setVisible(has_legend(self.view.colours))
        self.legend.update()
        self._show_status()

    def _follow_selection(self) -> None:
        if self.isVisible():
            self.selector.follow()

    def _show_selection(self, reveal: Node | None) -> None:
        self.commands.refresh()
        if (shown := self.navigator.shown) is None:
            return
        frame = self.commands.selected_frame()
        self.view.set_selected(() if frame else shown.boxes_of(self.selector.nodes), frame)
        if reveal is None:
            return
        if boxes := shown.boxes_of([reveal]):
            self.view.reveal(boxes[0])
        else:
            words = tr("{name} is hidden. The graph's Show menu brings it back.")
            self._state.message.emit(words.format(name=reveal.name))

    def _go_to_hit(self, hit: Item) -> None:
        if (timed := self.navigator.timed) and timed.map:
            self.selector.reveal_item(timed.map, hit)
            self._state.select_part(timed.map.choice(hit), self.selector)
        elif isinstance(hit, Node):
            self._go_to_node(hit)

    def _go_to_node(self, node: Node) -> None:
        self.selector.choose([node])
        if not self.navigator.go_to(node, unfold=True):
            self._show_selection(node)

    def _box(self, index: int) -> Box | None:
        shown = self.navigator.shown
        return shown.layout.diagram.boxes[index] if shown and index >= 0 else None

    def _click(self, index: int, adding: bool) -> None:
        box = self._box(index)
        if not adding or self.view.is_map:
            self.selector.choose(box.nodes if box else (), box.group if box else None)
        elif box is not None:
            boxes = self.commands.selected_boxes()
            boxes = [one for one in boxes if one is not box] if box in boxes else [*boxes, box]
            self.selector.choose([node for one in boxes for node in one.nodes])

    def _click_frame(self, group: Group) -> None:
        if (timed := self.navigator.timed) and timed.map:
            self.selector.choose(timed.map.nodes_in(group), group)

    def _activate(self, index: int) -> None:
        if (box := self._box(index)) is None:
            return
        if box.group is not None:
            self.navigator.toggle([box.group], box.nodes[0])
        elif subgraphs := box.nodes[0].subgraphs:
            self.navigator.enter(subgraphs[0])
        elif ran := self._state.selection.slice:  # selected by the first click
            self._state.show_time(ran.start_ns, ran.end_ns, 2 * ran.duration_ns)

    def _fold_group(self, group: Group) -> None:
        if shown := self.navigator.shown:
            inside = (box.nodes[0] for box in shown.layout.diagram.boxes if group in box.inside)
            self.navigator.toggle([group], next(inside, None))

    def _show_menu(self, index: int, at: QPoint) -> None:
        box, commands, timed = self._box(index), self.commands, self.navigator.timed
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if box is None or timed is None:
            _fill(menu, [[commands.leave], self._options.actions()])
        else:
            if box not in commands.selected_boxes():
                self._click(index, False)
            subgraphs = () if box.group else box.nodes[0].subgraphs
            for graph in subgraphs[:_SUBGRAPHS_LISTED]:
                text = tr("Enter {name}").format(name=plain_menu_text(graph.name))
                menu.addAction(text, partial(self.navigator.enter, graph))
            menu.addActions([commands.unfold, commands.fold, commands.focus])
            name = box.group.title if box.group else box.nodes[0].name
            menu.addAction(tr("Copy Name"), partial(copy_cell, name))
            if timed.map is None:
                nodes = [node for one in commands.selected_boxes() for node in one.nodes]
                self.editing.fill_menu(menu, nodes)
        menu.popup(at)

    def _export_picture(self, suffix: str) -> None:
        kinds, write = f"{suffix.upper()} (*.{suffix})", self.view.picture_job()
        self._exporter.ask(tr("Export Graph"), f"graph.{suffix}", kinds, write)


def _fill(menu: QMenu, sections: Sequence[Sequence[QAction]]) -> None:
    for actions in sections:
        if not menu.isEmpty():
            menu.addSeparator()
        menu.addActions(actions)

"""Lays out the panels of `panel_table` as a few pages, with one side pane."""

from dataclasses import replace
from functools import partial
from pkgutil import resolve_name
from typing import TYPE_CHECKING, cast

from PySide6.QtWidgets import QSplitter, QStackedWidget, QWidget

from npuscope.model.receipt import Source
from npuscope.ui.shell.arrangement import Arrangement
from npuscope.ui.shell.headline import Headline
from npuscope.ui.shell.lazy_panel import LazyPanel
from npuscope.ui.shell.page_list import PageList
from npuscope.ui.shell.panel_table import PAGES, PANELS, Needs, PanelEntry, Place, names_in
from npuscope.ui.shell.steps import OpenSteps
from npuscope.ui.state import SharedState
from npuscope.ui.timeline.panel import TimelinePanel
from npuscope.ui.translation import tr
from npuscope.ui.widgets.actions import new_action
from npuscope.ui.widgets.controls import tab_widget
from npuscope.ui.widgets.layouts import column, holder, row, splitter

if TYPE_CHECKING:
    from npuscope.ui.graph.panel import GraphPanel

_FEATURED_PERCENT = 62
_WITH_FINDINGS = ("timeline", "kernels", "graph")
_WITH_DETAILS = (*_WITH_FINDINGS, "memory", "compare", "sql")


class PanelArea(QWidget):
    """A panel's name is its snapshot view.

    The kernel table and the graph each have a page, and a place on the timeline's page too.
    """

    def __init__(self, state: SharedState, steps: OpenSteps) -> None:
        super().__init__()
        self._state = state
        self._had_both = False
        self._run: tuple[object, object] = None, None
        self._interim: Source | None = None  # whose first stage stands in for a run's first page
        self._shows_details = False
        self._percents: dict[QWidget, int] = {}
        self.titles = {one.name: tr(one.title) for one in PANELS}
        self.show_graph = new_action(
            self, tr("&Show Graph"), partial(self.go_to, "graph"), "Ctrl+G"
        )
        self.side_by_side = new_action(self, tr("Side by Si&de"), self._show_side_by_side)
        self.side_by_side.setCheckable(True)
        self.side_by_side.setToolTip(tr("Show the graph and the timeline at once"))
        self.show_side = new_action(self, tr("&Side Pane"), self._update_side)
        self.show_side.setCheckable(True)
        self._panels = {entry.name: self._make(entry) for entry in PANELS}
        self.timeline = cast(TimelinePanel, self._panels["timeline"])
        self.graph_place = cast("LazyPanel[GraphPanel]", self._panels["graph"])
        self.headline, self.page_list = Headline(state, steps), PageList()
        self._lay_out()
        self.arrange_as(Arrangement())
        self.graph_place.built.connect(self._offer_side_by_side)
        self.page_list.chosen.connect(self._choose_page)
        for stack in (self._pages, self.tabs, self._kernels):
            stack.currentChanged.connect(state.touch)
        state.panel_requested.connect(self.bring)
        state.selection_changed.connect(self._follow_selection)

    @property
    def graph(self) -> "GraphPanel":
        return self.graph_place.build()

    def panel(self, name: str) -> QWidget:
        return self._panels[name]

    def panel_names(self) -> list[str]:
        return list(self._panels)

    def usable_names(self) -> list[str]:
        """A graph without a capture leaves most panels nothing to show."""
        has_capture, has_cluster = self._state.capture is not None, self._state.cluster is not None
        is_open = {
            Needs.CAPTURE: has_capture,
            Needs.GRAPH: self._state.graph is not None,
            Needs.RANKS: has_cluster,
            Needs.RANK_CAPTURES: has_cluster and has_capture,
        }
        return [entry.name for entry in PANELS if any(is_open[need] for need in entry.needs)]

    def page_name(self) -> str:
        return list(PAGES)[self._pages.currentIndex()]

    def show_page(self, name: str) -> None:
        if name in PAGES and name in self.usable_names():
            self._pages.setCurrentIndex(list(PAGES).index(name))
            self.page_list.buttons[name].setChecked(True)
            self._place_shared_panels()
            self._update_side()

    def bring(self, name: str) -> None:
        """Bring a panel into view. One that is in view already stays where it is."""
        if name not in self.usable_names():
            return
        panel, page = self._panels[name], self.page_name()
        (place,) = (one.place for one in PANELS if one.name == name)
        if place is Place.SIDE:
            self.show_side.setChecked(True)
            self._shows_details = name == "details"
            fits = page in (_WITH_DETAILS if self._shows_details else _WITH_FINDINGS)
            self.show_page(page if fits else "timeline")
        elif name == "graph":
            self.show_page(page if page == "timeline" and self._has_graph_beside else name)
        elif place is Place.BESIDE_GRAPH:
            self._graph_tabs.setCurrentWidget(panel)
            self.show_page("graph")
        elif place is Place.UNDER_KERNELS or (name == "kernels" and page != "timeline"):
            self._kernels.setCurrentIndex(0)
            self.show_page("kernels")
        elif place is Place.WITH_KERNELS:
            self._kernels.setCurrentWidget(panel)
            self.show_page("kernels")
        elif place is Place.UNDER_TIMELINE:
            self.tabs.show()
            self.tabs.setCurrentIndex(names_in(place).index(name))
            self.show_page("timeline")
        elif place is Place.WITH_RANKS:
            self._ranks.setCurrentWidget(panel)
            self.show_page("ranks")
        else:
            self.show_page(name)

    def go_to(self, name: str) -> None:
        self.bring(name)
        self._panels[name].setFocus()

    def feature(self, name: str) -> None:
        """Bring a panel into view, with most of the room."""
        if name in PAGES and not (name == "graph" and self._has_graph_beside):
            self.side_by_side.setChecked(False)
            self.show_page(name)
        self.bring(name)
        if name in names_in(Place.UNDER_TIMELINE):
            _share(self._rows, self.tabs, _FEATURED_PERCENT)
        elif name == "model":
            _share(self._graph_page, self._graph_tabs, _FEATURED_PERCENT)

    def toggle_bottom(self) -> None:
        self.tabs.setVisible(self.tabs.isHidden())
        if self.tabs.isHidden():
            self.take_focus()

    def move_side(self) -> None:
        now = self.arrangement()
        self.arrange_as(replace(now, side_is_left=not now.side_is_left, shows_side=True))

    def reset_layout(self) -> None:
        self.arrange_as(Arrangement())
        _share(self._columns, self._slots["graph"], 50)

    def arrangement(self) -> Arrangement:
        is_all = self.page_name() == "ranks" and self._ranks.currentWidget() is self._panels["all"]
        return Arrangement(
            "all" if is_all else self.page_name(),
            self.side_by_side.isChecked() if self._state.graph else None,
            names_in(Place.UNDER_TIMELINE)[self.tabs.currentIndex()],
            not self.tabs.isHidden(),
            self._percents[self.tabs],
            self.show_side.isChecked(),
            self._sides.widget(0) is self._side,
            self._percents[self._side],
        )

    def arrange_as(self, wanted: Arrangement) -> None:
        if self._state.graph and wanted.graph_beside is not None:
            self.side_by_side.setChecked(wanted.graph_beside and not self._state.graph.is_foreign)
        self.tabs.setCurrentIndex(names_in(Place.UNDER_TIMELINE).index(wanted.tab))
        self.tabs.setVisible(wanted.shows_tabs)
        self.show_side.setChecked(wanted.shows_side)
        self._sides.insertWidget(0, self._side if wanted.side_is_left else self._pages)
        self._percents = {self.tabs: wanted.tabs_percent, self._side: wanted.side_percent}
        _share(self._rows, self.tabs, wanted.tabs_percent)
        _share(self._sides, self._side, wanted.side_percent)
        if wanted.page in names_in(Place.WITH_RANKS):
            self.bring(wanted.page)
        self.show_page(wanted.page if wanted.page in PAGES else self.page_name())

    def arrange(self) -> None:
        """Suit what is open. A graph that has just met a profile goes beside the timeline."""
        state, usable = self._state, self.usable_names()
        both = state.capture is not None and state.graph is not None and not state.graph.is_foreign
        page = self.page_name()
        if both != self._had_both and not state.keeps_place:
            page = "timeline" if both else page
            self.side_by_side.setChecked(both)
        # A run's cluster comes just after its first capture.
        opened, source = (state.run, state.cluster), state.capture.source if state.capture else None
        is_awaited = source is not None and source == self._interim
        is_new = opened != self._run or (is_awaited and not state.is_partial)
        self._had_both = both
        self._interim = source if state.is_partial and (is_new or is_awaited) else None
        if is_new and not state.keeps_place:
            page = "ranks" if state.cluster and not (both or state.is_partial) else "timeline"
            self._ranks.setCurrentIndex(0)
            if self._run[0] not in (None, state.run):  # the first run has the tab of the settings
                self.tabs.setCurrentIndex(0)
        self._run = opened
        for name, button in self.page_list.buttons.items():
            button.setVisible(name in usable)
        for at, name in enumerate(names_in(Place.WITH_RANKS)):
            self._ranks.setTabVisible(at, name in usable)
        self._offer_graph_tabs(usable)
        self._offer_side_by_side()
        self.show_page(next((name for name in (page, *PAGES) if name in usable), ""))

    def take_focus(self) -> None:
        focus = self.focusWidget() or self
        if not (self.graph_place.isAncestorOf(focus) and self.graph_place.isVisible()):
            self._front_panel().setFocus()

    @property
    def _has_graph_beside(self) -> bool:
        return self.side_by_side.isChecked() and self._state.capture is not None

    def _front_panel(self) -> QWidget:
        if self.page_name() == "kernels" and self._kernels.currentIndex():
            return self._kernels.currentWidget()
        return self._panels[self.arrangement().page]

    def _make(self, entry: PanelEntry) -> QWidget:
        target = f"npuscope.ui.{entry.target}"
        more = [self.side_by_side] if entry.name == "graph" else []
        kind = (
            partial(LazyPanel, target, waits=entry.waits) if entry.is_lazy else resolve_name(target)
        )
        panel: QWidget = kind(self._state, *more)
        return panel

    def _lay_out(self) -> None:
        self._slots = {name: holder(column()) for name in ("kernels", "graph")}
        self._homes = {name: holder(column()) for name in self._slots}
        panels = self._panels | self._slots
        self.tabs, self._ranks, self._kernels = tab_widget(), tab_widget(), tab_widget()
        self._graph_tabs = tab_widget()
        table = splitter((self._homes["kernels"], 55), (panels["insight"], 45), vertical=True)
        self._kernels.addTab(table, self.titles["kernels"])
        self._ranks.setTabBarAutoHide(True)
        for tabs, place in (
            (self.tabs, Place.UNDER_TIMELINE),
            (self._ranks, Place.WITH_RANKS),
            (self._kernels, Place.WITH_KERNELS),
            (self._graph_tabs, Place.BESIDE_GRAPH),
        ):
            for name in names_in(place):
                tabs.addTab(panels[name], self.titles[name])
        self._columns = splitter((self.timeline, 50), (self._slots["graph"], 50))
        self._rows = splitter((self._columns, 60), (self.tabs, 40), vertical=True)
        self._graph_page = splitter((self._homes["graph"], 63), (self._graph_tabs, 37))
        pages = self._panels | {
            "timeline": holder(column(self.headline, (self._rows, 1), spacing_px=0)),
            "kernels": self._kernels,
            "graph": self._graph_page,
            "ranks": self._ranks,
        }
        self._pages, self._side = QStackedWidget(), QStackedWidget()
        for name in PAGES:
            self._pages.addWidget(pages[name])
        for name in names_in(Place.SIDE):
            self._side.addWidget(panels[name])
        self._sides = splitter((self._pages, 75), (self._side, 25))
        self._rows.splitterMoved.connect(partial(self._note_percent, self._rows, self.tabs))
        self._sides.splitterMoved.connect(partial(self._note_percent, self._sides, self._side))
        self.setLayout(row(self.page_list, (self._sides, 1), spacing_px=0))
        self._place_shared_panels()

    def _note_percent(self, halves: QSplitter, part: QWidget, *_: int) -> None:
        sizes = halves.sizes()
        self._percents[part] = round(100 * sizes[halves.indexOf(part)] / max(sum(sizes), 1))

    def _place_shared_panels(self) -> None:
        page = self.page_name()
        for name, slot in self._slots.items():
            is_away = page == "timeline" and (name != "graph" or self._has_graph_beside)
            place, panel = slot if is_away else self._homes[name], self._panels[name]
            if panel.parent() is not place and (layout := place.layout()) is not None:
                layout.addWidget(panel)
                panel.show()
        self._slots["graph"].setVisible(self._has_graph_beside)

    def _choose_page(self, name: str) -> None:
        self.show_page(name)
        self._front_panel().setFocus()

    def _show_side_by_side(self) -> None:
        self.show_page("timeline" if self._has_graph_beside else "graph")
        self.graph_place.setFocus()

    def _offer_graph_tabs(self, usable: list[str]) -> None:
        """When other tabs become of use, the first of those is in front."""
        tabs, names = self._graph_tabs, names_in(Place.BESIDE_GRAPH)
        offered = [at for at, name in enumerate(names) if name in usable]
        if offered != [at for at in range(len(names)) if tabs.isTabVisible(at)]:
            for at in range(len(names)):
                tabs.setTabVisible(at, at in offered)
            tabs.setCurrentIndex(next(iter(offered), 0))
        tabs.tabBar().setVisible(len(offered) > 1)
        tabs.setVisible(bool(offered))

    def _offer_side_by_side(self) -> None:
        has_capture = self._state.capture is not None
        self.side_by_side.setVisible(has_capture)
        if self.graph_place.is_built:
            self.graph.controls.beside.setVisible(has_capture)

    def _follow_selection(self) -> None:
        """The findings stay while the user goes through their evidence."""
        chosen, origin = self._state.selection, self._state.selection.origin
        if not (isinstance(origin, QWidget) and self._panels["findings"].isAncestorOf(origin)):
            self._shows_details = (
                bool(chosen.slice or chosen.nodes) or chosen.kernel_row is not None
            )
            self._update_side()

    def _update_side(self) -> None:
        details = self._shows_details or self._state.capture is None
        self._side.setCurrentWidget(self._panels["details" if details else "findings"])
        fits = self.page_name() in (_WITH_DETAILS if details else _WITH_FINDINGS)
        self._side.setVisible(fits and self.show_side.isChecked())


def _share(halves: QSplitter, part: QWidget, percent: int) -> None:
    """The sizes are too large, so Qt scales them alike."""
    own = halves.indexOf(part)
    halves.setSizes([100 * (percent if at == own else 100 - percent) for at in range(2)])

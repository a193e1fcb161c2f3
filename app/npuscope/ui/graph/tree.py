"""The model tree, beside the graph."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent

from npuscope.analysis.parts.choice import MODULE_KINDS, PartChoice, shared_tree
from npuscope.analysis.parts.model import Layer, ModelTree, Part, PartKind
from npuscope.analysis.parts.tables import TREE_COLUMNS, coverage_text, title_of
from npuscope.graph.parts.cards import spread_text
from npuscope.model.columns import Column, Unit
from npuscope.model.translation import in_language
from npuscope.ui.graph.content import selected_part
from npuscope.ui.state import SharedState
from npuscope.ui.theme import HEADING
from npuscope.ui.translation import tr, window_language
from npuscope.ui.widgets.labels import plain_label
from npuscope.ui.widgets.layouts import column, row
from npuscope.ui.widgets.panel import Panel, Work
from npuscope.ui.widgets.share_tree import ShareTree, Twig

_SHARED = {one.key: one for one in TREE_COLUMNS}
_COLUMNS = (
    Column("part", "Part", Unit.TEXT),
    *(_SHARED[key] for key in ("device_ns", "share", "host_ns", "kernels")),
    Column("spread", "Spread", Unit.TEXT, "The fastest and the slowest of the repeated layers."),
)
_FIRST_ROWS = 24

_Trail = tuple[Part, ...]
_Key = tuple[_Trail, int | None]
"""A part; with the place of one of its layers, or with `_EACH` for the list of those."""
_EACH = -1


class ModelPanel(Panel[ModelTree]):
    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
        self.coverage = plain_label(wraps=True)
        self.coverage.setMinimumWidth(1)
        self.tree = ShareTree(state, _COLUMNS, "model")
        self.tree.setAccessibleName(tr("Model"))
        self.tree.header().setSortIndicator(-1, Qt.SortOrder.DescendingOrder)  # as they ran
        self.tree.header().setSortIndicatorClearable(True)
        heading = row(self.coverage, margins=HEADING)
        self.setLayout(column(heading, (self.covered(self.tree), 1), spacing_px=0))
        self.setFocusProxy(self.tree)
        self._locating = self.new_job()
        state.step_changed.connect(self.start_over)
        state.selection_changed.connect(self._follow)
        self.tree.picked.connect(self._pick)

    def measure(self) -> Work[ModelTree] | None:
        return self.on_capture(partial(shared_tree, step=self.state.scope))

    def present(self, tree: ModelTree) -> None:
        with in_language(window_language()):
            self.say(coverage_text(tree))
        self.tree.show_twigs([self._twig(tree, (one,)) for one in tree.phases])
        self.tree.unfold([(trail, None) for trail in _first_open(tree)])
        self._follow()

    def clear(self) -> None:
        self.tree.show_twigs(())

    def say(self, text: str) -> None:
        self.coverage.setText(text)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._follow()

    def _twig(self, tree: ModelTree, trail: _Trail) -> Twig:
        part, whole_ns = trail[-1], max(tree.device_ns, 1)

        def of_layer(at: int, layer: Layer) -> Twig:
            kernels = sum(tree.groups[one].kernels for one in layer.groups)
            figures = layer.device_ns, layer.device_ns / whole_ns, None, kernels, None
            name = tr("{0} (odd)").format(layer.module) if layer is odd else layer.module
            return Twig((trail, at), name, figures, None, layer is odd)

        def children() -> list[Twig]:
            twigs = [self._twig(tree, (*trail, one)) for one in part.children]
            if part.layers:
                layers = [of_layer(*one) for one in enumerate(part.layers)]
                name = tr("Each layer (one is odd)") if odd else tr("Each layer")
                twigs.append(Twig((trail, _EACH), name, (None,) * 5, lambda: layers, bool(odd)))
            return twigs

        with in_language(window_language()):
            is_named = part.kind in (PartKind.OPERATOR, PartKind.KERNEL)
            name = part.name if is_named else title_of(part)
            spread, odd = spread_text(part) if part.layers else None, part.odd_layer
        figures = part.device_ns, part.device_ns / whole_ns, part.host_ns, part.kernels, spread
        return Twig((trail, None), name, figures, children if part.children else None, bool(odd))

    def _pick(self, key: _Key | None) -> None:
        if key is not None and self.result is not None:
            trail, at = key
            layer = None if at is None or at == _EACH else trail[-1].layers[at]
            self.state.select_part(PartChoice(self.result, self.state.scope, trail, layer), self)

    def _follow(self) -> None:
        state, tree = self.state, self.result
        capture, selection, step = state.capture, state.selection, state.scope
        self._locating.cancel()
        if tree and capture and self.isVisible() and selection.origin is not self:
            self._locating.start(
                lambda _: selected_part(capture, tree, step, selection), self._reveal
            )

    def _reveal(self, found: PartChoice | int | None) -> None:
        choice = found if isinstance(found, PartChoice) else None
        trail = choice.trail if choice else ()
        keys: list[_Key] = [(trail[: at + 1], None) for at in range(len(trail))]
        if choice and choice.layer:
            keys += [(trail, _EACH), (trail, choice.part.layers.index(choice.layer))]
        self.tree.reveal(keys)


def _first_open(tree: ModelTree) -> Iterator[_Trail]:
    """The costliest parts that hold modules, while their rows fit a small window."""
    waiting: list[_Trail] = [(one,) for one in tree.phases]
    rows = len(waiting)
    while waiting:
        waiting.remove(trail := max(waiting, key=lambda one: one[-1].device_ns))
        part = trail[-1]
        is_most = 2 * part.device_ns > tree.device_ns and part.kind is not PartKind.OPERATOR
        has_modules = bool(part.layers) or any(one.kind in MODULE_KINDS for one in part.children)
        if is_most or (has_modules and rows + len(part.children) <= _FIRST_ROWS):
            rows += len(part.children)
            waiting += [(*trail, one) for one in part.children if one.children]
            yield trail

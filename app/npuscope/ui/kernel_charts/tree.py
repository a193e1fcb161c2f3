"""Device time as a tree of Python frames, operators and kernels."""

from functools import partial

from PySide6.QtWidgets import QComboBox

from npuscope.analysis.kernels.operators import COLUMNS, Branch, roll_up
from npuscope.model.columns import Column, Unit
from npuscope.ui.state import SharedState
from npuscope.ui.translation import tr
from npuscope.ui.widgets.layouts import column
from npuscope.ui.widgets.panel import Panel, Work
from npuscope.ui.widgets.share_tree import ShareTree, Twig

_, _COUNT, _TOTAL = COLUMNS
_COLUMNS = Column("name", "Name", Unit.TEXT), _TOTAL, Column("share", "Share", Unit.SHARE), _COUNT


class RollUpPanel(Panel[Branch]):
    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
        self.by, self.tree = QComboBox(), ShareTree(state, _COLUMNS, "operators")
        self.by.addItems([tr("By framework operator"), tr("By Python stack")])
        self.setLayout(column(self.tree))  # its owner gives `status` and `by` a place
        state.step_changed.connect(self.refresh)
        self.by.activated.connect(self.start_over)
        self.tree.picked.connect(self._pick)

    def measure(self) -> Work[Branch] | None:
        by_stack = self.by.currentIndex() == 1
        return self.on_capture(partial(roll_up, by_stack=by_stack, step=self.state.scope))

    def present(self, root: Branch) -> None:
        self.say("")
        self.tree.show_twigs(_twigs(root, max(root.total_ns, 1), 0))

    def clear(self) -> None:
        self.tree.show_twigs(())

    def _pick(self, key: tuple[int, int] | None) -> None:
        if key is not None:
            self.state.select_kernel(key[1], self)


def _twigs(branch: Branch, whole_ns: int, depth: int) -> list[Twig]:
    """A branch is known by its depth and its longest kernel."""
    return [
        Twig(
            (depth, one.longest[1]),
            one.name,
            (one.total_ns, one.total_ns / whole_ns, one.count),
            partial(_twigs, one, whole_ns, depth + 1) if one.children else None,
        )
        for one in branch.ranked()
    ]

"""The kernels that fit the search, in the order of their start."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QWidget

from npuscope.analysis.kernels.columns import Kernels
from npuscope.analysis.kernels.filters import Search
from npuscope.model.progress import Progress
from npuscope.model.scope import Scope
from npuscope.store.capture import Capture
from npuscope.ui.search import HitKind, ListFinder, Query
from npuscope.ui.state import SharedState


def kernel_finder(state: SharedState, panel: QWidget) -> ListFinder[int]:
    def work_for(query: Query) -> partial[list[int]] | None:
        return partial(_rows, state.capture, query, state.scope) if state.capture else None

    finder = ListFinder(state.search, HitKind.KERNELS, panel, work_for)
    finder.chosen.connect(state.select_kernel)
    state.capture_changed.connect(finder.find)
    state.step_changed.connect(finder.find)
    return finder


def _rows(capture: Capture, query: Query, step: Scope, _: Progress) -> list[int]:
    kernels = Kernels(capture.kernels)
    fits = Search(query.text, is_regex=query.is_regex).matches(kernels)
    rows: list[int] = np.flatnonzero(fits & kernels.in_step(step)).tolist()
    return rows

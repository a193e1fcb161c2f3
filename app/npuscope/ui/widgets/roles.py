"""The roles of kernels in plain words, and the menus that change them."""

import glob
import re
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import partial

import numpy as np
from PySide6.QtWidgets import QMenu

from npuscope.model.arrays import NONE, Ints
from npuscope.model.kernels import KernelRole, KernelRule
from npuscope.model.text import printable
from npuscope.run.rules import Target, rule_text
from npuscope.store.capture import Capture
from npuscope.ui.state import SharedState
from npuscope.ui.translation import tr
from npuscope.ui.widgets.actions import add_action
from npuscope.ui.widgets.labels import plain_menu_text

_SERIAL = re.compile(r"(?<=.)(_|-op)\d[\d_]*$")
_TITLE_CHARACTERS = 40


def role_titles() -> dict[str, str]:
    return {
        KernelRole.COMPUTE: tr("Compute"),
        KernelRole.FUSED: tr("Compute and communication in one"),
        KernelRole.COLLECTIVE: tr("Collective"),
        KernelRole.P2P: tr("Send or receive"),
        KernelRole.CARRIER: tr("Carrier (not counted)"),
        KernelRole.COPY: tr("Copy (not counted)"),
    }


@dataclass(frozen=True, slots=True)
class RoleChange:
    kernel_row: int
    role: KernelRole | None  # None: the built-in one
    targets: Sequence[Target]

    def problem(self, capture: Capture) -> str:
        """Once it is made: why the kernel does not have the role that was asked for."""
        rule = _deciding_rule(capture, self.kernel_row)
        if rule is None or rule.role is self.role:
            return ""
        words = tr("Another rule decides this kernel's role ({0}). Change it in its file.")
        return words.format(rule_text(rule))


def add_role_menus(menu: QMenu, state: SharedState, rows: Ints, *, by_type: bool = False) -> None:
    """For kernels of one name, or of one op type."""
    if (capture := state.capture) is None:
        return
    row = int(rows[0])
    name, op_type = (_label(capture, key, row) for key in ("name", "type"))
    own = "name", glob.escape(name)
    family = "name", _SERIAL.sub(r"\1[0-9]*", own[1])
    typed = "type", glob.escape(op_type)
    every = tr("Treat every {0} as…")
    if by_type and op_type:
        offers = {tr("Treat as…"): typed}
    elif family == own:
        offers = {tr("Treat as…"): own}
    elif op_type not in ("", name):
        offers = {tr("Treat as…"): own, every.format(_short(op_type)): typed}
    else:
        offers = {tr("Treat as…"): own, every.format(_short(_SERIAL.sub(r"\1*", name))): family}
    roles = capture.kernels.texts("role", rows)
    present = [roles.values[code] for code in np.unique(roles.codes).tolist()]
    titles, ask = role_titles(), state.role_requested.emit
    for title, target in offers.items():
        choices = menu.addMenu(title)
        for role in KernelRole:
            action = add_action(
                choices, titles[role], partial(ask, RoleChange(row, role, [target]))
            )
            action.setCheckable(True)
            action.setChecked(present == [role])
        choices.addSeparator()
        undo = partial(ask, RoleChange(row, None, [own, family, typed]))
        back = add_action(choices, tr("Its built-in role"), undo)
        back.setEnabled(_deciding_rule(capture, row) is not None)


def _short(text: str) -> str:
    return plain_menu_text(printable(text[:_TITLE_CHARACTERS]))


def _label(capture: Capture, key: str, row: int) -> str:
    """As rules see it: the operator around a replay says nothing of its kernels."""
    rows = np.array([row])
    if key == "operator" and capture.kernels.numbers("replay", rows)[0] != NONE:
        return ""
    return capture.kernels.texts(key, rows).tolist()[0]


def _deciding_rule(capture: Capture, row: int) -> KernelRule | None:
    for rule in capture.source.rules:
        if all(fnmatchcase(_label(capture, key, row), one) for key, one in rule.patterns.items()):
            return rule
    return None

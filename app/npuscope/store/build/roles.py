"""Gives each kernel its role, by the built-in rules and then by the user's."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from npuscope.model.arrays import NONE, Flags, Ints
from npuscope.model.columns import Texts
from npuscope.model.intervals import covered_between, union
from npuscope.model.kernels import (
    COMMUNICATION,
    COMMUNICATION_CORE,
    COMMUNICATION_ROLES,
    COMPUTE,
    COMPUTE_ROLES,
    TRAITS_KEY,
    KernelRole,
    KernelRule,
)
from npuscope.model.receipt import ROLES_CHANGED, Receipt
from npuscope.readers.meaning.roles import roles_of, rule_matches, traits_of
from npuscope.store.build.kernel_rows import KernelRows

_ORDER = list(KernelRole)
_KINDS = dict.fromkeys(COMPUTE_ROLES, COMPUTE)
_KINDS |= dict.fromkeys(COMMUNICATION_ROLES, COMMUNICATION)


def add_roles(kernels: KernelRows, rules: Sequence[KernelRule], receipt: Receipt) -> None:
    """Sets `role`, `traits`, and `kind`, which carriers and copies lack."""

    labels = cache(kernels.texts)

    @cache
    def built_in_labels(key: str) -> Texts:
        if key == "operator":  # the operator around a replay says nothing of its kernels
            return labels(key).replaced(kernels.numbers("replay") != NONE, "")
        return labels(key)

    role = roles_of(built_in_labels)
    is_filed = labels("kind").where(COMMUNICATION.__eq__)
    role[_alone(kernels, role) & is_filed] = _ORDER.index(KernelRole.COLLECTIVE)
    own = np.full(len(kernels), NONE)
    for rule in rules:
        matches = rule_matches(labels, rule)
        own[matches & (own == NONE)] = _ORDER.index(rule.role)
        if not matches.any():
            patterns = ", ".join(f'{key} = "{text}"' for key, text in rule.patterns.items())
            receipt.note(f"No kernel matches your rule with {patterns}")
    if changed := int(((own != NONE) & (own != role)).sum()):
        receipt.note(ROLES_CHANGED, changed)
    roles = Texts(np.where(own != NONE, own, role), [one.value for one in _ORDER])
    communicates = roles.where(COMMUNICATION_ROLES.__contains__)
    core = labels("core")
    kernels.derived |= {
        "role": roles,
        "kind": Texts(roles.codes, [_KINDS.get(one, "") for one in _ORDER]),
        "core": core.replaced(communicates & ~core.where(bool), COMMUNICATION_CORE),
        TRAITS_KEY: traits_of(built_in_labels),
    }


def _alone(kernels: KernelRows, role: Ints) -> Flags:
    """The carriers whose collective is not listed, so that they have to stand for it."""
    alone: Flags = role == _ORDER.index(KernelRole.CARRIER)
    is_carried = np.isin(role, [_ORDER.index(one) for one in COMMUNICATION_ROLES])
    for device in np.unique(kernels.device[alone]).tolist():
        on = (kernels.device == device) | (kernels.device == NONE) | (device == NONE)
        carried = union(kernels.start_ns[on & is_carried], kernels.end_ns[on & is_carried])
        rows = np.flatnonzero(alone & (kernels.device == device))
        start_ns, end_ns = kernels.start_ns[rows], kernels.end_ns[rows]
        alone[rows] = covered_between(*carried, start_ns, end_ns) == 0
    return alone

"""Builds the model tree, and folds its repeated layers."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from npuscope.analysis.parts.groups import KernelGroup, Reason, kernel_groups
from npuscope.analysis.parts.model import Layer, ModelTree, Part, PartKind
from npuscope.analysis.remember import remembered
from npuscope.model.arrays import NONE, Ints, narrowed
from npuscope.model.columns import Texts
from npuscope.model.modules import INFERRED_LAYER, ModelPhase, ModuleSource, class_of, modules_in
from npuscope.model.progress import Progress
from npuscope.model.scope import Scope
from npuscope.model.side_tables import MODULE_CALLS
from npuscope.model.text import natural_key
from npuscope.store.capture import Capture

_FEWEST_PLAIN_LAYERS = 8
"""Modules that hold no others fold only in a long run: three projections are no layers."""
_ALIKE = 0.5  # of their kinds of work


@dataclass(eq=False)
class _Module:
    """One instance at one path, in one phase."""

    name: str
    own: list[int] = field(default_factory=list)  # the groups that are in none of its children
    every: list[int] = field(default_factory=list)
    work: set[tuple[str, str]] = field(default_factory=set)  # operators and their shapes
    host_ns: int = 0
    is_scope: bool = True  # so its name is the user's own, and its number no instance's
    children: dict[str, "_Module"] = field(default_factory=dict)

    def down_to(self, path: str) -> list["_Module"]:
        trail = [self]
        for name in modules_in(path):
            if name not in (children := trail[-1].children):
                children[name] = _Module(name)
            trail.append(children[name])
        return trail

    @cached_property
    def runs(self) -> list[list["_Module"]]:
        """Its children with repeated layers together. By number: backward runs the other way."""
        runs: list[list[_Module]] = []
        working = (one for one in self.children.values() if one.every)
        for one in sorted(working, key=lambda one: natural_key(one.name)):
            if runs and one.is_like(runs[-1][-1]):
                runs[-1].append(one)
            else:
                runs.append([one])
        return [part for run in runs for part in ([run] if _folds(run) else ([one] for one in run))]

    def is_like(self, other: "_Module") -> bool:
        if class_of(self.name) != class_of(other.name):
            return False
        shared, fewer = len(self.work & other.work), min(len(self.work), len(other.work))
        return self.name.startswith(INFERRED_LAYER) or shared > _ALIKE * fewer


def _folds(run: list[_Module]) -> bool:
    is_layer = run[0].name.startswith(INFERRED_LAYER) or all(one.children for one in run)
    return is_layer or len(run) >= _FEWEST_PLAIN_LAYERS


def model_tree(capture: Capture, progress: Progress, step: Scope = None) -> ModelTree:
    """Of one step, or of the whole capture."""
    return _whole_tree(capture, progress) if step is None else _tree(capture, progress, step)


@remembered
def _whole_tree(capture: Capture, progress: Progress) -> ModelTree:
    return _tree(capture, progress, None)


def _tree(capture: Capture, progress: Progress, step: Scope) -> ModelTree:
    found = kernel_groups(capture, progress, step)
    roots = {phase.value: _Module(phase.value) for phase in ModelPhase}
    no_module_ns: Counter[str] = Counter()
    for number, group in enumerate(found.groups):
        trail = roots[group.phase].down_to(group.module)
        trail[-1].own.append(number)
        for module in trail:
            module.every.append(number)
            module.is_scope &= group.source == ModuleSource.SCOPE
            module.work.add((group.operator, group.shapes))
        if group.reason:
            no_module_ns[group.reason] += group.device_ns
    for phase, path, self_ns in _host_times(capture, found.of_kernel):
        for module in roots[phase].down_to(path):
            module.host_ns += self_ns
    builder = _Builder(found.groups, progress)
    phases = [
        builder.module(PartKind.PHASE, one.name, [one]) for one in roots.values() if one.every
    ]
    reasons = dict(no_module_ns.most_common())
    return ModelTree(phases, found.groups, narrowed(found.of_kernel), reasons)


def _host_times(capture: Capture, group_of_kernel: Ints) -> Iterable[tuple[str, str, int]]:
    if (calls := capture.table(MODULE_CALLS)) is None:
        return ()
    phase, module = calls["phase"], calls["module"]
    assert isinstance(phase, Texts) and isinstance(module, Texts)
    own = group_of_kernel[np.asarray(calls["kernel_row"])] != NONE
    sums_ns = np.zeros((len(phase.values), len(module.values)), np.int64)
    np.add.at(sums_ns, (phase.codes[own], module.codes[own]), np.asarray(calls["self_ns"])[own])
    return (
        (phase.values[one], module.values[other], int(sums_ns[one, other]))
        for one, other in np.argwhere(sums_ns)
    )


class _Builder:
    def __init__(self, groups: Sequence[KernelGroup], progress: Progress) -> None:
        self._groups, self._progress = groups, progress

    def module(self, kind: PartKind, name: str, twins: Sequence[_Module]) -> Part:
        """`twins` stand in the same place of each repeated layer, and are added up."""
        self._progress.check()
        part = self._part(kind, name, sorted(number for one in twins for number in one.every))
        part.host_ns = sum(one.host_ns for one in twins) or None
        part.is_inferred = name.startswith(INFERRED_LAYER)
        places: dict[str, list[list[_Module]]] = defaultdict(list)
        for twin in twins:
            seen: Counter[str] = Counter()
            for run in twin.runs:
                keeps_name = len(run) == 1 and run[0].is_scope
                seen[title := run[0].name if keeps_name else class_of(run[0].name)] += 1
                places[title if seen[title] == 1 else f"{title} #{seen[title]}"].append(run)
        part.children = [self._place(title, runs) for title, runs in places.items()]
        if part.children:
            part.shapes = ""
        own = sorted(number for one in twins for number in one.own)
        for reason, numbers in self._by(lambda group: group.reason, own).items():
            if reason in ("", Reason.OPTIMIZER):
                part.children += self._operators(numbers)
            else:
                part.children.append(self._part(PartKind.NO_MODULE, reason, numbers))
                part.children[-1].children, part.children[-1].shapes = self._operators(numbers), ""
        part.children.sort(key=lambda one: (one.kind is PartKind.NO_MODULE, one.groups[0]))
        return part

    def _place(self, title: str, runs: list[list[_Module]]) -> Part:
        count = max(map(len, runs))
        kind = PartKind.LAYERS if count > 1 else PartKind.MODULE
        part = self.module(kind, title, [one for run in runs for one in run])
        for at in range(count if count > 1 else 0):
            same = [run[at] for run in runs if at < len(run)]
            own = self._part(kind, "", [number for one in same for number in one.every])
            computing_ns = own.device_ns - own.communication_ns
            part.layers.append(Layer(same[0].name, own.device_ns, computing_ns, own.groups))
        return part

    def _operators(self, numbers: list[int]) -> list[Part]:
        operators = []
        for name, own in self._by(lambda group: group.operator, numbers).items():
            operators.append(part := self._part(PartKind.OPERATOR, name, own))
            part.host_ns = sum(self._groups[number].host_ns for number in own) or None
            kernels = self._by(lambda group: group.name + "\n" + group.shapes, own).values()
            part.children = [
                self._part(PartKind.KERNEL, self._groups[same[0]].name, same) for same in kernels
            ]
        return operators

    def _by(self, label: Callable[[KernelGroup], str], numbers: list[int]) -> dict[str, list[int]]:
        found = defaultdict(list)
        for number in numbers:
            found[label(self._groups[number])].append(number)
        return found

    def _part(self, kind: PartKind, name: str, numbers: list[int]) -> Part:
        groups = [self._groups[number] for number in numbers]
        return Part(
            kind,
            name,
            numbers,
            sum(one.kernels for one in groups),
            sum(one.device_ns for one in groups),
            sum(one.device_ns for one in groups if one.is_communication),
            shapes=max(groups, key=lambda one: (not one.is_communication, one.device_ns)).shapes,
        )

"""The model tree as tables: its rows, and its sums by class, phase and run of layers."""

from collections import Counter, defaultdict
from statistics import median_low

from npuscope.analysis.parts.groups import Reason
from npuscope.analysis.parts.model import ModelTree, Part, PartKind
from npuscope.analysis.parts.tree import model_tree
from npuscope.model.columns import Column, Unit
from npuscope.model.kernels import PHASE
from npuscope.model.modules import SEPARATOR, ModelPhase, ModuleSource, class_of, modules_in
from npuscope.model.progress import Progress
from npuscope.model.scope import Scope
from npuscope.model.table import Table
from npuscope.model.text import short_name
from npuscope.model.translation import say, translatable
from npuscope.model.units import short_duration
from npuscope.store.capture import Capture

REASONS = {
    Reason.OPTIMIZER: translatable("The optimizer"),
    Reason.EARLIER: translatable("Launched before the recording"),
    Reason.REPLAY: translatable("Graph replays without a capture trace"),
    Reason.COMMUNICATION: translatable("Communication outside the modules"),
    Reason.NO_LAYER: translatable("Outside the inferred layers"),
    Reason.NOT_RECORDED: translatable("Modules were not recorded"),
    Reason.NO_LAUNCH: translatable("No link to a launch"),
    Reason.NO_FORWARD: translatable("No link to a forward module"),
    Reason.OUTSIDE: translatable("Outside the modules"),
}
_REMEDIES = {
    Reason.REPLAY: translatable(
        "Put their traces of graph capture into capture_traces beside the trace."
    ),
    Reason.NO_LAYER: translatable(
        "For the real modules, record with with_stack=True and with_modules=True."
    ),
    Reason.NOT_RECORDED: translatable("Record with with_stack=True and with_modules=True."),
}
_KERNELS = Column("kernels", "Kernels", Unit.COUNT)
_DEVICE = Column("device_ns", "Device time", Unit.DURATION, "The summed duration of its kernels.")
_SHARE = Column("share", "Share", Unit.SHARE, "Of the summed duration of all kernels.")
_HOST = Column("host_ns", "Host time", Unit.DURATION, "The summed duration of its calls.")
_LAYERS = Column("layers", "Layers", Unit.COUNT, "How many repeated modules the row adds up.")
_INFERRED = Column("inferred", "Inferred", Unit.FLAG, "Found in the repeating sequence of kernels.")
_SPREAD = (
    Column("min_layer_ns", "Fastest layer", Unit.DURATION),
    Column("median_layer_ns", "Median layer", Unit.DURATION),
    Column("max_layer_ns", "Slowest layer", Unit.DURATION),
    Column("odd_layer", "Odd layer", Unit.TEXT, "It computes much longer than the other layers."),
)
TREE_COLUMNS = (
    Column(
        "depth", "Depth", Unit.INTEGER, "A row belongs to the last one before it that is less deep."
    ),
    Column("kind", "Kind", Unit.TEXT),
    Column("name", "Name", Unit.TEXT),
    PHASE,
    _LAYERS,
    _INFERRED,
    _KERNELS,
    _DEVICE,
    _SHARE,
    Column("communication_ns", "Communication", Unit.DURATION, "That part of its device time."),
    _HOST,
    *_SPREAD,
    Column("input_shapes", "Input shapes", Unit.TEXT),
)
_CLASS_COLUMNS = (
    Column("class", "Class", Unit.TEXT, "It includes the modules within it."),
    Column("instances", "Instances", Unit.COUNT),
    _KERNELS,
    _DEVICE,
    _SHARE,
    Column("forward_ns", "Forward", Unit.DURATION),
    Column("backward_ns", "Backward", Unit.DURATION),
    Column("recompute_ns", "Recompute", Unit.DURATION),
)
_IN_MODULES = (ModelPhase.FORWARD, ModelPhase.BACKWARD, ModelPhase.RECOMPUTE)


def model_table(
    capture: Capture, progress: Progress, by: str | None = None, step: Scope = None
) -> Table:
    if by is not None and by not in GROUPINGS:
        raise ValueError(f"by must be one of {', '.join(GROUPINGS)}, not {by!r}.")
    return (GROUPINGS[by] if by else tree_table)(model_tree(capture, progress, step))


def title_of(part: Part) -> str:
    """What people read, in the current language."""
    match part.kind:
        case PartKind.PHASE:
            return say(PHASE.labels[part.name])
        case PartKind.NO_MODULE:
            return say(REASONS[Reason(part.name)])
        case PartKind.LAYERS:
            return f"{part.name} × {len(part.layers)}"
    return short_name(part.name)


def coverage_text(tree: ModelTree) -> str:
    """How much time found no module, and why."""
    whole_ns, missing_ns = max(tree.device_ns, 1), sum(tree.no_module_ns.values())
    if not tree.no_module_ns:
        return say("Every kernel has a module.") if tree.phases else say("There are no kernels.")
    reasons = (
        f"{say(REASONS[Reason(reason)])} {own_ns / whole_ns:.1%}"
        for reason, own_ns in tree.no_module_ns.items()
    )
    text = say(
        "{0} ({1:.1%}) found no module: {2}.",
        short_duration(missing_ns),
        missing_ns / whole_ns,
        " · ".join(reasons),
    )
    return " ".join([text, *(say(_REMEDIES[one]) for one in _REMEDIES if one in tree.no_module_ns)])


def tree_table(tree: ModelTree) -> Table:
    """In the order of `ModelTree.walk`."""
    whole_ns, rows = max(tree.device_ns, 1), []
    for trail in tree.walk():
        part = trail[-1]
        rows.append(
            (
                *(len(trail) - 1, part.kind.value, part.name, trail[0].name),
                *(len(part.layers) or None, part.is_inferred, part.kernels, part.device_ns),
                *(part.device_ns / whole_ns, part.communication_ns, part.host_ns),
                *(*_spread(part), part.shapes or None),
            )
        )
    return Table.of_rows(TREE_COLUMNS, rows)


def _spread(part: Part) -> tuple[int | None, int | None, int | None, str | None]:
    if not (times_ns := [one.device_ns for one in part.layers]):
        return None, None, None, None
    odd = part.odd_layer
    return min(times_ns), median_low(times_ns), max(times_ns), odd.module if odd else None


def class_table(tree: ModelTree) -> Table:
    """A kernel counts once for a class, however often that nests in itself."""
    instances: dict[str, set[str]] = defaultdict(set)
    times_ns: dict[str, Counter[str]] = defaultdict(Counter)
    kernels: Counter[str] = Counter()
    for group in tree.groups:
        modules = modules_in(group.module)
        for depth, module in enumerate(modules, 1):
            # PyTorch numbers its instances. A scope's name is unique only within its parent.
            is_scope = group.source == ModuleSource.SCOPE
            instances[class_of(module)].add(SEPARATOR.join(modules[:depth]) if is_scope else module)
        for name in set(map(class_of, modules)):
            times_ns[name][group.phase] += group.device_ns
            kernels[name] += group.kernels
    whole_ns = max(tree.device_ns, 1)
    rows = (
        (
            *(name, len(own), kernels[name], times_ns[name].total()),
            *(times_ns[name].total() / whole_ns, *(times_ns[name][one] for one in _IN_MODULES)),
        )
        for name, own in instances.items()
    )
    return Table.of_rows(_CLASS_COLUMNS, rows).sorted_by("device_ns", descending=True)


def phase_table(tree: ModelTree) -> Table:
    whole_ns = max(tree.device_ns, 1)
    return Table.of_rows(
        (PHASE, _KERNELS, _DEVICE, _SHARE, _HOST),
        (
            (one.name, one.kernels, one.device_ns, one.device_ns / whole_ns, one.host_ns)
            for one in tree.phases
        ),
    )


def layer_table(tree: ModelTree) -> Table:
    columns = (Column("name", "Name", Unit.TEXT), PHASE, _LAYERS, _INFERRED, _DEVICE, *_SPREAD)
    rows = (
        (part.name, phase.name, len(part.layers), part.is_inferred, part.device_ns, *_spread(part))
        for phase, part in ((trail[0], trail[-1]) for trail in tree.walk())
        if part.layers
    )
    return Table.of_rows(columns, rows).sorted_by("device_ns", descending=True)


GROUPINGS = {"class": class_table, "phase": phase_table, "layer": layer_table}

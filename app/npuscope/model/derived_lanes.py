"""The lanes that npuscope computes from a device's kernels."""

from npuscope.model.timeline import Meaning
from npuscope.model.translation import translatable

COMPUTED = translatable("Computed from the kernels")

OVERLAP_LANES: dict[str, tuple[str, str]] = {
    Meaning.COMPUTING: (
        translatable("Computing"),
        translatable("At least one compute kernel runs on the device."),
    ),
    Meaning.COMMUNICATION: (
        translatable("Communication"),
        translatable("At least one collective runs on the device."),
    ),
    Meaning.EXPOSED: (
        translatable("Exposed communication"),
        translatable("A collective runs, and no compute kernel does."),
    ),
    Meaning.FREE: (
        translatable("Free"),
        translatable(
            "No kernel or collective runs, between the device's first and last. "
            "Copies and event waits count as free."
        ),
    ),
}
"""Name and definition by the track's meaning, in display order."""


DERIVED_LANES = OVERLAP_LANES | {
    Meaning.REPLAY: (
        translatable("Graph replays"),
        translatable("From the first kernel of one replay of a graph to its last."),
    ),
    Meaning.MODULES: (
        translatable("Modules"),
        translatable(
            "From the first kernel of one module call or inferred layer to its last. "
            "Modules that hold nearly the whole model are left out."
        ),
    ),
}

"""The lanes that npuscope computes from a device's kernels."""

from npuscope.model.timeline import Meaning

OVERLAP_LANES: dict[str, tuple[str, str]] = {
    Meaning.COMPUTING: ("Computing", "At least one compute kernel runs on the device."),
    Meaning.COMMUNICATION: ("Communication", "At least one collective runs on the device."),
    Meaning.EXPOSED: ("Exposed communication", "A collective runs, and no compute kernel does."),
    Meaning.FREE: (
        "Free",
        "No kernel or collective runs, between the device's first and last. "
        "Copies and event waits count as free.",
    ),
}
"""Name and definition by the track's meaning, in display order."""


DERIVED_LANES = OVERLAP_LANES | {
    Meaning.REPLAY: ("Graph replays", "From the first kernel of one replay of a graph to its last.")
}

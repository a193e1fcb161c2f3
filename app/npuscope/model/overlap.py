"""The overlap lanes that npuscope computes from a device's kernels."""

from npuscope.model.timeline import Meaning

CARRIER_SUFFIXES = ("AicpuKernel", "AivKernel")
"""A kernel with such a name only carries a collective, so it does not count as computing."""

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

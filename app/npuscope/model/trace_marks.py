"""The names of npuscope's own metadata events in a Chrome trace, which it writes and reads."""

SYNTHETIC_MARK = "npuscope_synthetic"
TRACK_MARK = "npuscope_track"
"""In an exported range: how one track is shown, as JSON text."""
KERNELS_MARK = "npuscope_kernels"
"""In an exported range: some rows of the kernel table, as JSON text. Under `integers` and `texts`
are columns by their keys, and `events` has the place in the trace of each row's slice."""

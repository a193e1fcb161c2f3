"""The names of npuscope's own metadata events in a Chrome trace, which it writes and reads."""

SYNTHETIC_MARK = "npuscope_synthetic"
TRACK_MARK = "npuscope_track"
"""In an exported range: how one track is shown, as JSON text."""

"""The Overview panel: where the time of each step went."""

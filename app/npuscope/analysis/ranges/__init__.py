"""A range of time: its totals, its flame graph and its export."""

"""The Steps tab: where the time of each step went."""

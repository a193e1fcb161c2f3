"""The Selection tab: the selected range as a table by name, and as a flame graph."""

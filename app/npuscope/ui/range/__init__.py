"""The figures of the selected range: a table by name, and a flame graph."""

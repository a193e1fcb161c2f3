"""Edits of a graph, with undo; and what-if edits as plain data."""

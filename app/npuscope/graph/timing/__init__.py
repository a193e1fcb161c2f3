"""Measured time on the nodes of a graph, from a profile."""

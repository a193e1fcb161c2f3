"""Writes the index of one source."""

"""Finds slices by name."""

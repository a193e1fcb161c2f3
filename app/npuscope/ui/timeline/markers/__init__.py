"""Markers and their notes: flags on the ruler, and a list of them."""

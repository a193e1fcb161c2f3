"""Flows on the timeline: their arrows, and the keys that walk them."""

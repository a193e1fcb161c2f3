"""Flows on the timeline: their arrows, and the keys that follow them."""

"""Figures computed from an open capture, the same for window, commands and API."""

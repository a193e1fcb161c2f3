"""Draws a laid-out diagram, on screen or into a file."""

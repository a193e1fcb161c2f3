"""The details panel: everything that is known about the selection."""

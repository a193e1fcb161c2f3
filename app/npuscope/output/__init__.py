"""A Table as text, JSON, CSV or HTML."""

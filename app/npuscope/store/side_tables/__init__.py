"""The side tables of an open capture."""

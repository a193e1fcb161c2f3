"""What the vendors' names mean. Nothing outside `readers` matches such a name.

Each module is a table that one more line extends. The index stores what comes of them.
"""

"""The kernel table: its rows, their groups, and the filters on both."""

"""Finds the files of a capture and reads each format into one `Collector`."""

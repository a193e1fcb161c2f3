"""The roofline, and the table of verdicts."""

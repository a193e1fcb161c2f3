"""A short ranked list of measured causes of lost time."""

"""A short ranked list of measured causes of lost time."""

from npuscope.analysis.findings.finding import Check, Evidence, Finding, Kind, Phrase, Review

__all__ = ["Check", "Evidence", "Finding", "Kind", "Phrase", "Review"]

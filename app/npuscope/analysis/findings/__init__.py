"""A short ranked list of measured causes of lost time."""

from npuscope.analysis.findings.finding import Check, Evidence, Finding, Kind, Phrase, Review
from npuscope.analysis.findings.rules import find, review

__all__ = ["Check", "Evidence", "Finding", "Kind", "Phrase", "Review", "find", "review"]

"""Every idle gap of the device, and why. docs/definitions.md gives the rules."""

from npuscope.analysis.idle.causes import DEFINITIONS, TITLES, Cause
from npuscope.analysis.idle.explanation import Explanation, explain, gap_records
from npuscope.analysis.idle.gaps import Gaps, by_cause, find_gaps

__all__ = [
    "DEFINITIONS",
    "TITLES",
    "Cause",
    "Explanation",
    "Gaps",
    "by_cause",
    "explain",
    "find_gaps",
    "gap_records",
]

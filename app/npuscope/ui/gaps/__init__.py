"""The Gaps panel."""

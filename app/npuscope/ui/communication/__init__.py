"""The Communication panel."""

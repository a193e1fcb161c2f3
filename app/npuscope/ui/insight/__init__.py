"""The Kernel insight panel."""

"""A layered layout: each open group is drawn alone, then placed as one big box."""

from npuscope.graph.layout.frames import lay_out

__all__ = ["lay_out"]

"""A layered layout: each open group is drawn alone, then placed as one big box."""

from npuscope.graph.layout.frames import lay_out
from npuscope.graph.layout.result import Layout

__all__ = ["Layout", "lay_out"]

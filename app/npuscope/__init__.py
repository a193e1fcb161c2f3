"""Read Huawei Ascend NPU profiles. The names in `__all__` are the whole public API."""

from importlib import import_module
from typing import TYPE_CHECKING

from npuscope.model.errors import CacheError, EditError, InputError, NpuscopeError, QueryError

if TYPE_CHECKING:
    from npuscope.api import (
        Edge,
        Graph,
        GraphDocument,
        Node,
        Profile,
        compare,
        open,
        open_graph,
        ranks,
    )

__all__ = [
    "CacheError",
    "Edge",
    "EditError",
    "Graph",
    "GraphDocument",
    "InputError",
    "Node",
    "NpuscopeError",
    "Profile",
    "QueryError",
    "compare",
    "open",
    "open_graph",
    "ranks",
]

if not TYPE_CHECKING:  # or type checkers would take every name for valid

    def __getattr__(name):
        """Workers and `--help` import this package too, so the API loads on first use."""
        if name not in __all__:
            raise AttributeError(f"module 'npuscope' has no attribute {name!r}")
        return getattr(import_module("npuscope.api"), name)

    def __dir__():
        return __all__

"""Read Huawei Ascend NPU profiles. The names in `__all__` are the whole public API."""

from npuscope.api import Profile, compare, open, open_graph, ranks
from npuscope.model.errors import CacheError, EditError, InputError, NpuscopeError, QueryError

__all__ = [
    "CacheError",
    "EditError",
    "InputError",
    "NpuscopeError",
    "Profile",
    "QueryError",
    "compare",
    "open",
    "open_graph",
    "ranks",
]

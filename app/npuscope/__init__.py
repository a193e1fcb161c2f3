"""Read Huawei Ascend NPU profiles. The names in `__all__` are the whole public API."""

from npuscope.api import Profile, open, open_graph
from npuscope.model.errors import CacheError, EditError, InputError, NpuscopeError, QueryError

__all__ = [
    "CacheError",
    "EditError",
    "InputError",
    "NpuscopeError",
    "Profile",
    "QueryError",
    "open",
    "open_graph",
]

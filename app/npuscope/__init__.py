"""Read Huawei Ascend NPU profiles. The names in `__all__` are the whole public API."""

from npuscope.api import Profile, open
from npuscope.model.errors import CacheError, InputError, NpuscopeError

__all__ = ["CacheError", "InputError", "NpuscopeError", "Profile", "open"]

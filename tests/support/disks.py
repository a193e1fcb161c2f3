from contextlib import contextmanager

import pytest


@contextmanager
def files_limited_to(size_bytes):
    """Writes fail as on a full disk, in SQLite and in child processes too."""
    resource = pytest.importorskip("resource", reason="not on Windows: it cannot limit file sizes")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size_bytes, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)

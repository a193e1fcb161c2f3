"""Errors that are meant for the user: `str(error)` is the whole message."""


class NpuscopeError(Exception):
    """Something cannot be done. The message names the cause, then the remedy."""


class InputError(NpuscopeError):
    """A file or folder cannot be used."""


class NoProfileError(InputError):
    """A folder holds nothing that looks like a profile, not even a broken one."""


class NotExportedError(InputError):
    """A folder holds only the profiler's raw data."""


class CacheError(NpuscopeError):
    """The cache folder, or an index in it, cannot be used."""


class EditError(NpuscopeError):
    """An edit of a graph cannot be made. Nothing was changed."""


class QueryError(NpuscopeError):
    """A SQL query is wrong, or is not allowed."""


class Cancelled(Exception):
    """The user stopped the work."""

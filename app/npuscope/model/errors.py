"""Errors that are meant for the user: `str(error)` is the whole message."""


class NpuscopeError(Exception):
    """Something cannot be done. The message names the cause, then the remedy."""


class InputError(NpuscopeError):
    """A file or folder cannot be used."""


class CacheError(NpuscopeError):
    """The cache folder, or an index in it, cannot be used."""


class EditError(NpuscopeError):
    """An edit of a graph cannot be made. Nothing was changed."""


class Cancelled(Exception):
    """The user stopped the work."""

"""Marks text for translation in the layers that know no Qt."""


def translatable(text: str) -> str:
    """Returns a literal as it is, and has it listed for the window, which calls `tr` on it."""
    return text

"""Marks text for translation in the layers that know no Qt."""


def QT_TRANSLATE_NOOP(context: str, text: str) -> str:
    """Returns `text` as it is. The window translates it, under the same `context`.

    Qt's `lupdate` finds the call by this name, if both arguments are literals.
    """
    return text

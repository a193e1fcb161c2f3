"""The suffixes of the files that can hold a capture, for a file dialog."""

from npuscope.readers.formats import FORMATS

_ARCHIVES = (".zip", ".tar", ".tgz", ".gz")


def capture_patterns() -> str:
    """As in `*.db *.json`."""
    suffixes = [suffix for one in FORMATS for suffix in one.suffixes]
    return " ".join(f"*{suffix}" for suffix in dict.fromkeys([*suffixes, *_ARCHIVES]))

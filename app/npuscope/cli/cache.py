"""List the indexes in the cache folder, or remove them."""

import argparse
import sys

from npuscope.cli import output
from npuscope.model.errors import CacheError
from npuscope.model.text import printable
from npuscope.output.csv import write_csv

_FIELDS = ("source", "size_bytes")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--clear", action="store_true", help="remove them, and list what went")
    output.add_format_options(parser)


def run(options: argparse.Namespace) -> None:
    from npuscope.store import cache

    folder = str(cache.cache_folder())
    entries = cache.clear() if options.clear else cache.entries()
    rows = [(entry.source, entry.size_bytes) for entry in entries]
    size_bytes = sum(entry.size_bytes for entry in entries)
    if options.json:
        records = [dict(zip(_FIELDS, row, strict=True)) for row in rows]
        output.print_json({"folder": folder, "size_bytes": size_bytes, "entries": records})
    elif options.csv:
        write_csv(sys.stdout, _FIELDS, rows)
    else:
        if rows:
            readable = [(_megabytes(size), source) for source, size in rows]
            output.print_table(("Size", "Source"), "><", [readable])
        count = f"{len(rows)} {'index' if len(rows) == 1 else 'indexes'}"
        place = "removed from" if options.clear else "in"
        print(f"{count} ({_megabytes(size_bytes)}) {place} {printable(folder)}")
    if options.clear and (left := cache.entries()):
        raise CacheError(
            f"{len(left)} of the indexes in {folder} cannot be removed. Close every npuscope "
            "window, and check that you may write that folder."
        )


def _megabytes(size_bytes: int) -> str:
    return f"{size_bytes / 1e6:,.1f} MB"

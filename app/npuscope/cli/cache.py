"""`npuscope cache`."""

from argparse import ArgumentParser, Namespace

from npuscope.cli.options import add_formats, print_answer, print_table
from npuscope.model.columns import Column, Unit
from npuscope.model.errors import CacheError
from npuscope.model.table import Table
from npuscope.model.text import printable
from npuscope.model.units import short_size
from npuscope.store import cache

_COLUMNS = (Column("source", "Source", Unit.TEXT), Column("size_bytes", "Size", Unit.BYTES))


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--clear", action="store_true", help="remove them, and list what went")
    add_formats(parser)


def run(options: Namespace) -> None:
    folder = str(cache.cache_folder())
    entries = cache.clear() if options.clear else cache.entries()
    table = Table.of_rows(_COLUMNS, ((entry.source, entry.size_bytes) for entry in entries))
    size_bytes = sum(entry.size_bytes for entry in entries)

    def print_readable() -> None:
        if entries:
            print_table(table.select("size_bytes", "source"))
        count = f"{len(entries)} {'index' if len(entries) == 1 else 'indexes'}"
        place = "removed from" if options.clear else "in"
        print(f"{count} ({short_size(size_bytes)}) {place} {printable(folder)}")

    whole = {"folder": folder, "size_bytes": size_bytes, "entries": table}
    print_answer(options, table, print_readable, whole)
    if options.clear and (left := cache.entries()):
        raise CacheError(
            f"{len(left)} of the indexes in {folder} cannot be removed. Close every npuscope "
            "window, and check that you may write that folder."
        )

"""Ranks that have nothing to index."""

from pathlib import Path

from npuscope.model.errors import InputError
from npuscope.model.progress import Progress
from npuscope.readers.vendor_ranks import VendorRank as VendorRank
from npuscope.readers.vendor_ranks import find_vendor_ranks
from npuscope.store import unpacked


def vendor_ranks_at(path: Path, progress: Progress) -> list[VendorRank]:
    place, archive = unpacked.locate(path, progress)
    with unpacked.archive_errors(archive):
        try:
            return find_vendor_ranks(place, progress)
        except OSError as error:
            raise InputError(f"{error.filename} cannot be read: {error.strerror}.") from error

"""A rank that was exported both as a database and as text, told apart by their kernels."""

from contextlib import closing

import apsw

from tests.support.databases import Profile
from tests.support.windows import write_capture


def write_both(parent, rank=0, *, broken=False):
    """One kernel in the database, three in the text. Damage lies where discovery does not look."""
    folder = write_capture(parent, rank)
    profile = Profile()
    profile.kernel("Only", 1000, 2000)
    path = folder / "ASCEND_PROFILER_OUTPUT" / f"ascend_pytorch_profiler_{rank}.db"
    profile.write(path)
    if broken:
        _wipe_table(path, "TASK")
    return folder


def _wipe_table(path, table):
    with closing(apsw.Connection(str(path))) as db:
        page = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (table,)).get
        page_bytes = db.pragma("page_size")
    with path.open("r+b") as file:
        file.seek((page - 1) * page_bytes)
        file.write(b"\xff" * page_bytes)

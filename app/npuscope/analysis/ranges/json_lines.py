"""Many lines of JSON at once. A loop in the interpreter would keep the window waiting."""

from itertools import chain

import numpy as np

from npuscope.model.arrays import Array, Ints

_POWERS = 10 ** np.arange(18, -1, -1)


def digits(values: Ints, decimals: int = 0) -> Array:
    """A row of characters for each `value / 10**decimals`, padded with zero bytes."""
    size = np.abs(values)[:, None]
    powers = _POWERS[-max(len(str(size.max(initial=0))), decimals + 1) :]
    found = (size // powers % 10 + ord("0")).astype(np.uint8)
    found[(size < powers) & (powers > 10**decimals)] = 0
    if decimals:
        found = np.insert(found, -decimals, ord("."), axis=1)
    return np.column_stack((np.where(values < 0, ord("-"), 0).astype(np.uint8), found))


def lines(heads: list[bytes], *parts: bytes | Array) -> bytes:
    """Each head, followed by the parts: constant text, or `digits`."""
    columns = [
        np.tile(np.frombuffer(part, np.uint8), (len(heads), 1)) if isinstance(part, bytes) else part
        for part in parts
    ]
    table = np.hstack(columns)
    tails = table.view(f"S{table.shape[1]}").ravel().tolist()
    return b"".join(chain.from_iterable(zip(heads, tails, strict=True))).translate(None, b"\0")

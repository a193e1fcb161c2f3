"""The hashes by which flow points, and the two ends of an async slice, find each other."""

from collections.abc import Sequence

import numpy as np

from npuscope.model.arrays import Array, Ints
from npuscope.readers.chrome.events import NULL, Events, spans_of
from npuscope.readers.spans import Spans, distinct, joint_hashes


def flow_keys(events: Events, category: Array, name: Array) -> Ints:
    return joint_hashes(category, name, _ids(events)).view(np.int64)


def async_keys(events: Events, category: Array, pid: Array) -> Ints:
    is_local = np.array([b"local" in bytes(one.id2) for one in events], bool)
    return joint_hashes(category, pid * is_local, _ids(events)).view(np.int64)


def text_hashes(texts: Sequence[str], code: Array) -> Array:
    """Of the text at each code."""
    first, place = distinct(code.astype(np.int64))
    used = [texts[at].encode(errors="surrogatepass") for at in code[first].tolist()]
    return Spans.of(used).hashes()[place]


def _ids(events: Events) -> Array:
    """`7` and `"7"` are one id, and it may be too wide for any integer column."""
    ids = spans_of([one.id for one in events])
    hashes = ids.unquoted().hashes()
    if len(missing := np.flatnonzero(ids.equal(NULL))):
        texts = (bytes(one.id2) for one in events[missing])
        inner = [text.partition(b":")[2].strip(b" \t\r\n}").strip(b'"') for text in texts]
        hashes[missing] = Spans.of(inner).hashes()
    return hashes

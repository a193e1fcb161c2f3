"""The hashes by which flow points, and the two ends of an async slice, find each other."""

import msgspec
import numpy as np

from npuscope.model.arrays import Array, Ints
from npuscope.readers.chrome.fields import NULL, Fields, scalars
from npuscope.readers.spans import Spans, joint_hashes


def flow_keys(fields: Fields, index: Ints) -> Ints:
    category, name = (_hashes(fields.at(key, index)) for key in ("cat", "name"))
    return joint_hashes(category, name, _ids(fields, index)).view(np.int64)


def async_keys(fields: Fields, index: Ints) -> Ints:
    category, pid = (_hashes(fields.at(key, index)) for key in ("cat", "pid"))
    second_ids, code = fields.at("id2", index).distinct()
    is_local = np.array([b"local" in text for text in second_ids.texts()], bool)[code]
    return joint_hashes(category, pid * is_local, _ids(fields, index)).view(np.int64)


def _hashes(spans: Spans) -> Array:
    """Of the values, however they are spelt."""
    different, code = spans.distinct()
    respelt = Spans.of(list(map(msgspec.json.encode, scalars(different))))
    return respelt.unquoted().hashes()[code]


def _ids(fields: Fields, index: Ints) -> Array:
    """`7` and `"7"` are one id, and it may be too wide for any integer column."""
    ids = fields.at("id", index)
    hashes = ids.unquoted().hashes()
    if len(missing := np.flatnonzero(ids.equal(NULL))):
        texts = fields.at("id2", index[missing]).texts()
        inner = [text.partition(b":")[2].strip(b" \t\r\n}").strip(b'"') for text in texts]
        hashes[missing] = Spans.of(inner).hashes()
    return hashes

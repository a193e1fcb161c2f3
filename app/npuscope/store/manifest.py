"""The table of contents of an index, and the names of its blocks."""

from dataclasses import dataclass

from npuscope.model.columns import Column
from npuscope.model.receipt import Identity, Receipt, Summary
from npuscope.model.timeline import Step, Track

INDEX_VERSION = 19
"""Raise it whenever the same source would give another index: old ones are then rebuilt."""

INDEX_FILE = "index.db"
STRINGS_PER_BLOCK = 1024
KERNELS_PER_BLOCK = 16384
ACTIVITY_BINS = 1024

MANIFEST = "manifest"
STRINGS = "strings"
TINTS = "tints"
ACTIVITY = "activity"
FLOWS_OUT = "flows/out"  # source id, target id, source ns, target ns, kind
FLOWS_IN = "flows/in"  # target id, source id, target ns, source ns, kind
KERNEL_OF_SLICE = "kernel rows"  # slice id, kernel row
KERNEL_REFS = "kernel refs"


def row_name(track_id: int, depth: int) -> str:
    """Level 0 of a row of slices is start, duration, name, category, ref."""
    return f"row/{track_id}/{depth}"


def activities_name(role: str) -> str:
    return f"activities/{role}"


def kernel_name(key: str) -> str:
    return f"kernels/{key}"


def kernel_texts_name(key: str) -> str:
    return f"kernel texts/{key}"


def kept_name(name: str) -> str:
    return f"reader/{name}"


@dataclass(frozen=True, slots=True)
class Manifest:
    identity: Identity
    summary: Summary
    receipt: Receipt
    tracks: list[Track]
    steps: list[Step]
    string_count: int
    kernel_columns: list[Column]
    lazy_kernel_keys: list[str]
    empty_kernel_keys: list[str]
    table_rows: dict[str, int]

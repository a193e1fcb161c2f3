"""The profilers' text output: traces and kernel tables, alone or joined into one profile."""

import re
from pathlib import Path

from npuscope.model.receipt import Source
from npuscope.readers.chrome.parts import LABEL_IN_TEXT
from npuscope.readers.head import FileHead, FormatMatch
from npuscope.readers.sheets.kernel_header import is_kernel_table

TRACE_HINT = "a trace (trace_view.json, msprof*.json)"
TABLE_HINT = "a kernel table (kernel_details.csv, op_summary*.csv)"
_JSON_START = re.compile(rb'\s*(\{\s*["}]|\[\s*([-"\d\[\]{]|$))')
# Kineto describes every device and process group before its events.
_TRACE_KEY = re.compile(rb'"(traceEvents|deviceProperties|distributedInfo)"\s*:')
_EVENT_LIST = re.compile(rb'\s*\[\s*\{.*?"ph"\s*:', re.DOTALL)
_GRAPH_JSON = re.compile(rb'\s*\{[^{\[]*"(graph|attr)"\s*:\s*\[\s*\{\s*"(key|attr|input|name|op)"')
_KINETO_RANK = re.compile(rb'"distributedInfo"\s*:\s*\{[^{}]*?"rank"\s*:\s*(\d{1,9})\b')


def sniff_trace(head: FileHead) -> FormatMatch | None:
    if not _JSON_START.match(head.data):
        return None
    if not (_TRACE_KEY.search(head.data) or _EVENT_LIST.match(head.data)):
        # The events may come later.
        return None if _GRAPH_JSON.match(head.data) else FormatMatch(is_sure=False)
    if LABEL_IN_TEXT.search(head.data):
        return FormatMatch(is_merged=True)
    rank = _KINETO_RANK.search(head.data)
    return FormatMatch(rank=int(rank[1]) if rank else None)


def sniff_table(head: FileHead) -> FormatMatch | None:
    # The word spares most files of a large tree the search for a header.
    if head.is_gzip or b"duration" not in head.data.lower():
        return None
    return FormatMatch() if is_kernel_table(head.path) else None


def first_stage(source: Source) -> tuple[Path, ...]:
    """The kernel tables, if they are at most half of all that there is to read."""
    tables = tuple(path for path in source.files if is_kernel_table(path))
    own, whole = (sum(path.stat().st_size for path in paths) for paths in (tables, source.inputs))
    return tables if 2 * own <= whole else ()

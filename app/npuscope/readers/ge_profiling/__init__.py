"""GE's executor log, `ge_profiling_<pid>.txt`, alone or on top of a profile.

Blocks of `<epoch ns> <thread> [<node>] [<kernel type>] Start` or `End` records lie between
other output. See docs/formats.md.
"""

import re

from npuscope.readers.head import FileHead, FormatMatch

BLOCK_START = re.compile(
    rb"^(?:\xef\xbb\xbf)?ExecutorProfiler version: .{0,80}?dump start, records num: (\d{1,18})",
    re.MULTILINE,
)


def sniff(head: FileHead) -> FormatMatch | None:
    if head.is_gzip or head.is_wide or b"ExecutorProfiler" not in head.data:
        return None
    return FormatMatch() if BLOCK_START.search(head.data) else None

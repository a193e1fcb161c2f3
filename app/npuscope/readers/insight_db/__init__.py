"""MindStudio Insight's cache, `mindstudio_insight_data.db`. See docs/formats.md."""

from npuscope.readers.head import FileHead, FormatMatch


def sniff(head: FileHead) -> FormatMatch | None:
    tables = head.tables
    if "slice" in tables:
        is_cache = "timestamp" in tables["slice"] or "track_id" in tables.get("thread", ())
    else:
        is_cache = "STRING_IDS" not in tables and head.wal_holds(b"CREATE TABLE slice")
    return FormatMatch() if is_cache else None

"""Chrome trace JSON, as Ascend's profilers and others write it. See docs/formats.md.

`chunks` cuts a file, workers decode each chunk's `events` and make `columns` of them, and
`trace` puts those together. Only what is not plain JSON goes through `repair`.
"""

"""Chrome trace JSON, as Ascend's profilers and others write it. See docs/traces.md.

`chunks` cuts a file, workers turn each chunk into `events` and then `columns`, and `trace`
puts those together. Only what the fast decoder rejects goes through `repair`.
"""

"""Times the real window on captures: python -m tests.benchmarks [CAPTURE...] [--shape NAME]"""

import argparse
import csv
import shlex
import tempfile
import time
from pathlib import Path

from tests.benchmarks.processes import compile_sources, drive, show, watch
from tests.benchmarks.shapes import SHAPES, write_shape

PARTS = ("reopen", "view", "table", "analysis", "cancel")


def measure(path, parts, peer):
    with tempfile.TemporaryDirectory() as cache:
        figures = drive(path, cache)
        figures["index_mb"] = sum(file.stat().st_size for file in Path(cache).rglob("*")) / 1e6
        if "reopen" in parts:
            starts = [(drive(path, cache), drive("", cache)) for _ in range(3)]
            figures["reopen_s"] = min(again["open_s"] for again, _ in starts)
            figures["empty_window_s"] = min(empty["open_s"] for _, empty in starts)
            figures["reopen_stall_ms"] = max(again["open_stall_ms"] for again, _ in starts)
        for part in ("view", "table", "analysis"):
            if part in parts:
                figures |= drive(path, cache, part) | figures
    if "cancel" in parts:
        with tempfile.TemporaryDirectory() as cache:
            figures |= drive(path, cache, "cancel") | figures
    if sheet := next(path.rglob("kernel_details.csv"), None):
        figures["csv_pass_s"] = csv_pass_s(sheet)
    trace = next(path.rglob("trace_view.json"), None) if path.is_dir() else path
    if peer and trace and trace.suffix != ".db":
        run = watch([word.replace("{}", str(trace)) for word in shlex.split(peer)])
        figures |= {"peer_s": run.wall_s, "peer_mb": run.peak_mb}
        figures["times_as_fast"] = run.wall_s / figures["open_s"]
        figures["first_view_times_as_soon"] = run.wall_s / figures["first_view_s"]
    return figures


def csv_pass_s(sheet):
    began_s = time.perf_counter()
    with sheet.open(newline="", encoding="utf-8", errors="replace") as file:
        for _ in csv.reader(file):
            pass
    return time.perf_counter() - began_s


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("captures", nargs="*", type=Path)
    parser.add_argument("--shape", action="append", choices=[*SHAPES, "all"], default=[])
    parser.add_argument("--keep", type=Path, help="a folder in which generated traces are kept")
    parser.add_argument("--parts", nargs="*", choices=PARTS, default=PARTS, help="besides opening")
    parser.add_argument("--peer", help="a command to time on each trace; {} stands for the path")
    options = parser.parse_args()
    compile_sources()
    shapes = SHAPES if "all" in options.shape else options.shape
    with tempfile.TemporaryDirectory() as scratch:
        generated = (
            write_shape(name, options.keep or Path(scratch))
            for name in shapes or (() if options.captures else ("mixed",))
        )
        for path in (*options.captures, *generated):
            show(path.name, measure(path, options.parts, options.peer))


main()

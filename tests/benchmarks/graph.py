"""Times the real window on a synthetic execute graph: python -m tests.benchmarks.graph"""

import argparse
import json
import os
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.processes import compile_sources, watch
from tests.support.execute_graphs import write_execute_graph
from tests.support.graph_stages import write_dump

COMPARISON_LIMIT_S = 10


def drive(path, *parts):
    command = [sys.executable, "-m", "tests.benchmarks.launch", "drive_graph", str(path), *parts]
    run = watch(command, NPUSCOPE_CACHE=str(path.parent.parent / "cache"))
    return run, json.loads(run.stdout)


def compare_stages(nodes):
    """The whole command, from its start to its last line of JSON."""
    with tempfile.TemporaryDirectory() as folder:
        before, after = write_dump(Path(folder), nodes // 5)
        size_mb = (before.stat().st_size + after.stat().st_size) / 1e6
        words = "graph", str(before), "--against", str(after), "--json"
        started = os.times()
        run = watch([sys.executable, "-m", "npuscope", *words], NPUSCOPE_CACHE=f"{folder}/cache")
        cpu_s = sum(os.times()[2:4]) - sum(started[2:4])
    found = json.loads(run.stdout)
    counts = ", ".join(f"{len(found[key]):,} {key}" for key in ("added", "fused", "changed"))
    print(f"two synthetic stages of {nodes:,} nodes, {size_mb:.0f} MB: {counts}")
    print(
        f"read and compared in {run.wall_s:.2f} s ({cpu_s:.2f} s of CPU), peak {run.peak_mb:.0f} MB"
    )
    if run.wall_s >= COMPARISON_LIMIT_S:
        sys.exit(f"The comparison must take under {COMPARISON_LIMIT_S} s.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nodes", type=int, default=50_000)
    parser.add_argument("--only-stages", action="store_true", help="only compare two stages")
    options = parser.parse_args()
    compile_sources()
    if not options.only_stages:
        time_window(options.nodes)
    compare_stages(options.nodes)


def time_window(nodes):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "dump", "ge_proto_00000001_graph_0_ExecuteGraphAfterSplit.txt")
        path.parent.mkdir()
        write_execute_graph(path, nodes)
        print(f"synthetic execute graph: {nodes:,} nodes, {path.stat().st_size / 1e6:.0f} MB")
        run, figures = drive(path, "search")
        print(
            f"on screen {figures['opened_at_s'] - run.started_s:.2f} s after the process started,",
            f"peak {run.peak_mb:.0f} MB, longest stall {figures['open_stall_ms']:.0f} ms",
        )
        print(f"longest stall in a search {figures['search_stall_ms']:.0f} ms")
        run, figures = drive(path, "view")
    print(f"unfolded in {figures['unfold_s']:.2f} s, peak {run.peak_mb:.0f} MB")
    for state in ("folded", "unfolded"):
        print(f"{state}: {figures[state]['boxes']:,} boxes on {figures[state]['view']} pixels")
        for name, (rate, p95_ms) in figures[state]["frames"].items():
            print(f"  {name:<16}{rate:8.0f} frames/s, p95 {p95_ms:5.1f} ms")


main()

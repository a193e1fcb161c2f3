"""Times the real window on a synthetic execute graph: python -m tests.benchmarks.graph"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.processes import compile_sources, watch
from tests.support.execute_graphs import write_execute_graph


def drive(path, *parts):
    command = [sys.executable, "-m", "tests.benchmarks.launch", "drive_graph", str(path), *parts]
    run = watch(command, NPUSCOPE_CACHE=str(path.parent.parent / "cache"))
    return run, json.loads(run.stdout)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nodes", type=int, default=50_000)
    nodes = parser.parse_args().nodes
    compile_sources()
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

"""Times the real window on captures: python -m tests.benchmarks CAPTURE..."""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.processes import watch


def drive(path, cache, *parts):
    command = [sys.executable, "-m", "tests.benchmarks.drive", str(path), *parts]
    run = watch(command, NPUSCOPE_CACHE=cache)
    figures = json.loads(run.stdout)
    return {"open_s": figures.pop("opened_at_s") - run.started_s, "peak_mb": run.peak_mb} | figures


def measure(path):
    with tempfile.TemporaryDirectory() as cache:
        figures = drive(path, cache)
        figures["index_mb"] = sum(file.stat().st_size for file in Path(cache).rglob("*")) / 1e6
        again = drive(path, cache, "view")
    return again | {"reopen_s": again["open_s"]} | figures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("captures", nargs="+", type=Path)
    for path in parser.parse_args().captures:
        print(
            path.name,
            *(f"  {name:<16}{value:10.2f}" for name, value in measure(path).items()),
            sep="\n",
        )


main()

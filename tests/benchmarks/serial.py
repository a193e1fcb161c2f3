"""Where an import spends its CPU time. What the indexer's main thread spends, more cores cannot.

python -m tests.benchmarks.serial CAPTURE... [--first-stage]
"""

import argparse
import os
import tempfile
import time
from pathlib import Path

from npuscope.model.progress import Progress
from npuscope.model.receipt import Source
from npuscope.readers.formats import first_stage_of
from npuscope.store.build.index import BuildOrder, build_index
from npuscope.store.loader import find_sources
from npuscope.workers import run_apart, usable_cores


def measure(source: Source, progress: Progress) -> dict[str, float]:
    """In seconds. It runs in a process of its own, as the indexer does."""
    main_s, all_s, wall_s = time.thread_time(), time.process_time(), time.perf_counter()
    with tempfile.TemporaryDirectory() as folder:
        build_index(BuildOrder(source, Path(folder), usable_cores()), progress)
        main_s, all_s = time.thread_time() - main_s, time.process_time() - all_s
        return {
            "workers": os.times().children_user + os.times().children_system,
            "main thread": main_s,
            "other threads": all_s - main_s,
            "wall": time.perf_counter() - wall_s,
        }


def main() -> None:
    from tests.benchmarks import serial  # a worker finds a function by its module's name

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("captures", nargs="+", type=Path)
    parser.add_argument("--first-stage", action="store_true")
    options = parser.parse_args()
    os.environ["PYTHONPATH"] = os.pathsep.join((os.getenv("PYTHONPATH", os.curdir), os.curdir))
    for path in options.captures:
        whole = find_sources(path)[0]
        if source := first_stage_of(whole) if options.first_stage else whole:
            seconds = run_apart(serial.measure, source, Progress())
            print(path.name, ", ".join(f"{part} {one:.1f} s" for part, one in seconds.items()))


if __name__ == "__main__":
    main()

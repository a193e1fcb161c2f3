"""Times many ranks in the real window: python -m tests.benchmarks.cluster TRACE [--ranks N]"""

import argparse
import os
import tempfile
from pathlib import Path

import msgspec

from npuscope.demo import demo_capture
from npuscope.model.files import OutputFile
from npuscope.model.progress import Progress
from npuscope.run.summaries import summary_of
from npuscope.run.summary_file import write_summary_file
from tests.benchmarks.processes import compile_sources, drive, show
from tests.support.clusters import run_at

SUMMARY_RANKS = 1024


def write_summary(path):
    """The synthetic demo on every rank."""
    (member,) = run_at(demo_capture(Progress())).ranks
    one = summary_of(member, Progress())
    ranks = (msgspec.structs.replace(one, key=f"Rank {n}", rank=n) for n in range(SUMMARY_RANKS))
    write_summary_file(OutputFile(path), list(map(msgspec.json.encode, ranks)), [])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trace", type=Path, help="it is linked into each rank's folder")
    parser.add_argument("--ranks", type=int, default=64)
    options = parser.parse_args()
    compile_sources()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        os.environ["NPUSCOPE_CACHE"] = str(scratch / "own")
        for rank in range(options.ranks):
            (folder := scratch / "run" / f"rank{rank}_ascend_pt").mkdir(parents=True)
            (folder / "trace_view.json").hardlink_to(options.trace)
        write_summary(scratch / "summary")
        show(f"a summary of {SUMMARY_RANKS} ranks", drive(scratch / "summary", name, "cluster"))
        show("one rank", drive(folder, str(scratch / "one")))
        show(f"{options.ranks} ranks", drive(scratch / "run", str(scratch / "all"), "cluster"))


main()

import numpy as np
import pytest

from npuscope.analysis.ranks.diagnosis import diagnose
from npuscope.analysis.ranks.pipeline import coarse_stretches, pipeline_step
from npuscope.analysis.ranks.reading import rank_ranges
from npuscope.cli.main import main
from npuscope.model.progress import Progress
from npuscope.run.summaries import summaries_of
from tests.support.clusters import run_at
from tests.support.jobs import MS, Job
from tests.support.samples import sample


@pytest.mark.parametrize("has_shared", [True, False])
def test_the_clocks_are_found_and_each_send_meets_its_receive(tmp_path, has_shared):
    job = Job(1, 3, 1, stage=1)
    summaries, _ = summaries_of(run_at(job.write(tmp_path / "run")), Progress())
    shared = diagnose(summaries).pairing.shared if has_shared else []
    step = pipeline_step(summaries, shared, (0, 1, 2), "2")
    clocks_ns = {lane.offset_ns + job.clocks_ns[lane.stage] for lane in step.lanes}
    assert len(clocks_ns) == 1
    stages = [sorted((one.first[0].stage, one.last[0].stage)) for one in step.transfers]
    assert stages == [[0, 1], [0, 1], [1, 2], [1, 2]]
    assert step.stage_waited_for(step.lanes[2]) == 1
    assert [len(lane.computing) for lane in step.lanes] == [2, 2, 2]
    assert step.lanes[1].computing_ns == pytest.approx(60 * MS, rel=0.02)


def test_only_the_longest_gaps_are_kept():
    start_ns = np.arange(5000) * 10 + (np.arange(5000) >= 4000) * 1000
    stretches = coarse_stretches(start_ns, start_ns + 9)
    assert len(stretches) == 1024
    assert (stretches[0], stretches[-2][1], stretches[-1]) == ((0, 9), 39_999, (41_000, 50_999))


@pytest.mark.parametrize(
    ("ranks", "text"),
    [(range(8), "0-7"), ((0, 2, 4, 5, 6), "0, 2, 4-6"), (range(0, 64, 8), "0, 8, ..., 56")],
)
def test_ranks_are_listed_compactly(ranks, text):
    assert rank_ranges(ranks) == text


def test_the_terminal_and_the_report_give_one_verdict_with_stages_and_groups(tmp_path, capsys):
    folder, report = Job(1, 2, 2, stage=1).write(tmp_path / "run"), tmp_path / "report.html"
    assert main(["ranks", str(folder)]) == 0
    lines = capsys.readouterr().out.splitlines()
    loaded, verdict = lines[0].split(". ", 1)
    assert (loaded, verdict[:16]) == ("4 of 4 ranks loaded", "Stage 1 computes")
    assert lines[lines.index("Stages:") + 3].split()[:2] == ["1", "2-3"]
    assert lines[lines.index("Parallel groups:") + 2].split() == ["dp", "2", "[0-1]", "[2-3]"]
    assert main(["report", str(folder), "-o", str(report)]) == 0
    lead = report.read_text("utf-8").split('id="capture-1"')[0]
    assert all(text in lead for text in (loaded, verdict, "<td>2-3</td>", "[0-1] [2-3]"))


def test_the_report_counts_ranks_that_have_only_summaries(tmp_path):
    report = tmp_path / "report.html"
    assert main(["report", str(sample("ascend/pipeline")), "-o", str(report)]) == 0
    assert "4 of 4 ranks loaded</h4><p>Stage 1 computes for 169.5 ms" in report.read_text("utf-8")

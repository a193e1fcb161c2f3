import gzip
import json

import pytest

import npuscope
from npuscope.cli.main import main
from tests.analysis.test_model_tree import blocks
from tests.support.model_runs import ModelRun
from tests.support.samples import sample
from tests.support.traces import EPOCH_NS


def trained(folder, first_us, earlier_us=0):
    run = ModelRun()
    if earlier_us:
        run.add("old", 50, 50 + earlier_us, "kernel", 0, 7, device=0, stream=7, correlation=9999)
    for place in reversed(blocks(run, [first_us] * 3)):
        with run.backward("SomeBackward0", place):
            run.operator("aten::mm", 5)
    with run.span("Optimizer.step#SGD.step"):
        run.operator("aten::add_", 7)
    folder.mkdir()
    return run.write(folder)


def times_us(records, key):
    return [(one[key], one["before_ns"] // 1000, one["after_ns"] // 1000) for one in records]


def test_a_place_is_one_row_and_earlier_work_is_not_judged(tmp_path, capsys):
    before, after = trained(tmp_path / "a", 10, 45), trained(tmp_path / "b", 20, 1)
    found = npuscope.compare(before, after, by="module")
    assert times_us([found[0], found[-1]], "module") == [
        ("Net/Block/Linear", 45, 75),
        ("(launched_before_recording)", 45, 1),
    ]
    assert set(times_us(found[1:4], "module")) == {
        ("Net/Block/Rotary", 18, 18),
        ("Net/Block/Linear #2", 21, 21),
        ("(optimizer)", 7, 7),
    }
    assert [one["change"] for one in found] == ["slower", "same", "same", "same", None]
    assert set(times_us(npuscope.compare(before, after, by="phase"), "phase")) == {
        ("forward", 39, 69),
        ("backward", 45, 45),
        ("optimizer", 7, 7),
        ("(launched_before_recording)", 45, 1),
    }
    report = tmp_path / "r.html"
    main(["compare", str(before), str(after), "--report", str(report)])
    sentence = "Block/Linear slowed down most: its own kernels went from 45 µs to 75 µs."
    printed = capsys.readouterr()
    assert sentence in printed.out and sentence in report.read_text("utf-8")
    assert "not judged" in printed.err


def test_one_step_against_one_is_unclear_for_people_and_noise_in_json(tmp_path, capsys):
    before, after = trained(tmp_path / "a", 1000), trained(tmp_path / "b", 1010)
    report = tmp_path / "r.html"
    main(["compare", str(before), str(after), "--report", str(report)])
    printed, page = capsys.readouterr().out, report.read_text("utf-8")
    assert "may be chance" in printed and "unclear" in printed and "noise" not in printed
    assert "may be chance" in page and ">unclear<" in page and ">noise<" not in page
    assert npuscope.compare(before, after, by="wall")[0]["change"] == "noise"


def test_a_side_without_modules_names_none(tmp_path, capsys):
    path, summary = trained(tmp_path / "a", 10), tmp_path / "old.npusummary"
    main(["summarize", str(path), "-o", str(summary)])
    assert npuscope.compare(summary, path, by="module")[0]["change"] == "same"
    content = json.loads(gzip.decompress(summary.read_bytes()))
    for rank in content["ranks"]:
        rank["kernel_totals"] = [one[:7] for one in rank["kernel_totals"]]
    summary.write_bytes(gzip.compress(json.dumps(content, separators=(",", ":")).encode()))
    for by in ("module", "phase"):
        assert npuscope.compare(summary, path, by=by) == []
        main(["compare", str(summary), str(path), "--by", by])
        assert "summary without modules" in capsys.readouterr().err
    bare = ModelRun()
    bare.operator("aten::mm", 90)
    main(["compare", str(bare.write(tmp_path)), str(path), "--by", "module"])
    printed = capsys.readouterr()
    assert "do not tell which module" in printed.err and "of its own" not in printed.out


def test_attention_differs_most_between_two_gpus():
    sides = [sample(f"kineto/qwen_{name}.json.gz") for name in ("h100", "mi300")]
    found = npuscope.compare(*sides, by="module")
    assert found[0]["module"] == "Qwen2Model/Qwen2DecoderLayer/Qwen2Attention"
    assert sum(one["before_ns"] for one in found) == 31_760_058
    assert sum(one["after_ns"] for one in found) == 29_743_178


@pytest.fixture
def allocating(tmp_path):
    run, sizes = ModelRun(), []

    def allocate(size_bytes):
        with run.span("aten::empty") as place:
            sizes.append(size_bytes)
            args = {"Device Type": 1, "Device Id": 0, "Addr": len(sizes), "Bytes": size_bytes}
            args |= {"Total Allocated": sum(sizes), "Total Reserved": 1 << 20}
            event = {"ph": "i", "name": "[memory]", "cat": "cpu_instant_event", "args": args}
            where = {"pid": 100, "tid": run.thread, "ts": EPOCH_NS // 1000 + run.now_us}
            run.events.append(event | where)
        return place

    allocate(1)
    with run.module("Net_0"):
        for at in range(2):
            with run.module(f"Block_{at}"):
                with run.module(f"Linear_{at}"):
                    allocate(100)
                    place = run.operator("aten::mm", 5)
                with run.module(f"Cache_{at}"):
                    allocate(10)
    with run.backward("MmBackward0", place):
        allocate(1000)
    with run.span("Optimizer.step#SGD.step"):
        allocate(5)
    with npuscope.open(run.write(tmp_path)) as profile:
        yield profile


def test_memory_goes_by_the_module_and_pass_of_its_operator(allocating):
    def sizes(by):
        return {one[by]: one["size_bytes"] for one in allocating.memory(by=by)}

    assert sizes("module") == {
        "Net/Block/Linear": 1200,
        "Net/Block/Cache": 20,
        "(optimizer)": 5,
        "(outside)": 1,
    }
    assert sizes("phase") == {"backward": 1000, "forward": 220, "optimizer": 5, "other": 1}


def test_kernels_group_by_module_and_the_report_has_the_tree(tmp_path):
    run = ModelRun()
    blocks(run, [10, 10, 40, 10])
    with npuscope.open(run.write(tmp_path)) as profile:
        top = profile.kernels(by="module")[0]
        profile.report(tmp_path / "r.html")
    assert (top["module"], top["total_ns"]) == ("Net_0/Block_2/Linear_4", 40_000)
    page = (tmp_path / "r.html").read_text("utf-8")
    assert "Every kernel has a module." in page and "Block_2 is odd" in page
    assert '>        Block × 4</td><td class="number">82 µs</td>' in page

import json

import pytest

import npuscope
from npuscope.analysis.efficiency.measure import efficiency
from npuscope.analysis.efficiency.table import peaks_text, utilisation_text
from npuscope.analysis.ranges.trace import write_range
from npuscope.cli.main import main
from npuscope.model.files import OutputFile
from npuscope.model.progress import Progress
from tests.support.samples import sample
from tests.support.work_runs import MATMUL, WorkRun, inputs, write_npu_kernels

PEAK = 20 * 1650 * 8192 / 1e6
FLOPS = 2 * 4096 * 1024 * 2048
SQUARE = inputs([4096, 4096], [4096, 4096])
ATTENTION = {
    "type": "FlashAttentionScore",
    "shapes": "4096,1,2048;4096,1,1024;4096,1,1024;2048,2048",
    "types": "DT_BF16;DT_BF16;DT_BF16;BOOL",
    "outputs": "1,16,4096,8;4096,1,2048",
    "output_types": "FLOAT;DT_BF16",
}
DENSE = 4 * 4096 * 2048 * 4096


def rows_of(path, **options):
    with npuscope.open(path) as profile:
        return profile.efficiency(**options)


def found_kinds(path):
    with npuscope.open(path) as profile:
        return {one["kind"]: one for one in profile.findings()}


def test_a_call_counts_once_with_all_its_kernels(tmp_path):
    run = WorkRun()
    for _ in range(3):
        with run.span("aten::linear", **SQUARE), run.span("aten::mm", **SQUARE):
            run.operator("aten::copy_", 20, "copy", **SQUARE)
            run.launch(180)
    run.operator("aten::index", 50, "gather", **SQUARE)
    product, other = rows_of(run.write(tmp_path))
    assert (product["operator"], product["calls"], product["total_ns"]) == ("aten::mm", 3, 600_000)
    assert product["flops_per_call"] == 2 * 4096**3
    assert product["peak_share"] == pytest.approx(2 * 4096**3 / 200e-6 / 989e12)
    assert (product["bound"], product["verdict"]) == ("compute", "near_peak")
    assert "H100 SXM" in product["peak_source"]
    assert [other[key] for key in ("gb_per_s", "bound", "verdict")] == [None, None, "no_formula"]


def test_an_exported_range_still_counts_a_call_once(tmp_path, open_capture):
    run, out = WorkRun(), tmp_path / "range.json"
    with run.span("aten::mm", **SQUARE):
        run.launch(100)
        run.launch(100)
    write_range(open_capture(run.write(tmp_path)), 0, 1 << 62, None, OutputFile(out), Progress())
    assert [(one["calls"], one["flops_per_call"]) for one in rows_of(out)] == [(1, 2 * 4096**3)]


def test_attention_made_of_products_is_not_counted_twice(tmp_path):
    run, tensor = WorkRun(), [1, 1, 64, 8]
    with run.span("aten::scaled_dot_product_attention", **inputs(tensor, tensor, tensor)):
        run.operator("aten::bmm", 30, **inputs([1, 64, 8], [1, 8, 64]))
        run.operator("aten::_softmax", 20, "softmax")
    found = [(one["operator"], one["flops_per_call"]) for one in rows_of(run.write(tmp_path))]
    assert found == [("aten::bmm", 65_536), ("aten::_softmax", None)]


def test_nothing_is_clamped_and_an_unknown_chip_has_no_share(tmp_path):
    run = WorkRun()
    run.operator("aten::mul", 20, **SQUARE)
    run.operator("aten::mm", 10, **SQUARE)
    cached, product = rows_of(run.write(tmp_path))
    assert (cached["verdict"], cached["gb_per_s"]) == ("cached", pytest.approx(5033.2, abs=0.1))
    assert (product["verdict"], product["peak_share"] > 13) == ("above_peak", True)
    path = run.write(tmp_path, chip="Something new")
    assert {(one["peak_share"], one["verdict"]) for one in rows_of(path)} == {(None, "no_peak")}
    given = rows_of(path, peak_tflops=20_000, peak_gb_per_s=100_000)[1]
    assert (given["peak_tflops"], given["peak_source"]) == (20_000, "set by you")
    for bad in (0, float("nan"), {"fp4": 1}):
        with pytest.raises(ValueError, match="not "):
            rows_of(path, peak_tflops=bad)


def test_a_gpu_is_known_though_its_kernels_number_it_otherwise(tmp_path):
    run = WorkRun()
    run.operator("aten::mm", 200, **SQUARE)
    (row,) = rows_of(run.write(tmp_path, "AMD Instinct MI300X VF", listed_as=2))
    assert row["peak_tflops"] == 1307.4


def test_the_peak_is_from_the_counters_though_no_kernel_fills_the_chip(tmp_path, open_capture):
    other = {"type": "Sort", "shapes": "8", "outputs": "8", "us": 100, "blocks": 1}
    path = write_npu_kernels(tmp_path, MATMUL | {"us": 300, "blocks": 8, "mte2": 0.9}, other)
    product, _ = rows_of(path)
    assert (product["peak_tflops"], product["is_guess"]) == (pytest.approx(PEAK), False)
    assert product["verdict"] == "busy_transfer"
    found = efficiency(open_capture(path), Progress())
    assert utilisation_text(found) == (
        f"Utilisation: {FLOPS / 400e-6 / PEAK / 1e12:.1%} of the compute peak over 400 µs. "
        "75% of compute time has a FLOP formula."
    )
    assert "20 cores at 1650 MHz); memory bandwidth (unknown)" in peaks_text(found)


@pytest.mark.parametrize(
    ("mac", "flops", "basis"),
    [(0.35, DENSE // 2, "halved"), (0.7, DENSE, "maybe_causal"), (0.1, DENSE // 2, "upper_bound")],
)
def test_attention_is_halved_only_on_proof(tmp_path, mac, flops, basis):
    path = write_npu_kernels(tmp_path, ATTENTION | {"us": 880, "mac": mac})
    for options in ({}, {"peak_tflops": 5000}):
        (row,) = rows_of(path, **options)
        assert (row["flops_per_call"], row["basis"]) == (flops, basis)
    assert ("below_peak" in found_kinds(path)) == (basis == "halved")


def test_without_counters_attention_is_a_range(tmp_path):
    (row,) = rows_of(write_npu_kernels(tmp_path, ATTENTION | {"us": 880}, counters=False))
    assert (row["least_tflops"] * 2, row["is_guess"]) == (row["tflops"], True)
    assert row["peak_share"] is None


def test_the_finding_names_what_would_gain_most(tmp_path):
    tuned = MATMUL | {"type": "MatMulV3", "us": 80}
    finding = found_kinds(write_npu_kernels(tmp_path, tuned, MATMUL | {"us": 500}))["below_peak"]
    assert finding["at_stake_ns"] == pytest.approx(500_000 - FLOPS / PEAK / 1e3 / 0.6, abs=2)
    assert "MatMulV2 has most to gain" in finding["summary"]
    assert [one["kernel_row"] for one in finding["evidence"]] == [1]
    assert "below_peak" not in found_kinds(write_npu_kernels(tmp_path, tuned))


def test_the_command_takes_a_step_and_peaks_and_so_does_the_report(tmp_path, capsys):
    kernels = MATMUL | {"us": 100}, MATMUL | {"us": 300, "step": 2}
    path, page = str(write_npu_kernels(tmp_path, *kernels)), tmp_path / "report.html"
    main(["efficiency", path, "--step", "2", "--peak-tflops", "FP16=100", "--json"])
    (row,) = json.loads(capsys.readouterr().out)
    assert (row["calls"], row["peak_share"]) == (1, pytest.approx(FLOPS / 300e-6 / 100e12))
    main(["report", path, "-o", str(page), "--peak-tflops", "100"])
    text = page.read_text("utf-8")
    assert 'aria-label="Roofline"' in text
    assert "FP16/BF16 100 TFLOP/s (set by you)" in text
    assert "Near the compute peak" in text


@pytest.mark.parametrize("source", ["db", "text"])
def test_a_real_convolution_has_the_hosts_weight(source):
    rows = rows_of(sample(f"ascend/{source}/level2/rank0_ascend_pt"))
    first = [one for one in rows if one["operator"].startswith("Conv2D")][:2]
    assert [one["flops_per_call"] for one in first] == [2 * 32 * 55 * 55 * 64 * 3 * 121] * 2


@pytest.mark.parametrize("step", [None, "1"])
def test_a_wait_behind_earlier_work_does_not_lower_the_utilisation(tmp_path, open_capture, step):
    run = WorkRun()
    with run.span("ProfilerStep#1", "user_annotation"):
        run.operator("aten::mm", 200, **SQUARE)
        run._free_us += 50_000
        run.operator("aten::mm", 200, **SQUARE)
    found = efficiency(open_capture(run.write(tmp_path)), Progress(), step)
    assert (found.wall_ns, found.earlier_ns) == (404_000 if step else 400_000, 50_000_000)
    assert utilisation_text(found).endswith(
        "Left out: 50 ms that was probably work from before the recording."
    )


def test_kernels_launched_before_the_recording_are_left_out(tmp_path, open_capture):
    run = WorkRun()
    run.add("gemm", 10, 90, "kernel", 0, 7, correlation=999, device=0, stream=7)
    run.operator("aten::mm", 200, **SQUARE)
    found = efficiency(open_capture(run.write(tmp_path)), Progress())
    assert [one.signature.operator for one in found.operators] == ["aten::mm"]
    assert utilisation_text(found) == (
        "Utilisation: 69.5% of the compute peak over 200 µs. 100% of compute time has a FLOP "
        "formula. Left out: 80 µs that was probably work from before the recording."
    )


def test_the_report_of_a_profile_takes_peaks(tmp_path):
    run, out = WorkRun(), tmp_path / "report.html"
    run.operator("aten::mm", 200, **SQUARE)
    with npuscope.open(run.write(tmp_path)) as profile:
        profile.report(out, peak_tflops=2000, peak_gb_per_s=1000)
    text = out.read_text(encoding="utf-8")
    assert "Utilisation: 34.4%" in text
    assert "Of bandwidth" in text
    assert "50.3%" in text

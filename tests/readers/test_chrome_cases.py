"""Small awkward files, each with its right result in tests/cases/traces.json."""

import json
from pathlib import Path

import pytest

from npuscope.model.errors import InputError
from npuscope.readers.chrome import chunks
from tests.support.traces import all_slices, slice_named

CASES = Path(__file__).parents[1] / "cases"
EXPECTED = json.loads((CASES / "traces.json").read_text("utf-8"))


def case(name):
    return CASES / "traces" / name


def test_every_case_has_its_result():
    assert set(EXPECTED) == {path.name for path in (CASES / "traces").iterdir()}


@pytest.mark.parametrize("chunk_bytes", [7, 100, 1 << 20])
@pytest.mark.parametrize("name", EXPECTED)
def test_case(name, chunk_bytes, open_capture, monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK_BYTES", chunk_bytes)
    expected = EXPECTED[name]
    if "refuses" in expected:
        with pytest.raises(InputError) as refusal:
            open_capture(case(name))
        assert refusal.match(f"(?s){name}.*{expected['refuses']}")
        return
    capture = open_capture(case(name))
    summary = capture.summary
    assert expected["summary"] == {
        "slices": summary.slices,
        "flows": sum(summary.flows_by_kind.values()),
        "counter_samples": summary.counter_samples,
        "start_ns": summary.start_ns,
        "end_ns": summary.end_ns,
    }
    assert bool(capture.receipt.warnings) == expected["warns"]
    assert {one.name for one in all_slices(capture)} >= set(expected["names"])


def test_a_reused_flow_id_begins_a_new_flow(open_capture):
    capture = open_capture(case("flow_ids_reused.json"))
    hops = {
        (capture.slice(hop.source_id).name, capture.slice(hop.target_id).name)
        for one in all_slices(capture)
        for hop in capture.flows_of(one.id)
    }
    assert hops == {("send_1", "recv_1"), ("send_2", "recv_2"), ("fwd", "bwd")}


def test_kernels_that_touch_do_not_nest(open_capture):
    assert slice_named(open_capture(case("ts_string_ascend.json")), "MatMulV2").depth == 0


def test_values_that_json_lacks_are_shown(open_capture):
    capture = open_capture(case("nonfinite_args.json"))
    (section,) = capture.sections(slice_named(capture, "tiny_copy").id)
    assert section.fields == (("GB/s", "inf"), ("ratio", "-nan"))


def test_the_view_opens_without_a_stray(open_capture):
    summary = open_capture(case("ts_zero_outlier.json")).summary
    assert (summary.focus_start_ns, summary.focus_end_ns) == (1750000000000010000, summary.end_ns)


def test_an_open_begin_is_marked(open_capture):
    step = slice_named(open_capture(case("unclosed_begin_stray_end.json")), "step")
    assert (step.category, step.end_ns) == ("unfinished", 70_000)

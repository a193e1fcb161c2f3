import pytest

from npuscope.analysis.launch.chain import Part, launch_chain, python_line, python_stack
from npuscope.analysis.launch.links import links_of
from npuscope.store.meaning import most_telling_frame
from tests.support.chains import CHAIN, write_chains
from tests.support.samples import sample
from tests.support.traces import slice_named


@pytest.fixture
def capture(tmp_path, open_capture):
    return open_capture(write_chains(tmp_path / "trace.json"))


def chain_of(capture, name):
    return launch_chain(capture, slice_named(capture, name).id)


@pytest.mark.parametrize("name", CHAIN)
def test_every_slice_on_a_chain_gives_the_whole_of_it(capture, name):
    chain = chain_of(capture, name)
    assert [(hop.part, hop.slice.name) for hop in chain] == list(zip(Part, CHAIN, strict=True))
    assert [hop.delay_ns for hop in chain] == [None, 8000, 4000, 26000, 5000, 10000]


def test_a_kernel_before_its_launch_is_kept_as_skew(capture):
    *host, kernel = chain_of(capture, "second launch")
    assert (kernel.slice.name, kernel.delay_ns) == ("skewed", -3000)
    assert not any((hop.delay_ns or 0) < 0 for hop in host)


@pytest.mark.parametrize("name", ["<b>x</b>", "Enqueue", "Dequeue@aclnnMm"])
def test_without_cann_calls_the_queue_is_found_through_the_operator(tmp_path, open_capture, name):
    capture = open_capture(write_chains(tmp_path / "trace.json", with_cann=False))
    assert [hop.slice.name for hop in chain_of(capture, name)] == [*CHAIN[:4], CHAIN[5]]


def test_an_outer_operator_has_kernels_but_no_chain(capture):
    links = links_of(capture, slice_named(capture, "aten::mm"))
    assert not links.chain
    assert [one.name for one in links.kernels] == ["<b>x</b>", "skewed"]
    assert [link.other.name for link in links.others] == ["MmBackward0"]
    assert launch_chain(capture, -1) == chain_of(capture, "lone") == []


def test_the_python_line_is_not_a_hook_that_passes_the_call_on():
    frames = ["vllm/parameter.py(122): __torch_function__", "vllm/utils.py(99): gemm"]
    assert most_telling_frame(frames) == 1


def test_the_python_line_comes_from_the_calls_or_else_the_call_stack(capture):
    operator = slice_named(capture, "aclnnMm")
    assert python_stack(capture, operator)[0].text == "<built-in method mm>"
    assert python_line(capture, operator).slice_id == slice_named(capture, CHAIN[0]).id
    assert python_line(capture, slice_named(capture, "MmBackward0")).text == "a.py(3): f"
    assert python_line(capture, slice_named(capture, "lone")) is None


@pytest.mark.parametrize(
    ("path", "parts"),
    [
        ("ascend/db/level2/rank0_ascend_pt", list(Part)[1:]),
        ("ascend/text/level2/rank0_ascend_pt", list(Part)[1:]),
        ("kineto/alexnet.json.gz", [Part.OPERATOR, Part.LAUNCH, Part.KERNEL]),
    ],
)
def test_real_kernels_have_whole_chains(open_capture, path, parts):
    capture = open_capture(sample(path))
    for slice_id in capture.kernels.numbers("slice_id")[::9].tolist():
        chain = [hop for hop in launch_chain(capture, slice_id) if hop.part is not Part.PYTHON]
        assert [hop.part for hop in chain] == parts
        assert not any((hop.delay_ns or 0) < 0 for hop in chain[:-1])

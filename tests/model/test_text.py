import pytest
from hypothesis import given
from hypothesis import strategies as st

from npuscope.model.text import shapes_text, short_name

NATIVE = "at::native::"


@pytest.mark.parametrize(
    ("name", "short"),
    [
        (
            f"void {NATIVE}vectorized_elementwise_kernel<4, {NATIVE}CUDAFunctor_add<float>, "
            f"std::array<char*, 3ul> >(int, {NATIVE}CUDAFunctor_add<float>)",
            "vectorized_elementwise_kernel<CUDAFunctor_add>",
        ),
        (
            f"void {NATIVE}elementwise_kernel<128, 4, {NATIVE}gpu_kernel_impl_nocast<{NATIVE}"
            "BinaryFunctor<c10::BFloat16, float, MulFunctor<float> > >(at::TensorIteratorBase&)"
            "::{lambda(int)#1}>(int)",
            "elementwise_kernel<MulFunctor>",
        ),
        ("void (anonymous namespace)::softmax<float, 10, true>(float*, int)", "softmax"),
        ("std::enable_if<(((8)>(0)))&&a::b<c>::d, void>::type vllm::norm<c, 8>(c*)", "norm"),
        ("ncclKernel_AllReduce_RING(ncclWorkElem)", "ncclKernel_AllReduce_RING"),
        ("void cutlass::Kernel2<sgemm_128x32>(sgemm_128x32::Params)", "Kernel2<sgemm_128x32>"),
        ("_ZN7cutlass6KernelINS_4conv6kernel8ImplicitILi128EEEEEvT_", "Kernel<Implicit>"),
        ("_ZN2ck12_GLOBAL__N_18conv_fwdINS_4GridEEEvv", "conv_fwd"),
        ("_Z3add6Params", "add"),
    ],
)
def test_a_cpp_name_is_its_function_and_what_tells_its_work(name, short):
    assert short_name(name) == short


@pytest.mark.parametrize(
    "name",
    [
        "aten::mm",
        "autograd::engine::evaluate_function: AddBackward0",
        "net.py(3): forward",
        "Memcpy HtoD (Pinned -> Device)",
        "enumerate(DataLoader)#_SingleProcessDataLoaderIter.__next__",
        "execute_context_0(0)_generation_8(8)",
        "aclnnMatmul_MatMulCommon_MatMulV2",
        "_Zero",
        "_Z99cut",
    ],
)
def test_other_names_stay(name):
    assert short_name(name) == name


@given(st.sampled_from(["void ", "_Z", "_ZN", "a::b<"]), st.text("ab19NE<>(){}:, "))
def test_a_damaged_name_still_shows_something(start, rest):
    assert 0 < len(short_name(start + rest)) <= len(start + rest) + 2


@pytest.mark.parametrize(
    ("shapes", "text"),
    [
        ("4096,2048;6144,2048", "[4096, 2048] × [6144, 2048]"),
        ('"-1,2;;3;;"', "[-1, 2] × [] × [3]"),
        (";", ""),
        ("N/A", "N/A"),
    ],
)
def test_shapes_read_as_tensors(shapes, text):
    assert shapes_text(shapes) == text

import itertools
from random import Random

import pytest

from npuscope.model.work import Basis, Precision, Signature
from npuscope.readers.meaning.chips import gpu_named
from npuscope.readers.meaning.work import FORMULAS, count_work

HALVES = ";".join(["FLOAT16"] * 3)


def npu(operator, shapes, outputs, formats="", output_formats="", types=HALVES, **more):
    output_types = "FLOAT;FLOAT16" if ";" in outputs else "FLOAT16"
    signature = Signature(
        operator, shapes, types, "", formats, outputs, output_types, output_formats
    )
    return count_work(signature, **more)


def gpu(operator, shapes, arguments="", kind="c10::Half", kernel=""):
    types = ";".join(kind if one else "" for one in shapes.split(";"))
    return count_work(Signature(operator, shapes, types, arguments), kernel)


@pytest.mark.parametrize("shapes", ["32,64;64,48", "64,32;64,48", "32,64;48,64", "64,32;48,64"])
def test_a_product_is_the_same_under_every_transpose(shapes):
    count = npu("MatMulV2", shapes, "32,48")
    assert (count.flops, count.basis) == (2 * 32 * 48 * 64, None)
    assert count.size_bytes == 2 * (32 * 64 + 64 * 48 + 32 * 48)


def test_tiles_are_undone_for_each_tensor():
    weight_only = npu("MatMul", "3,64;3,4,16,16", "3,48", "ND;FRACTAL_NZ")
    assert (weight_only.flops, weight_only.basis) == (2 * 3 * 48 * 64, None)
    both = npu("MatMul", "4,2,16,16;3,4,16,16", "3,2,16,16", "FRACTAL_NZ;FRACTAL_NZ", "FRACTAL_NZ")
    assert (both.flops, both.basis) == (2 * 32 * 48 * 64, Basis.PADDED)


def test_a_grouped_product_is_not_multiplied_by_its_experts():
    count = npu("GroupedMatmul", "100,64;8,64,32", "100,32")
    assert (count.flops, count.size_bytes, count.basis) == (409_600, None, Basis.UPPER_BOUND)


def test_a_convolution_prefers_the_weight_without_padding():
    call = "Conv2D", "32,1,224,224,8;121,4,16,8", "32,8,55,55,8", "NC1HWC0;FRACTAL_Z", "NC1HWC0"
    padded, true = npu(*call), npu(*call, weight=(64, 3, 11, 11))
    assert (true.flops, true.basis) == (2 * 32 * 55 * 55 * 64 * 3 * 121, None)
    assert (padded.flops * 3, padded.basis) == (true.flops * 8, Basis.PADDED)


@pytest.mark.parametrize(
    ("query", "key"),
    [
        ("32,2,64", "48,2,16"),
        ("2,32,64", "2,48,16"),
        ("2,4,32,16", "2,1,48,16"),
        ("2,32,4,16", "2,48,1,16"),
    ],
)
def test_attention_finds_the_keys_in_every_layout(query, key):
    count = npu("FlashAttentionScore", f"{query};{key};{key}", f"2,4,32,8;{query}")
    assert (count.flops, count.basis) == (4 * 2 * 4 * 32 * 48 * 16, None)


def test_a_convolution_counts_each_place_of_its_window():
    rng = Random(1)
    for _ in range(100):
        n, k, s, p, d = (rng.randint(*one) for one in ((9, 20), (1, 3), (1, 3), (0, 2), (1, 3)))
        places = sum(start + d * (k - 1) < n + p for start in range(-p, n + p, s))
        arguments = f";;;[{s}, {s}];[{p}, {p}];[{d}];False;[0, 0];2"
        count = gpu("aten::convolution", f"5,6,{n},{n};4,3,{k},{k};", arguments)
        assert count.flops == 2 * 5 * 4 * places**2 * 3 * k * k
        assert count.size_bytes == 2 * (30 * n * n + 12 * k * k + 20 * places**2)


def test_a_transposed_convolution_counts_its_input():
    count = gpu("aten::convolution", "1,6,8,8;6,3,2,2;", ";;;[2, 2];[0, 0];[1, 1];True;[0, 0];1")
    assert (count.flops, count.size_bytes) == (2 * 64 * 72, 2 * (6 * 64 + 72 + 3 * 256))


def test_only_the_gradients_in_the_mask_count():
    for mask in itertools.product((False, True), repeat=2):
        arguments = f";;;[0];[1];[1];[1];False;[0];1;[{mask[0]}, {mask[1]}, True]"
        count = gpu("aten::convolution_backward", "2,4,8,8;2,3,8,8;4,3,3,3", arguments)
        assert count.flops == (sum(mask) * 2 * 2 * 64 * 108 or None)


@pytest.mark.parametrize(
    ("flag", "share", "basis"),
    [("True", 0.5, None), ("False", 1, None), ("", 1, Basis.MAYBE_CAUSAL)],
)
def test_the_causal_flag_halves_attention(flag, share, basis):
    shapes = "2,4,32,16;2,4,32,16;2,4,32,8"
    count = gpu("aten::scaled_dot_product_attention", shapes, f";;;;0.;{flag}")
    assert (count.flops, count.basis) == (2 * 8 * 32 * 32 * 24 * share, basis)


def test_bytes_follow_the_broadcast_and_the_allow_list():
    assert gpu("aten::mul", "8,1;16;").size_bytes == 2 * (8 + 16 + 128)
    assert npu("Mul", "8,1;16", "8,16").flops is None
    for operator in ("GatherV2", "Slice", "ZerosLike", "FusedInferAttentionScore"):
        assert npu(operator, "1000,8;4", "4,8").size_bytes is None


def test_the_kernels_name_tells_the_mode_of_fp32():
    counts = (gpu("aten::mm", "8,8;8,8", "", "float", name) for name in ("x_tf32", "sgemm", "x"))
    assert [(one.precision, one.basis) for one in counts] == [
        (Precision.TF32, None),
        (Precision.FP32, None),
        (Precision.FP32, Basis.ASSUMED_TYPE),
    ]


def test_odd_shapes_give_a_count_or_nothing():
    rng = Random(2)
    pieces = ["", "0", "-1,4", "N/A", "4", "4,4", "0,0", "4,4,4", "4,4,4,8", "9" * 18 + ",9" * 5]
    values = ["", "[1]", "[0, 0]", "True", "[True, True, False]", "x"]
    for operator in list(FORMULAS) * 40:
        shapes, outputs = (";".join(rng.choices(pieces, k=rng.randrange(5))) for _ in range(2))
        layouts = ";".join(rng.choices(["ND", "FRACTAL_NZ", "NHWC"], k=3))
        arguments = ";".join(rng.choices(values, k=rng.randrange(12)))
        count = count_work(Signature(operator, shapes, HALVES, arguments, layouts, outputs, HALVES))
        assert all(one is None or 0 < one < 1 << 63 for one in (count.flops, count.size_bytes))


@pytest.mark.parametrize("name", ["", "NVIDIA H100 PCIe", "NVIDIA GB200", "A100-40GB MIG 1g.5gb"])
def test_a_similar_gpu_does_not_get_anothers_peak(name):
    assert gpu_named(name) is None

"""The operators whose work can be counted."""

WITH_ARGUMENTS = frozenset(
    {"aten::convolution", "aten::convolution_backward", "aten::scaled_dot_product_attention"}
)
WITH_FLOPS = WITH_ARGUMENTS | {"aten::mm", "aten::addmm", "aten::bmm", "aten::baddbmm"}

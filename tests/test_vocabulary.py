"""Only `readers` may know the vendors' names. Sentences for people may mention them."""

import ast
import re
from pathlib import Path

import pytest

import npuscope

PACKAGE = Path(npuscope.__file__).parent
# The demo writes a vendor's files, and the other two read GE's graphs.
MAY_KNOW = ("readers", "demo", "graph/formats", "graph/execute")
VENDOR_NAME = re.compile(
    r"hcom|hccl|nccl|rccl|aclnn|aclop|aclrt|aclmdl|aten::|c10d::|cann::|autograd::|ProfilerStep"
    r"|cuda[A-Z]|hip[A-Z]|Notify_?Wait|Reduce_Inline|Memcpy|Aiv|AicpuKernel|AI_CPU|AI_CORE|MIX_AI"
    r"|async_npu|async_task|HostToDevice|ac2g|fwdbwd|Collective name|Process Group|Input Dims"
    r"|[SR]DMA|HCCS|DataLoader|__\(\\d",
)


def vendor_names(source):
    tree = ast.parse(source)
    docstrings = {id(node.value) for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    return [
        node.value
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant)
        and isinstance(node.value, str)
        and id(node) not in docstrings
        and VENDOR_NAME.search(node.value)
        and (len(node.value.split()) < 4 or "|" in node.value)
    ]


def test_no_vendors_name_is_matched_outside_the_readers():
    files = {path.relative_to(PACKAGE).as_posix(): path for path in PACKAGE.rglob("*.py")}
    found = {
        name: names
        for name, path in files.items()
        if not name.startswith(MAY_KNOW) and (names := vendor_names(path.read_text("utf-8")))
    }
    assert found == {}


@pytest.mark.parametrize(
    "source",
    [
        'name.startswith("hcom_")',
        'core == "AI_CPU"',
        're.compile("^MEMCPY|^Memcpy [DHP]to[DHP]|^Memset or so")',
    ],
)
def test_a_match_is_noticed(source):
    assert len(vendor_names(source)) == 1

"""How serving engines mark the capture of a graph, and the batch size that it is for."""

import re

BEGINS_CAPTURE = re.compile(r"StreamBeginCapture")
ENDS_CAPTURE = re.compile(r"StreamEndCapture")
KERNEL_ARGUMENT = "kernel"
"""HIP names the kernel in its launch. CUDA does not."""
SIZE_IN_FILE_NAME = re.compile(r"(?<![a-z])bs_?([0-9]{1,9})(?![0-9])")
SIZE_IN_CAPTURE_MARK = re.compile(rb'"capture_([0-9]{1,9})[_"]')

# The groups add up to what a graph is sized by: tokens in vLLM, and requests in SGLang.
_TOKENS = r"[0-9]+\((?:sq)?([0-9]{1,9})[^)]*\)"
_SIZED_MARKS = (
    re.compile(r"(?:capture|execute)_([0-9]{1,9})(?:_|$)"),
    re.compile(rf"execute_context_{_TOKENS}_generation_{_TOKENS}"),
    re.compile(r"execute_context_0_generation_([0-9]{1,9})$"),
    re.compile(r"step\[(?:DECODE|TARGET_VERIFY) bs=([0-9]{1,9})"),
)


def batch_size_in(mark: str) -> int | None:
    """From the name of a slice around a graph's capture or replay."""
    found = next(filter(None, (pattern.match(mark) for pattern in _SIZED_MARKS)), None)
    return sum(map(int, found.groups())) if found else None

"""Where in the model a kernel belongs: the pass of training, and the path of its module.

A path names modules from the outermost, as in `Net_0/Block_3/Linear_7`.
"""

import re
from enum import StrEnum

SEPARATOR = "/"
MAX_MODULE_DEPTH = 32
"""Deeper modules count for the one around them."""
_MAX_SCOPE_DEPTH = 16
_NUMBERED = re.compile(r"(.+?)[_.-]?([0-9]{1,9})", re.DOTALL)


class ModelPhase(StrEnum):
    """In display order."""

    FORWARD = "forward"
    RECOMPUTE = "recompute"
    BACKWARD = "backward"
    OPTIMIZER = "optimizer"
    OTHER = "other"


class ModuleSource(StrEnum):
    """How a kernel's innermost module is known."""

    RECORDED = "recorded"  # by the module's call around its launch
    CAPTURED = "captured"  # the same, from when its graph was captured
    SCOPE = "scope"  # from the name of its node in a compiled graph
    INFERRED = "inferred"  # from the repeating sequence of kernels


INFERRED_LAYER = "Inferred layer"
"""How the class of each inferred layer begins, so that it is labelled wherever it shows."""


def modules_in(path: str) -> list[str]:
    return path.split(SEPARATOR) if path else []


def path_within(outer: str, module: str) -> str:
    module = module.replace(SEPARATOR, "∕")
    return f"{outer}{SEPARATOR}{module}" if outer else module


def class_of(module: str) -> str:
    """`Conv2d` of `Conv2d_3`, and `blocks` of `blocks.0`."""
    found = _NUMBERED.fullmatch(module)
    return found[1] if found else module


def scopes_of(node_name: str) -> list[str]:
    """`blocks.0` and `attn` of the graph node `blocks.0/attn/MatMul`."""
    return list(filter(None, node_name.split(SEPARATOR, _MAX_SCOPE_DEPTH)[:-1]))

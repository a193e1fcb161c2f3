"""How profilers name the modules of a model."""

import re
from collections.abc import Sequence

from npuscope.model.modules import ModelPhase

MODULE_CALL = "nn.Module: "
"""Before the class and the number of its instance."""
MODULE_DOMAIN = "Module"
"""The MSTX domain whose ranges are calls of modules."""


def module_named(slice_name: str) -> str:
    return slice_name.removeprefix(MODULE_CALL) or "Module"


OPAQUE_MODULE = re.compile(
    r"(^|/)(\w*GraphModule\w*|OptimizedModule|<lambda>|\w*ScriptModule|TopLevelTracedModule)_\d+$"
)
"""A path that ends in compiled code, which calls no modules of its own."""

# What a kernel's type or name tells of a stretch of kernels that repeats.
ATTENTION = re.compile(r"(?i)attention|attn|fmha|flash|softmax|sdpa|(^|[^a-z])mla|_fwd_\w*kernel")
PRODUCT = re.compile(
    r"(?i)matmul|gemm|gemv|conv(?!ert)|cijk_|nvjet|cutlass|xmma|wvSplitK|(^|_)(b|add)?mm(_|$)"
)
GRADIENT = re.compile(r"(?i)grad|backward|backprop|bwd")
ONCE_IN_A_PASS = re.compile(
    r"(?i)loss|cross_?entropy|adam|momentum|sgd|multi_tensor_apply|(max|avg|average)_?pool"
)

# The name scopes of GE graphs, as MindSpore and TensorFlow write them.
_PASS_SCOPES = (
    (ModelPhase.RECOMPUTE, re.compile(r"recompute_\w+")),
    (ModelPhase.BACKWARD, re.compile(r"[Gg]radients(_\d+)?|gradient_tape")),
    (ModelPhase.OPTIMIZER, re.compile(r"optimizer(-\w+)?")),
)
SUBTASK = re.compile(r"/DSA[A-Z]+$")
"""After the name of its operator, which is no scope."""
_NO_MODULE_SCOPE = re.compile(r"Default|grad[A-Z]\w*(-expand)?|Grad_\w+|\w+_grad")
_LIST_ITEM = re.compile(r"^(\d+)-(\w+)$")


def scope_place(scopes: Sequence[str]) -> tuple[ModelPhase, list[str]]:
    """The pass and the modules that a node's scopes tell of. `3-Block` becomes `Block_3`."""
    phases = (phase for phase, pattern in _PASS_SCOPES if any(map(pattern.fullmatch, scopes)))
    if (phase := next(phases, ModelPhase.FORWARD)) is ModelPhase.OPTIMIZER:
        return phase, []
    others = (_NO_MODULE_SCOPE, *(pattern for _, pattern in _PASS_SCOPES))
    modules = (one for one in scopes if not any(pattern.fullmatch(one) for pattern in others))
    return phase, [_LIST_ITEM.sub(r"\2_\1", one) for one in modules]

"""What a kernel counts as. The first rule that matches decides; without one, it computes."""

import fnmatch
import re
from collections.abc import Callable

import numpy as np

from npuscope.model.arrays import NONE, Flags, Ints
from npuscope.model.columns import Texts
from npuscope.model.kernels import KernelRole, KernelRule, Trait

Labels = Callable[[str], Texts]
"""Gives a text of every kernel by its key: a column of the kernel table, or `collective`, which is
a GPU kernel's `Collective name`. For the built-in rules, a replayed kernel has no `operator`."""

_P2P, _COLLECTIVE = KernelRole.P2P, KernelRole.COLLECTIVE
_MC2 = (
    "AllGatherMatmul|MatmulReduceScatter|MatmulAllReduce|MoeDistributeDispatch|"
    "MoeDistributeCombine|DispatchFFNCombine"
)
_OPERATIONS = "all_?reduce|all_?gather|reduce_?scatter|all_?to_?all|broadcast|barrier"

# The role, the text to search, and a regular expression.
ROLES = (
    # Ascend
    (_P2P, "name", r"(?i)^hcom_(send|receive|batchSendRecv)"),
    (_COLLECTIVE, "name", r"^hcom_"),
    (KernelRole.CARRIER, "name", r"(Aiv|Aicpu)Kernel(_\d+)*$"),
    (_P2P, "type", r"(?i)^hcom_(send|receive|batchSendRecv)"),
    (_P2P, "name", r"(^|/)(Send|Receive)-op\d"),
    (_COLLECTIVE, "type", r"^hcom_"),
    (KernelRole.FUSED, "type or name", rf"(^|[_/])({_MC2})[A-Za-z0-9]*(_\d+)*$"),
    (KernelRole.FUSED, "type or name", rf"^aclnn({_MC2})[A-Za-z0-9]*_[A-Za-z0-9]+$"),
    # GPUs. A kernel's name misleads: an all-to-all runs as SendRecv, and RCCL says Generic.
    # In a mangled name, a number stands for each `::`.
    (_P2P, "collective", r"(?i)^i?(send|recv)(AnySource)?$"),
    (_COLLECTIVE, "collective", r"."),
    (KernelRole.COPY, "name", r"^(MEMORY_COPY_|__amd_rocclr_(copy|fill)Buffer)"),
    # A collective's operator also launches kernels that pack, copy or multiply its data.
    (KernelRole.COMPUTE, "name", r"at(::|6)native|CatArrayBatchedCopy"),
    (_P2P, "operator", r"^c10d::(send|recv)"),
    (_COLLECTIVE, "name", r"(?i)nccl|rccl|msccl"),
    (_COLLECTIVE, "name", r"multimem_all_reduce|cross_device_reduce|quickreduce(::|\d)"),
    (_COLLECTIVE, "name", r"allreduce_fusion_kernel|(one|two)ShotAllReduceKernel"),
    (_COLLECTIVE, "name", r"(dpsk(::|2)ep|deep_ep)(::|\d)"),
    (KernelRole.COMPUTE, "operator", r"^symm_mem::.*matmul"),
    (_COLLECTIVE, "operator", rf"(?i)^(c10d|symm_mem|_C_custom_ar)::.*({_OPERATIONS})"),
    # Whatever else the profiler has filed under communication.
    (_COLLECTIVE, "kind", r"^communication$"),
)

TRAITS = (
    (Trait.AI_CPU, "core", r"^AI_CPU$"),
    (Trait.CONVERSION, "type or name", r"(^|[_/])(Cast|TransData)(_?\d+)?$"),
    (Trait.CONVERSION, "name", r"nchwToNhwc|nhwcToNchw|copy_device_to_device"),
    (Trait.CONVERSION, "name", r"direct_copy_kernel|float16_copy_kernel"),
    (Trait.RECEIVE, "name", r"^hcom_receive|(^|/)Receive-op\d"),
    (Trait.RECEIVE, "collective", r"(?i)^i?recv"),
    (Trait.RECEIVE, "operator", r"^c10d::recv"),
)

_ORDER = list(KernelRole)


def roles_of(labels: Labels) -> Ints:
    """As places in `KernelRole`. A role that the reader gave, as in an exported range, stands."""
    given = labels("role")
    known = [_ORDER.index(KernelRole(one)) if one in _ORDER else NONE for one in given.values]
    role: Ints = np.array(known, np.int64)[given.codes]
    for one, key, pattern in ROLES:
        role[(role == NONE) & _matches(labels, key, pattern)] = _ORDER.index(one)
    role[role == NONE] = _ORDER.index(KernelRole.COMPUTE)
    return role


def rule_matches(labels: Labels, rule: KernelRule) -> Flags:
    matches = np.ones(len(labels("name")), np.bool_)
    for key, pattern in rule.patterns.items():
        matches &= _matches(labels, key, "^" + fnmatch.translate(pattern))
    return matches


def traits_of(labels: Labels) -> Ints:
    traits = np.zeros(len(labels("name")), np.int64)
    for trait, key, pattern in TRAITS:
        traits[_matches(labels, key, pattern)] |= trait
    return traits


def _matches(labels: Labels, key: str, pattern: str) -> Flags:
    if key == "type or name":  # Level0 records no type
        by_name = _matches(labels, "name", pattern) & ~labels("type").where(bool)
        return _matches(labels, "type", pattern) | by_name
    return labels(key).where(re.compile(pattern).search)

"""Which of Ascend's task types are kernels, and the core that each runs on."""

KERNEL_CORES = {
    "AI_CORE": "AI_CORE",
    "AI_VECTOR_CORE": "AI_VECTOR_CORE",
    "MIX_AIC": "MIX_AIC",
    "MIX_AIV": "MIX_AIV",
    "AI_CPU": "AI_CPU",
    "DSA_SQE": "DSA_SQE",
    # As current msprof spells them.
    "KERNEL_AICORE": "AI_CORE",
    "KERNEL_AIVEC": "AI_VECTOR_CORE",
    "KERNEL_MIX_AIC": "MIX_AIC",
    "KERNEL_MIX_AIV": "MIX_AIV",
    "KERNEL_AICPU": "AI_CPU",
    "KERNEL_SIMT": "SIMT",
}
UNTYPED = "Other"
"""The type of every task in some traces of Level0."""
MODEL_TASK = "MODEL_EXECUTE"
"""Begins a run of a model: the replay of an ACL graph, or a static GE model."""
NO_ID = 4294967295


def core_of(task_type: str) -> str:
    return KERNEL_CORES.get(task_type, task_type)

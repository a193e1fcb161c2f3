"""What a kernel of an execute graph is for, going by its type. The types are an open set."""

import re
from enum import StrEnum
from functools import lru_cache

from npuscope.model.translation import translatable


class ExeRole(StrEnum):
    PLUMBING = translatable("plumbing")
    SHAPE = translatable("shape")
    TILING = translatable("tiling")
    MEMORY = translatable("memory")
    COPY = translatable("copy")
    LAUNCH = translatable("launch")
    SYNC = translatable("sync")
    OTHER = translatable("other")


# The first match wins: CopyFlowLaunch copies, and launches nothing.
_PATTERNS = {
    ExeRole.PLUMBING: r"Const|(Const|Output|Inner)?Data|(Inner)?NetOutput|NoOp|Split\w+Tensor",
    ExeRole.COPY: r"Copy([HD]2[HD]|FlowLaunch)|MakeSureTensorAt\w+|EnsureTensorAtOutMemory",
    ExeRole.MEMORY: r"(CalcTensorSize|Alloc|Free)\w*|(Select|Create)\w*Allocators?",
    ExeRole.SHAPE: r"\w*InferShape\w*",
    ExeRole.TILING: r"\w*Tiling\w*",
    ExeRole.LAUNCH: r"(Atomic|Aicpu)?Launch\w+|Execute(OpFunc|OpLaunch|CustomOp)"
    r"|DavinciModelExecute",
    ExeRole.SYNC: r"SyncStream|(Send|Wait)Events|SwitchNotify|WaitAnyone|Branch(Pivot|Done)",
}
_LONGEST_TYPE = 200


@lru_cache(maxsize=4096)
def role_of(type: str) -> ExeRole:
    for role, pattern in _PATTERNS.items():
        if re.fullmatch(pattern, type[:_LONGEST_TYPE]):
            return role
    return ExeRole.OTHER

"""What a slice is for, by its name and its kind of track. The first rule that matches decides."""

import re
from collections.abc import Sequence

import numpy as np

from npuscope.model.arrays import Array, Ints
from npuscope.model.timeline import Activity, Role
from npuscope.readers.meaning.modules import MODULE_CALL

# The kind of track, a regular expression to search the name for, and what that means.
ACTIVITIES = (
    (Role.OPERATOR, r"^ProfilerStep#|^execute_.*context_\d|^step\[", Activity.STEP),
    (Role.OPERATOR, r"^(En|De)queue\b", Activity.QUEUE),
    (Role.OPERATOR, r"^(aten|c10d)::", Activity.FRAMEWORK),
    (Role.OPERATOR, r"^autograd::engine::evaluate_function: ", Activity.AUTOGRAD),
    (Role.OPERATOR, r"^torch::autograd::|^\w+Backward\d*$", Activity.BACKWARD),
    (Role.OPERATOR, r"^Python GC", Activity.GC),
    (Role.OPERATOR, r"\(dynamo_timed\)|^Lazy Function Loading", Activity.COMPILATION),
    (Role.OPERATOR, r"^Runtime Triggered Module", Activity.COMPILATION),
    (Role.OPERATOR, r"^enumerate\(Data(Loader|Pipe)\)", Activity.DATA_LOADING),
    (Role.PYTHON, r"utils/data/dataloader\.py\(\d+\): __(next|iter)__", Activity.DATA_LOADING),
    (Role.OPERATOR, r"^Optimizer\.", Activity.OPTIMIZER),
    (Role.PYTHON, f"^{re.escape(MODULE_CALL)}", Activity.MODULE),
    (Role.GC, r"", Activity.GC),
    (Role.RUNTIME, r"aclmdlRIExecute|(cuda|cu|hip)GraphLaunch", Activity.REPLAY),
    (Role.RUNTIME, r"aclopCompileAndExecute", Activity.JIT_LAUNCH),
    (Role.RUNTIME, r"opCompile|BinaryLoad|ModuleLoad|LibraryLoad", Activity.COMPILATION),
    (Role.RUNTIME, r"nvrtc", Activity.COMPILATION),
    (Role.RUNTIME, r"Memcpy|MemCopy", Activity.COPY),
    (Role.RUNTIME, r"Synchronize", Activity.SYNCHRONISATION),
    (Role.RUNTIME, r"Launch(Cooperative)?Kernel|ModuleLaunch|EnqueueKernelLaunch", Activity.LAUNCH),
    (Role.STREAM, r"^MEMCPY|^Memcpy [DHP]to[DHP]|^Memset", Activity.COPY),
    (Role.STREAM, r"^MODEL_EXECUTE$", Activity.REPLAY),
    (Role.STREAM, r"^NOTIFY_WAIT(_SQE)?$", Activity.SYNCHRONISATION),
    (Role.STREAM, r"^(EVENT_WAIT|STREAM_WAIT_EVENT|MEM_WAIT_VALUE)|^Notify[ _]Wait", Activity.WAIT),
    (Role.STREAM, r"^(Stream|Context|Event) Sync$|^Stream Wait Event$", Activity.WAIT),
    (Role.PLANE, r"^Notify[ _]Wait", Activity.WAIT),
)
ROLES_WITH_ACTIVITIES = tuple(dict.fromkeys(role for role, _, _ in ACTIVITIES))

_SOURCE_LINE = re.compile(r"\(\d+\): ")  # as in `train.py(12): step`, unlike a built-in
# A tensor subclass's hook, as on vLLM's weights, only passes the call on.
_FRAMEWORK_FILE = re.compile(
    r"(^|/)(torch|torch_npu|multiprocessing)/|^<|: __torch_(function|dispatch)__$"
)


def activities_of(role: Role, names: Sequence[str]) -> list[Activity]:
    rules = [(re.compile(pattern).search, one) for on, pattern, one in ACTIVITIES if on is role]
    any_rule = re.compile("|".join(pattern for on, pattern, _ in ACTIVITIES if on is role)).search
    return [
        next(one for search, one in rules if search(name))
        if rules and any_rule(name)
        else Activity.OTHER
        for name in names
    ]


def activities_of_ids(role: Role, name_ids: Array, strings: Sequence[str]) -> Ints:
    used, codes = np.unique(name_ids, return_inverse=True)
    return np.array(activities_of(role, [strings[one] for one in used.tolist()]), np.int64)[codes]


def has_backward_function(strings: Sequence[str]) -> bool:
    likely = [text for text in strings if "Backward" in text]
    return Activity.BACKWARD in activities_of(Role.OPERATOR, likely)


def most_telling_frame(frames: Sequence[str]) -> int:
    """The first that names a file and a line; outside the framework, if there is one."""
    lines = [at for at, text in enumerate(frames) if _SOURCE_LINE.search(text)]
    own = [at for at in lines if not _FRAMEWORK_FILE.search(frames[at])]
    return next(iter(own or lines), 0)

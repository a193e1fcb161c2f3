"""Generated captures: healthy, or with one fault planted."""

import json

from tests.support.traces import EPOCH_NS, complete, flow, named, write_trace

KERNELS, KERNEL_US, FAULT_US, FAULTS = 40, 1000, 2000, 5


def _schedule(fault):
    """(kernel number, launch µs, start µs, duration µs, whether the fault lies here)."""
    now_us = launch_us = 1000
    for number in range(KERNELS):
        planted = fault is not None and number % 8 == 4
        launch_us += 20
        if planted and fault in ("late", "sync"):
            now_us += FAULT_US
            launch_us = now_us - 10
        start_us = now_us = max(now_us, launch_us + 10)
        now_us += KERNEL_US
        yield number, launch_us, start_us, KERNEL_US, planted


def _at(name, start_us, duration_us, pid, tid, **fields):
    return complete(name, EPOCH_NS + start_us * 1000, duration_us * 1000, pid, tid, **fields)


def write_npu(path, fault=None, name="<b>Index</b>"):
    """A fault that ends in "hidden" runs beside other kernels, and so costs nothing."""
    events = [
        *named(1, "Python"),
        *named(2, "Ascend Hardware", {5: "Stream 5", 6: "Stream 6"}),
        *named(3, "CANN"),
        *named(4, "AI Core Freq"),
        *named(5, "Communication", {0: "Group 0 Communication"}),
    ]

    def clock(time_us, mhz):
        time = _at("", time_us, 0, 4, 0)["ts"]
        events.append({"ph": "C", "name": "AI Core Freq", "pid": 4, "tid": 0, "ts": time,
                       "args": {"MHz": mhz}})  # fmt: skip

    def kernel(name, core, number, start_us, stream=5):
        args = {"Task Id": number, "Task Type": core, "Physic Stream Id": stream}
        return _at(name, start_us, KERNEL_US, 2, stream, args=args)

    clock(0, 800)  # idle, so no drop
    clock(500, 1800)
    for number, launch_us, start_us, duration_us, planted in _schedule(fault):
        one = kernel("MatMul", "AI_CORE", number, start_us)
        if planted:
            kind, _, hidden = fault.partition(" ")
            stream = 6 if hidden else 5
            odd = {
                "ai_cpu": kernel(name, "AI_CPU", number, start_us, stream),
                "cast": kernel("aclnnCast_CastAiCore_Cast", "AI_CORE", number, start_us, stream),
                "broadcast": kernel("BroadcastTo", "AI_CORE", number, start_us, stream),
                "collective": _at(f"hcom_allReduce__1_{number}_1", start_us, duration_us, 5, 0),
            }.get(kind)
            if hidden:
                events.append(odd)
            else:
                one = odd or one
            if kind == "clock":
                clock(start_us, 900)
                clock(start_us + duration_us, 1800)
            if kind == "sync":
                begun_us = start_us - FAULT_US - 500
                events.append(_at("AscendCL@aclrtSynchronizeStream", begun_us, 2400, 3, 1))
        operator = _at("aten::mm", launch_us - 2, 8, 1, 1, cat="cpu_op")
        launch = _at("Node@launch", launch_us, 5, 3, 1)
        events += [operator, launch, one]
        events += flow("async_npu", number, operator, one)
        events += flow("HostToDevice", 1000 + number, launch, one)
    return write_trace(path, events)


def write_gpu(path, fault=None):
    events = []
    names = {"collective": "ncclKernel_AllReduce", "cast": "cudnn::nchwToNhwcKernel<float>"}
    for number, launch_us, start_us, duration_us, planted in _schedule(fault):
        name = names.get(fault, "gemm") if planted else "gemm"
        args = {"correlation": number + 1, "device": 0, "stream": 7}
        events += [
            _at("aten::mm", launch_us - 2, 8, 100, 1, cat="cpu_op"),
            _at("cudaLaunchKernel", launch_us, 5, 100, 1, cat="cuda_runtime", args=args),
            _at(name, start_us, duration_us, 0, 7, cat="kernel", args=args),
        ]
        if planted and fault == "sync":
            begun_us = start_us - FAULT_US - 500
            events.append(_at("cudaStreamSynchronize", begun_us, 2400, 100, 1, cat="cuda_runtime"))
    path.write_text(json.dumps({"schemaVersion": 1, "traceEvents": events}))
    return path

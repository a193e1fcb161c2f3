"""A small Ascend trace with every hop of a launch chain."""

from tests.support.traces import EPOCH_NS, complete, flow, named, write_trace

CHAIN = ["train.py(7): step", "aclnnMm", "Enqueue", "Dequeue@aclnnMm", "Node@launch", "<b>x</b>"]


def write_chains(path, with_cann=True):
    """`aclnnMm` launches `<b>x</b>`, then `skewed`, which seems to start before its launch."""

    def at(name, start_us, duration_us, pid=1, tid=1, cat="cpu_op", **args):
        start_ns = EPOCH_NS + start_us * 1000
        return complete(name, start_ns, duration_us * 1000, pid, tid, cat=cat, args=args)

    calls = [
        at("main.py(1): main", 0, 100, cat="python_function"),
        at(CHAIN[0], 2, 50, cat="python_function"),
        at("<built-in method mm>", 4, 40, cat="python_function"),
    ]
    forward, operator = at("aten::mm", 5, 30), at("aclnnMm", 10, 20)
    enqueue = at("Enqueue", 14, 4, cat="enqueue")
    dequeue = at("Dequeue@aclnnMm", 40, 40, tid=2, cat="dequeue")
    launches = [at("Node@launch", 45, 5, 3, 2, ""), at("second launch", 70, 5, 3, 2, "")]
    kernels = [at(CHAIN[-1], 55, 10, 2, 5, ""), at("skewed", 67, 10, 2, 5, "")]
    backward = at("MmBackward0", 120, 30, tid=3, **{"Call stack": "a.py(3): f;\r\nb.py(4): g"})
    late, lone = at("late", 160, 10, 2, 5, ""), at("lone", 180, 10)
    events = [
        *named(1, "Python"),
        *named(2, "Ascend Hardware", {5: "Stream 5"}),
        *(*calls, forward, operator, enqueue, dequeue, *kernels, backward, late, lone),
        *flow("async_task_queue", 1, enqueue, dequeue),
        *flow("fwdbwd", 2, forward, backward),
        *flow("async_npu", 3, operator, kernels[0]),
        *flow("async_npu", 4, operator, kernels[1]),
        *flow("async_npu", 5, backward, late),
        *flow("custom", 6, late, lone),
    ]
    if with_cann:
        events += [*named(3, "CANN"), *launches]
        events += flow("HostToDevice", 7, launches[0], kernels[0])
        events += flow("HostToDevice", 8, launches[1], kernels[1])
    return write_trace(path, events)

"""GPU traces with memory events."""

from tests.support.traces import complete, write_trace

RESIDENT = 5000


def write_memory(path, blocks, kernel="mm", calls=()):
    """A block is (operator, bytes, start ns, end ns or None, device); a call (name, from, to)."""
    events = [complete(kernel, 0, 10, 0, 7, cat="kernel", args={"device": 0, "stream": 7})]
    events += (complete(name, a, b - a, cat="python_function") for name, a, b in calls)
    changes, totals = [], {}
    for address, (name, size, start, end, device) in enumerate(blocks, 1):
        events.append(complete(name, start - 2, 4, cat="cpu_op"))
        changes += [(start, size, address, device)] + [(end, -size, address, device)] * bool(end)
    for time, size, address, device in sorted(changes):
        totals[device] = totals.get(device, RESIDENT) + size
        args = {"Device Type": 1, "Device Id": device, "Addr": address, "Bytes": size}
        args |= {"Total Allocated": totals[device], "Total Reserved": 1 << 20}
        place = {"pid": 1, "tid": 1, "ts": time / 1000, "s": "t", "cat": "cpu_instant_event"}
        events.append({"ph": "i", "name": "[memory]", **place, "args": args})
    return write_trace(path, {"schemaVersion": 1, "traceEvents": events})

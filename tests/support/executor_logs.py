"""GE's executor log, from (node, kernel type, start, end) in ns after an epoch."""

from tests.support.traces import EPOCH_NS


def log_block(*events, thread=7, epoch_ns=EPOCH_NS):
    records = sorted(
        (epoch_ns + time_ns, f"{thread} [{node}] [{kernel_type}] {mark}")
        for node, kernel_type, *times in events
        for time_ns, mark in zip(times, ("Start", "End"), strict=False)
    )
    return (
        f"ExecutorProfiler version: 2.0-SingleThread, dump start, records num: {len(records)}\n"
        + "".join(f"{time_ns} {rest}\n" for time_ns, rest in records)
        + "Profiling dump end\n"
    )


def write_log(folder, text, pid=1):
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"ge_profiling_{pid}.txt"
    path.write_bytes(text.encode(errors="surrogateescape"))
    return path

"""Writes `communication.json`, by the vendor's definitions, from the tasks of each collective."""

import json
from collections.abc import Iterable, Sequence
from itertools import chain, takewhile
from pathlib import Path

from npuscope.demo.device import Execution, PlaneTask

_GROUP = "7305918264410392503"  # its last three digits are in the names of its collectives
_MILLION = 10**6


def write_communication(path: Path, executions: Sequence[Execution]) -> None:
    steps: dict[str, dict[str, dict[str, object]]] = {}
    for one in executions:
        if one.planes:
            kinds = steps.setdefault(f"step{one.step}", {"p2p": {}, "collective": {}})
            kinds["collective"][f"{one.name}@{_GROUP}"] = _entry(one)
    path.write_text(json.dumps(steps), "utf-8")


def _entry(collective: Execution) -> dict[str, object]:
    main = collective.planes[0]
    elapse_ns = collective.end_ns - collective.start_ns
    transit_ns, wait_ns = _transit_ns(main), _wait_ns(main)
    times_ns = {
        "Elapse": elapse_ns,
        "Transit": transit_ns,
        "Wait": wait_ns,
        "Synchronization": _wait_ns(takewhile(lambda task: not task.size_bytes, main)),
        "Idle": elapse_ns - transit_ns - wait_ns,
    }
    tasks = list(chain.from_iterable(collective.planes))
    size_bytes = sum(task.size_bytes for task in tasks)
    link = {
        "Transit Size(MB)": size_bytes / _MILLION,
        "Transit Time(ms)": _transit_ns(tasks) / _MILLION,
        "Bandwidth(GB/s)": round(size_bytes / _transit_ns(tasks), 4),
    }
    return {
        "Communication Time Info": {"Start Timestamp(us)": collective.start_ns / 1000}
        | {f"{name} Time(ms)": time_ns / _MILLION for name, time_ns in times_ns.items()},
        "Communication Bandwidth Info": {"HCCS": link, "SDMA": link},
    }


def _transit_ns(tasks: Iterable[PlaneTask]) -> int:
    return sum(task.duration_ns for task in tasks if task.size_bytes)


def _wait_ns(tasks: Iterable[PlaneTask]) -> int:
    return sum(task.duration_ns for task in tasks if task.name == "Notify_Wait")

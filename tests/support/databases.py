"""Builds small profile databases, with the vendor's column types.

    profile = Profile()
    profile.operator("aten::mm", 0, 50, connections=[1])
    profile.call("launch", 10, 20, connection=1)
    profile.kernel("MatMul_1", 30, 90, connection=1, opType="MatMul")
    profile.write(tmp_path / "msprof_1.db")

A table has the columns that its rows use. Times are ns after EPOCH_NS.
"""

from collections import defaultdict
from contextlib import closing
from itertools import count

import apsw

EPOCH_NS = 1_736_414_119_000_000_001
NOT_SET = 4294967295
PID = 4000
OP, QUEUE, PYTHON_CALL = 50001, 50002, 50003
RUNTIME, NODE, ACL = 5000, 10000, 20000

_KEYS = {
    "STRING_IDS": "id",
    "COMPUTE_TASK_INFO": "globalTaskId",
    "COMMUNICATION_OP": "opId",
    "CANN_API": "connectionId",
}
_TYPES = {
    ("PYTORCH_API", "startNs"): "TEXT",
    ("PYTORCH_API", "endNs"): "TEXT",
    ("STRING_IDS", "value"): "TEXT",
    ("META_DATA", "value"): "TEXT",
    ("HOST_INFO", "hostUid"): "TEXT",
    ("TASK_PMU_INFO", "value"): "NUMERIC",
}


def global_tid(tid):
    return PID << 32 | tid


def span(start_ns, end_ns):
    return {"startNs": EPOCH_NS + start_ns, "endNs": EPOCH_NS + end_ns}


class Profile:
    def __init__(self):
        self.tables = defaultdict(list)
        self._strings = {}
        self._ids = count(1_000_000)

    def add(self, table, **row):
        """A row, exactly as given."""
        self.tables[table].append(row)

    def event(self, table, **row):
        """A row whose texts become string ids."""
        self.add(table, **{k: self.string(v) if isinstance(v, str) else v for k, v in row.items()})

    def string(self, text):
        if text not in self._strings:
            self._strings[text] = len(self._strings)
            self.add("STRING_IDS", id=self._strings[text], value=text)
        return self._strings[text]

    def step(self, number, start_ns, end_ns):
        self.add("STEP_TIME", id=number, **span(start_ns, end_ns))

    def operator(self, name, start_ns, end_ns, tid=1, connections=(), stack=(), **columns):
        """A PyTorch row; `stack` lists the innermost frame first."""
        key = next(self._ids)
        for connection in connections:
            self.add("CONNECTION_IDS", id=key, connectionId=connection)
        for depth, frame in enumerate(stack):
            self.event("PYTORCH_CALLCHAINS", id=key, stack=frame, stackDepth=depth)
        row = {
            "globalTid": global_tid(tid),
            "connectionId": key if connections else None,
            "callchainId": key if stack else None,
            "type": OP,
        }
        self.event("PYTORCH_API", name=name, **span(start_ns, end_ns) | row | columns)

    def call(self, name, start_ns, end_ns, tid=1, connection=None, level=NODE):
        self.event(
            "CANN_API",
            **span(start_ns, end_ns),
            type=level,
            globalTid=global_tid(tid),
            connectionId=next(self._ids) if connection is None else connection,
            name=name,
        )

    def task(self, kind, start_ns, end_ns, device=0, stream=2, connection=-1, task_id=None):
        """Returns its globalTaskId."""
        task_id = next(self._ids) if task_id is None else task_id
        self.event(
            "TASK",
            **span(start_ns, end_ns),
            deviceId=device,
            connectionId=connection,
            globalTaskId=task_id,
            globalPid=PID,
            taskType=kind,
            contextId=NOT_SET,
            streamId=stream,
            taskId=len(self.tables["TASK"]),
            modelId=NOT_SET,
        )
        return task_id

    def kernel(self, name, start_ns, end_ns, device=0, stream=2, connection=-1, **info):
        """`info` holds columns of COMPUTE_TASK_INFO. Returns the globalTaskId."""
        task_id = self.task("KERNEL_AICORE", start_ns, end_ns, device, stream, connection)
        row = {"taskType": "AI_CORE", "opType": "N/A", "blockDim": 1} | info
        self.event("COMPUTE_TASK_INFO", name=name, globalTaskId=task_id, **row)
        return task_id

    def pmu(self, task_id, **metrics):
        for name, value in metrics.items():
            self.add("TASK_PMU_INFO", globalTaskId=task_id, name=self.string(name), value=value)

    def collective(self, name, start_ns, end_ns, group="world", connection=-1, **columns):
        row = {"opId": next(self._ids), "groupName": group, "connectionId": connection} | columns
        self.event("COMMUNICATION_OP", opName=name, **span(start_ns, end_ns), **row)

    def write(self, path, without=()):
        """`without` names tables, or columns as "TABLE.column"."""
        with closing(apsw.Connection(str(path))) as db:
            db.pragma("synchronous", "off")
            with db:
                for table, rows in self.tables.items():
                    names = dict.fromkeys(name for row in rows for name in row)
                    names = [name for name in names if f"{table}.{name}" not in without]
                    if table in without or not names:
                        continue
                    columns = ", ".join(_declared(table, name) for name in names)
                    db.execute(f"CREATE TABLE {table} ({columns})")
                    db.executemany(
                        f"INSERT INTO {table} VALUES ({', '.join('?' * len(names))})",
                        ([row.get(name) for name in names] for row in rows),
                    )
        return path


def _declared(table, name):
    key = " PRIMARY KEY" if _KEYS.get(table) == name else ""
    return f'"{name}" {_TYPES.get((table, name), "INTEGER")}{key}'

"""Device tasks, collectives and the kernel table."""

from dataclasses import dataclass, replace

import numpy as np

from npuscope.model.arrays import NONE, Ints
from npuscope.model.columns import ColumnData, Texts
from npuscope.model.kernels import COMMUNICATION, COMMUNICATION_CORE, COMPUTE
from npuscope.model.timeline import Role
from npuscope.readers import lanes
from npuscope.readers.ascend_db import collectives, keys, side_tables
from npuscope.readers.ascend_db.keys import optional, or_none
from npuscope.readers.ascend_db.scan import Columns, KeyedTable, Scan, chosen, gathered, sorted_by
from npuscope.readers.collector import LaneInfo, Points
from npuscope.readers.meaning.tasks import MODEL_TASK, core_of

TABLES = (
    "TASK",
    "COMPUTE_TASK_INFO",
    "COMMUNICATION_TASK_INFO",
    "COMMUNICATION_SCHEDULE_TASK_INFO",
    "MEMCPY_INFO",
    "COMMUNICATION_OP",
    "CCU",
    "DPU_TASK",
)
MARKER_FLOW = "MsTx"

_KERNEL_TEXTS = {
    "name": "name",
    "type": "opType",
    "core": "taskType",
    "input_shapes": "inputShapes",
    "input_types": "inputDataTypes",
    "input_formats": "inputFormats",
    "output_shapes": "outputShapes",
    "output_types": "outputDataTypes",
    "output_formats": "outputFormats",
    "attributes": "attrInfo",
    "op_state": "opState",
    "hf32_eligible": "hf32Eligible",
}
_KERNEL_IDS = {
    "device": "deviceId",
    "stream": "streamId",
    "task_id": "taskId",
    "model_id": "modelId",
    "context_id": "contextId",
}
_TASK_COLUMNS = ("connectionId", "globalTaskId", "taskType", *_KERNEL_IDS.values())
_OP_COLUMNS = ("opName", "opType", "groupName", "connectionId", "deviceId", *collectives.OP_COLUMNS)
_OP_TASK_COLUMNS = ("connectionId", "deviceId", "modelId")
_EVENT_COLUMNS = ("startNs", "endNs", "ref")


@dataclass(frozen=True, slots=True)
class DeviceTasks:
    """The kernels and collectives, at which flows end."""

    ref: Ints
    connection: Ints
    model_tasks: Columns  # `ref` and `connectionId` of the tasks that begin a model's run
    devices: list[int]
    compute_kernels: int
    has_op_types: bool


def read(scan: Scan, markers: KeyedTable) -> DeviceTasks:
    ops = gathered(scan.events("COMMUNICATION_OP", _OP_COLUMNS), (*_EVENT_COLUMNS, *_OP_COLUMNS))
    tasks = _Tasks(scan, markers, np.sort(ops["connectionId"]))
    for batch in scan.events("TASK", _TASK_COLUMNS):
        tasks.add(batch)
    if lost := tasks.kernels_without_a_task():
        scan.collector.receipt.warn("Kernels with no row in TASK have no time to show", lost)
    task_ids = gathered(tasks.ids, ("ref", "globalTaskId"))
    tasks.warn_of_details_without_a_task(np.sort(task_ids["globalTaskId"]))
    kernels = gathered(tasks.kernels, ("ref", "connectionId"))
    side_tables.keep_tasks(scan, task_ids, kernels["ref"])
    _add_collectives(scan, ops, tasks)
    _read_units(scan, "CCU", "CCU", "name", tasks.devices)
    _read_units(scan, "DPU_TASK", "DPU", "opName", tasks.devices)
    return DeviceTasks(
        np.concatenate([kernels["ref"], ops["ref"]]),
        or_none(np.concatenate([kernels["connectionId"], ops["connectionId"]])),
        gathered(tasks.model_tasks, ("ref", "connectionId")),
        sorted(tasks.devices.union(or_none(ops["deviceId"]).tolist()) - {NONE}),
        len(kernels["ref"]),
        tasks.has_op_types,
    )


class _Tasks:
    """Turns batches of TASK into slices and kernels."""

    def __init__(self, scan: Scan, markers: KeyedTable, op_connections: Ints) -> None:
        self._scan = scan
        self._markers = markers
        self._op_connections = KeyedTable(op_connections, {})
        # Beside blockNum, blockDim is something else.
        self._blocks = {
            key: next((one for one in names if scan.db.has("COMPUTE_TASK_INFO", one)), names[0])
            for key, names in (
                ("block_count", ("blockNum", "block_dim", "blockDim")),
                ("mix_block_count", ("mixBlockNum", "mixBlockDim")),
            )
        }
        self._texts = {
            key: column
            for key, column in _KERNEL_TEXTS.items()
            if key in ("name", "type", "core") or scan.db.has("COMPUTE_TASK_INFO", column)
        }
        self._compute = scan.keyed(
            "COMPUTE_TASK_INFO", "globalTaskId", (*self._texts.values(), *self._blocks.values())
        )
        self._schedule = scan.keyed("COMMUNICATION_SCHEDULE_TASK_INFO", "globalTaskId", ("name",))
        self._planes = scan.keyed(
            "COMMUNICATION_TASK_INFO",
            "globalTaskId",
            ("taskType", "planeId", "groupName", *collectives.TASK_COLUMNS),
        )
        self._used = np.zeros(len(self._compute.key), np.bool_)
        self.kernels: list[Columns] = []
        self.ids: list[Columns] = []
        self.model_tasks: list[Columns] = []
        self.of_ops: list[Columns] = []
        self.devices: set[int] = set()
        self.has_op_types = False

    def add(self, batch: Columns) -> None:
        scan, task_id = self._scan, batch["globalTaskId"]
        for column in ("connectionId", *_KERNEL_IDS.values()):
            batch[column] = or_none(batch[column])
        info = self._compute.find(task_id)
        marker = np.where(info == NONE, self._markers.find(batch["connectionId"]), NONE)
        name = scan.first_text(
            self._compute.take("name", info),
            self._schedule.take("name", self._schedule.find(task_id)),
            self._markers.take("message", marker),
            batch["taskType"],
        )
        category = scan.first_text(self._compute.take("taskType", info), batch["taskType"])
        lane = scan.lanes(
            self._lane_for,
            batch["deviceId"],
            batch["streamId"],
            (marker != NONE).astype(np.int64),
            self._markers.take("domainId", marker),
        )
        scan.add_slices(batch, lane, scan.names(name), scan.names(category, blank=""))
        scan.collector.add_flows(
            MARKER_FLOW,
            Points(self._markers.take("ref", marker[marker != NONE])),
            Points(batch["ref"][marker != NONE]),
        )
        self._add_planes(batch)
        self._add_kernels(chosen(batch | {"info": info, "name": name}, info != NONE))
        self.ids.append({"ref": batch["ref"], "globalTaskId": task_id})
        of_op = self._op_connections.find(batch["connectionId"]) != NONE
        self.of_ops.append({key: batch[key][of_op] for key in _OP_TASK_COLUMNS})
        begins = scan.where_text(batch["taskType"], MODEL_TASK.__eq__)
        self.model_tasks.append({key: batch[key][begins] for key in ("ref", "connectionId")})
        self.devices.update(keys.factorize(batch["deviceId"])[0].tolist())

    def kernels_without_a_task(self) -> int:
        # A replayed graph can repeat an id here too; its first row stands for the others.
        return int((~self._used[np.searchsorted(self._compute.key, self._compute.key)]).sum())

    def warn_of_details_without_a_task(self, sorted_task_ids: Ints) -> None:
        tasks = KeyedTable(sorted_task_ids, {})
        for table, rows in (
            ("COMMUNICATION_TASK_INFO", self._planes),
            ("COMMUNICATION_SCHEDULE_TASK_INFO", self._schedule),
            ("MEMCPY_INFO", self._scan.keyed("MEMCPY_INFO", "globalTaskId", ())),
        ):
            if lost := int((tasks.find(rows.key) == NONE).sum()):
                self._scan.collector.receipt.warn(
                    "Details of tasks with no row in TASK are not shown", lost, table
                )

    def _lane_for(self, device: int, stream: int, is_marker: int, domain: int) -> LaneInfo:
        lane = lanes.stream_lane(optional(device), optional(stream))
        if not is_marker:
            return lane
        name = f"{lane.name} MSTX {self._scan.text(domain)}".strip()
        return replace(lane, name=name, role=Role.MARKER)

    def _add_planes(self, batch: Columns) -> None:
        scan = self._scan
        info = self._planes.find(batch["globalTaskId"])
        plane = or_none(self._planes.take("planeId", info))
        tasks = chosen(batch | {"info": info, "plane": plane}, plane != NONE)
        lane = scan.lanes(
            lambda device, group, number: lanes.communication_lane(
                optional(device), scan.text(group), number, mirror=True
            ),
            tasks["deviceId"],
            self._planes.take("groupName", tasks["info"]),
            tasks["plane"],
        )
        name = scan.first_text(self._planes.take("taskType", tasks["info"]), tasks["taskType"])
        tasks["ref"] |= keys.MIRROR
        collectives.add_plane_arguments(scan, tasks["ref"], self._planes, tasks["info"])
        scan.add_slices(tasks, lane, scan.names(name), scan.names(tasks["taskType"], blank=""))

    def _add_kernels(self, tasks: Columns) -> None:
        info = tasks["info"]
        self._used[info] = True
        texts = {
            key: self._scan.text_column(
                tasks["name"] if key == "name" else self._compute.take(column, info)
            )
            for key, column in self._texts.items()
        }
        texts["core"] = Texts.of(map(core_of, texts["core"].values))[texts["core"].codes]
        columns: dict[str, ColumnData] = {
            **_timing(tasks, COMPUTE),
            **texts,
            **{key: tasks[column] for key, column in _KERNEL_IDS.items()},
            **{key: or_none(self._compute.take(one, info)) for key, one in self._blocks.items()},
        }
        self._scan.collector.add_kernels(tasks["ref"], columns)
        self.kernels.append({key: tasks[key] for key in ("ref", "connectionId")})
        self.has_op_types |= any(texts["type"].values)


def _add_collectives(scan: Scan, ops: Columns, tasks: _Tasks) -> None:
    by_task = sorted_by(gathered(tasks.of_ops, _OP_TASK_COLUMNS), "connectionId")
    task = by_task.find(ops["connectionId"])
    device = or_none(ops["deviceId"])
    device = np.where(device == NONE, by_task.take("deviceId", task), device)
    if len(tasks.devices) == 1:
        device[device == NONE] = min(tasks.devices)
    lane = scan.lanes(
        lambda number, group: lanes.communication_lane(optional(number), scan.text(group)),
        device,
        ops["groupName"],
    )
    scan.add_slices(ops, lane, scan.names(ops["opName"]), COMMUNICATION_CORE)
    columns: dict[str, ColumnData] = {
        **_timing(ops, COMMUNICATION),
        "name": scan.text_column(ops["opName"]),
        "type": scan.text_column(ops["opType"]),
        "core": Texts.repeat(COMMUNICATION_CORE, len(lane)),
        "device": device,
        "model_id": by_task.take("modelId", task),
    }
    scan.collector.add_kernels(ops["ref"], columns)
    collectives.add_arguments(scan, ops)


def _timing(events: Columns, kind: str) -> dict[str, ColumnData]:
    return {
        "kind": Texts.repeat(kind, len(events["ref"])),
        "start_ns": events["startNs"],
        "duration_ns": events["endNs"] - events["startNs"],
    }


def _read_units(scan: Scan, table: str, unit: str, name_column: str, devices: set[int]) -> None:
    """The tasks of a unit that has no streams."""

    def lane_for(device: int) -> LaneInfo:
        if device == NONE and len(devices) == 1:
            device = min(devices)
        lane = lanes.stream_lane(optional(device), None)
        return replace(lane, name=unit, role=Role.OTHER, order=(*lane.order, 1))

    for batch in scan.events(table, ("deviceId", name_column)):
        lane = scan.lanes(lane_for, batch["deviceId"])
        scan.add_slices(batch, lane, scan.names(batch[name_column]), unit)

"""The tables on an execute graph's root, each checked before anything is read from it."""

from collections.abc import Callable
from typing import TypeVar

from npuscope.graph.definitions import Definition
from npuscope.graph.execute import records
from npuscope.graph.execute.buffers import ContinuousBuffer
from npuscope.graph.execute.records import ComputeNodeInfo, KernelExtendInfo, ModelDesc
from npuscope.graph.formats.files import DamagedError
from npuscope.model.receipt import Receipt

STRINGS, COMPUTE_NODES = "buffer", "ComputeNodeInfo"
KERNELS, MODEL_DESC = "KernelExtendInfo", "ModelDesc"
_NAMES = (STRINGS, COMPUTE_NODES, KERNELS, MODEL_DESC)

_Record = TypeVar("_Record")


class Tables:
    """What is missing or damaged reads as None, and the receipt says why."""

    def __init__(self, root: Definition, receipt: Receipt) -> None:
        self._sound: dict[str, ContinuousBuffer] = {}
        self.model_desc: ModelDesc | None = None
        given = {name: root.attr(name) for name in _NAMES}
        self.present = any(data is not None for data in given.values())
        for name, data in given.items() if self.present else ():
            try:
                if not isinstance(data, bytes):
                    raise DamagedError("it is missing, or holds no bytes")
                table = ContinuousBuffer(data)
                if name == MODEL_DESC:
                    self.model_desc = records.model_desc(table)
                self._sound[name] = table
            except DamagedError as damage:
                receipt.warn(
                    f"The execute graph's table {name} is not used: {damage}. Dump the graph again"
                )

    @property
    def has_compute_nodes(self) -> bool:
        return STRINGS in self._sound and COMPUTE_NODES in self._sound

    def entry_count(self, name: str) -> int | None:
        return len(self._sound[name]) if name in self._sound else None

    def compute_node_names(self, index: int) -> tuple[str, str] | None:
        return self._read(COMPUTE_NODES, index, records.compute_node_names)

    def compute_node_is_whole(self, index: int) -> bool:
        return bool(self._read(COMPUTE_NODES, index, lambda record, _: records.part_sizes(record)))

    def compute_node_info(self, index: int) -> ComputeNodeInfo | None:
        return self._read(COMPUTE_NODES, index, records.compute_node_info)

    def kernel_extend_info(self, index: int) -> KernelExtendInfo | None:
        return self._read(KERNELS, index, records.kernel_extend_info)

    def _read(
        self, name: str, index: int, decode: Callable[[bytes, ContinuousBuffer], _Record]
    ) -> _Record | None:
        if name not in self._sound or STRINGS not in self._sound:
            return None
        try:
            return decode(self._sound[name].entry(index), self._sound[STRINGS])
        except DamagedError:
            return None

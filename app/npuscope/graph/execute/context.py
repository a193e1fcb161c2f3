"""What a kernel can ask about itself and its compute node, as in GE's extended kernel context."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from npuscope.graph.definitions import Attrs
from npuscope.graph.execute.lowering import (
    COMPUTE_NODE_INDEX,
    KERNEL_INDEX,
    ComputeNodeRef,
    Lowering,
    int_attr,
    lowering_of,
)
from npuscope.graph.execute.records import (
    CompileTimeDesc,
    ComputeNodeInfo,
    InstanceInfo,
    KernelExtendInfo,
)
from npuscope.graph.execute.runtime_attrs import RuntimeAttr, runtime_attrs
from npuscope.graph.formats.files import DamagedError
from npuscope.graph.model import GraphKind, Model, Node
from npuscope.model.errors import InputError

_Item = TypeVar("_Item")
_NO_INFO = ComputeNodeInfo("", "")
_CONSTANTS = ("Const", "Constant")


def compute_node_of(model: Model, node: Node) -> ComputeNodeRef | None:
    """From the tables, or else from the kernel's name. Quick enough to ask of every node."""
    return lowering_of(model).compute_node_of(node) if model.kind is GraphKind.EXECUTE else None


def kernel_context(model: Model, node: Node) -> "KernelContext":
    """Only from the tables: it is empty for a graph that has none."""
    if model.kind is not GraphKind.EXECUTE:
        return KernelContext()
    lowering = lowering_of(model)
    compute, kernel = int_attr(node, COMPUTE_NODE_INDEX), int_attr(node, KERNEL_INDEX)
    return KernelContext(
        None if compute is None else lowering.tables.compute_node_info(compute),
        None if kernel is None else lowering.tables.kernel_extend_info(kernel),
        lowering,
    )


@dataclass(frozen=True, slots=True, repr=False)
class KernelContext:
    """A bad index gives None, never an error. An `ir_index` counts the declared ports."""

    compute_node_info: ComputeNodeInfo | None = None
    extend_info: KernelExtendInfo | None = None
    _lowering: Lowering | None = None

    def __repr__(self) -> str:
        return f"<KernelContext of {self.kernel_name!r}, for {self.node_name!r}>"

    @property
    def node_name(self) -> str | None:
        return self.compute_node_info.name if self.compute_node_info else None

    @property
    def node_type(self) -> str | None:
        return self.compute_node_info.type if self.compute_node_info else None

    @property
    def kernel_name(self) -> str | None:
        return self.extend_info.name if self.extend_info else None

    @property
    def kernel_type(self) -> str | None:
        return self.extend_info.type if self.extend_info else None

    @property
    def compute_node_input_num(self) -> int:
        return len(self._info.inputs)

    @property
    def compute_node_output_num(self) -> int:
        return len(self._info.outputs)

    def input_desc(self, index: int) -> CompileTimeDesc | None:
        return _item(self._info.inputs, index)

    def output_desc(self, index: int) -> CompileTimeDesc | None:
        return _item(self._info.outputs, index)

    def ir_input_instance_info(self, ir_index: int) -> InstanceInfo | None:
        return _item(self._info.ir_inputs, ir_index)

    def ir_output_instance_info(self, ir_index: int) -> InstanceInfo | None:
        return _item(self._info.ir_outputs, ir_index)

    def dynamic_input_desc(self, ir_index: int, instance: int) -> CompileTimeDesc | None:
        index = _port(self.ir_input_instance_info(ir_index), instance)
        return None if index is None else self.input_desc(index)

    def optional_input_desc(self, ir_index: int) -> CompileTimeDesc | None:
        """As in GE, the declared kind is not checked."""
        return self.dynamic_input_desc(ir_index, 0)

    def required_input_desc(self, ir_index: int) -> CompileTimeDesc | None:
        return self.dynamic_input_desc(ir_index, 0)

    def dynamic_input_slot(self, ir_index: int, instance: int, offset: int = 0) -> int | None:
        """The kernel's input that holds the value at run time. The value is in no dump."""
        index = _port(self.ir_input_instance_info(ir_index), instance)
        return None if index is None else offset + index

    def dynamic_output_slot(self, ir_index: int, instance: int, offset: int = 0) -> int | None:
        """Also one of the kernel's inputs: the compute node's outputs follow its inputs."""
        index = _port(self.ir_output_instance_info(ir_index), instance)
        return None if index is None else offset + self.compute_node_input_num + index

    def attrs(self) -> list[RuntimeAttr] | None:
        """In GE's order; None if they cannot be read. The first call reads the compute graph."""
        info = self._info
        if not info.whole:
            return None
        try:
            declared = {} if info.type in _CONSTANTS else self.declarations()
            return runtime_attrs(info.attr_bytes, declared)
        except DamagedError:
            return None

    def declarations(self) -> Attrs:
        """The node's attributes in the compute graph, which name its ports and values."""
        if self._lowering is None or self.compute_node_info is None:
            return {}
        original = self._lowering.original(self._info.name, self._info.type)
        try:
            return original.definition.describe().attrs if original else {}
        except InputError:
            return {}

    @property
    def _info(self) -> ComputeNodeInfo:
        return self.compute_node_info or _NO_INFO


def _item(items: Sequence[_Item], index: int) -> _Item | None:
    return items[index] if 0 <= index < len(items) else None


def _port(declared: InstanceInfo | None, instance: int) -> int | None:
    return declared.first + instance if declared and 0 <= instance < declared.instances else None

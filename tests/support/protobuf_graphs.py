"""ge_proto as the `protobuf` library reads it, to check what npuscope writes."""

from functools import cache

from google.protobuf import text_format
from google.protobuf.descriptor_pb2 import FieldDescriptorProto as Field
from google.protobuf.descriptor_pb2 import FileDescriptorProto
from google.protobuf.descriptor_pool import DescriptorPool
from google.protobuf.message_factory import GetMessages

from npuscope.graph.enums import proto_dtype_name
from npuscope.graph.formats.schema import FIELDS

_LISTS = "NONE STRING INT FLOAT BOOL BYTES TENSOR_DESC TENSOR GRAPH NAMED_ATTRS DATA_TYPE"
_ENUMS = {
    "dtype": [name for n in range(60) if not (name := proto_dtype_name(n))[3:].isdigit()],
    "val_type": [f"VT_LIST_{name}" for name in _LISTS.split()],
}
_SCALARS = {"int": Field.TYPE_INT64, "bool": Field.TYPE_BOOL, "float": Field.TYPE_FLOAT}


@cache
def _model_class():
    """Every field is repeated, so that a zero, a repeat and the order of attributes all count."""
    file = FileDescriptorProto(name="check.proto", syntax="proto3")
    for name, words in _ENUMS.items():
        enum = file.enum_type.add(name=name.title())
        for number, word in enumerate(words):
            enum.value.add(name=word, number=number)
    for message, fields in {**FIELDS, "Opaque": {}}.items():
        own = file.message_type.add(name=message)
        for number, (name, kind) in fields.items():
            field = own.field.add(name=name, number=number, label=Field.LABEL_REPEATED)
            if name in _ENUMS:
                field.type, field.type_name = Field.TYPE_ENUM, name.title()
            elif kind in (*FIELDS, "Opaque"):
                field.type, field.type_name = Field.TYPE_MESSAGE, kind
            else:
                field.type = _SCALARS.get(kind.rstrip("*"), Field.TYPE_BYTES)
    return GetMessages([file], DescriptorPool())["ModelDef"]


def from_text(text):
    return text_format.Parse(text.decode("utf-8-sig"), _model_class()())


def from_binary(data):
    return _model_class().FromString(data)

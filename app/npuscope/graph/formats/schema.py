"""The messages of `ge.proto`, for the binary reader, the decoder and the writer alike."""

_MESSAGES = {
    "ModelDef": "1 name text, 2 version int, 3 custom_version text, 7 graph GraphDef,"
    " 11 attr Entry, 12 attr_groups Opaque",
    "GraphDef": "1 name text, 4 input text*, 5 output text*, 6 op OpDef, 11 attr Entry,"
    " 12 attr_groups Opaque",
    "OpDef": "1 name text, 2 type text, 5 input text*, 10 attr Entry, 11 attr_groups Opaque,"
    " 20 has_out_attr bool, 21 id int, 22 stream_id int, 23 input_name text*, 24 src_name text*,"
    " 25 src_index int*, 26 dst_name text*, 27 dst_index int*, 28 input_i int*, 29 output_i int*,"
    " 30 workspace int*, 31 workspace_bytes int*, 32 is_input_const bool*,"
    " 33 input_desc TensorDescriptor, 34 output_desc TensorDescriptor, 35 subgraph_name text*",
    "TensorDescriptor": "1 name text, 2 dtype int, 3 shape ShapeDef, 4 layout text, 5 attr Entry,"
    " 6 attr_groups Opaque, 9 has_out_attr bool, 10 size int, 11 weight_size int,"
    " 12 reuse_input bool, 13 output_tensor bool, 14 device_type text, 15 input_tensor bool,"
    " 16 real_dim_cnt int, 17 reuse_input_index int, 18 data_offset int, 19 cmps_size int,"
    " 20 cmps_tab text, 21 cmps_tab_offset int",
    "ShapeDef": "1 dim int*",
    "TensorDef": "1 desc TensorDescriptor, 2 data weights",
    "NamedAttrs": "1 name text, 2 attr Entry",
    "Entry": "1 key text, 2 value AttrDef",
    "AttrDef": "1 list ListValue, 2 s text, 3 i int, 4 f float, 5 b bool, 7 bt bytes,"
    " 10 func NamedAttrs, 11 td TensorDescriptor, 12 t TensorDef, 13 g GraphDef,"
    " 14 list_list_int ListListInt, 15 dt int, 16 list_list_float ListListFloat,"
    " 17 expression text",
    "ListValue": "2 s text*, 3 i int*, 4 f float*, 5 b bool*, 7 bt bytes*, 8 td TensorDescriptor,"
    " 9 t TensorDef, 10 g GraphDef, 11 na NamedAttrs, 12 dt int*, 20 val_type int",
    "ListListInt": "1 list_list_i ListInt",
    "ListInt": "1 list_i int*",
    "ListListFloat": "1 list_list_f ListFloat",
    "ListFloat": "1 list_f float*",
}

FIELDS: dict[str, dict[int, tuple[str, str]]] = {
    message: {int(number): (name, kind) for number, name, kind in map(str.split, text.split(","))}
    for message, text in _MESSAGES.items()
}
"""Name and kind by field number. A star marks a repeated scalar."""

KINDS = {message: dict(fields.values()) for message, fields in FIELDS.items()}

_LIST_TYPES = "NONE STRING INT FLOAT BOOL BYTES TENSOR_DESC TENSOR GRAPH NAMED_ATTRS DATA_TYPE"
LIST_TYPES = {str(number): f"VT_LIST_{name}" for number, name in enumerate(_LIST_TYPES.split())}

_STRUCTURE = {
    "ModelDef": (),
    "GraphDef": ("name",),
    "OpDef": ("name", "type", "input", "subgraph_name"),
    "TensorDescriptor": ("name", "dtype", "layout"),
}

PLAIN_FIELDS: dict[str, dict[str, str]] = {
    message: {
        name: kind for name, kind in FIELDS[message].values() if kind not in FIELDS
        if name not in structure
    }
    for message, structure in _STRUCTURE.items()
}  # fmt: skip
"""The kinds of what goes into the `fields` of a description."""

"""The names of GE's data types and tensor formats."""

_SHARED = (
    "STRING DUAL_SUB_INT8 DUAL_SUB_UINT8 COMPLEX64 COMPLEX128 QINT8 QINT16 QINT32 QUINT8 QUINT16"
    " RESOURCE STRING_REF DUAL VARIANT BF16"
)
_LATE = (
    "INT4 UINT1 INT2 UINT2 COMPLEX32 HIFLOAT8 FLOAT8_E5M2 FLOAT8_E4M3FN FLOAT8_E8M0 FLOAT6_E3M2"
    " FLOAT6_E2M3 FLOAT4_E2M1 FLOAT4_E1M2 HIFLOAT4"
)
_PROTO = (
    "UNDEFINED FLOAT FLOAT16 INT8 UINT8 INT16 UINT16 INT32 INT64 UINT32 UINT64 BOOL DOUBLE"
    f" {_SHARED} {_LATE}"
)
_RUNTIME = (
    "FLOAT FLOAT16 INT8 INT32 UINT8 - INT16 UINT16 UINT32 INT64 UINT64 DOUBLE BOOL"
    f" {_SHARED} UNDEFINED {_LATE}"
)
_FORMATS = (
    "NCHW NHWC ND NC1HWC0 FRACTAL_Z NC1C0HWPAD NHWC1C0 FSR_NCHW FRACTAL_DECONV C1HWNC0"
    " FRACTAL_DECONV_TRANSPOSE FRACTAL_DECONV_SP_STRIDE_TRANS NC1HWC0_C04 FRACTAL_Z_C04 CHWN"
    " FRACTAL_DECONV_SP_STRIDE8_TRANS HWCN NC1KHKWHWC0 BN_WEIGHT FILTER_HWCK"
    " HASHTABLE_LOOKUP_LOOKUPS HASHTABLE_LOOKUP_KEYS HASHTABLE_LOOKUP_VALUE"
    " HASHTABLE_LOOKUP_OUTPUT HASHTABLE_LOOKUP_HITS C1HWNCoC0 MD NDHWC FRACTAL_ZZ FRACTAL_NZ"
    " NCDHW DHWCN NDC1HWC0 FRACTAL_Z_3D CN NC DHWNC FRACTAL_Z_3D_TRANSPOSE FRACTAL_ZN_LSTM"
    " FRACTAL_Z_G RESERVED ALL NULL ND_RNN_BIAS FRACTAL_ZN_RNN NYUV NYUV_A NCL FRACTAL_Z_WINO"
    " C1HWC0 FRACTAL_NZ_C0_16 FRACTAL_NZ_C0_32 FRACTAL_NZ_C0_2 FRACTAL_NZ_C0_4 FRACTAL_NZ_C0_8"
)


def _numbered(names: str) -> dict[int, str]:
    return {number: name for number, name in enumerate(names.split()) if name != "-"}


_PROTO_NAMES, _RUNTIME_NAMES, _FORMAT_NAMES = map(_numbered, (_PROTO, _RUNTIME, _FORMATS))


def proto_dtype_name(number: int) -> str:
    """For the `dtype` of a tensor description, which has a numbering of its own."""
    return f"DT_{_PROTO_NAMES.get(number, number)}"


def runtime_dtype_name(number: int) -> str:
    """For attributes and the tables of an execute graph. An unknown type is named as DT_99."""
    return f"DT_{_RUNTIME_NAMES.get(number, number)}"


def format_name(number: int) -> str:
    """The base format, with the sub-format after a colon if there is one."""
    base, sub_format = number & 0xFF, number >> 8 & 0xFFFF
    if number < 0 or base not in _FORMAT_NAMES:
        return f"FORMAT_{number}"
    return f"{_FORMAT_NAMES[base]}:{sub_format}" if sub_format else _FORMAT_NAMES[base]

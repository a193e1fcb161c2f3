"""Files that npuscope does not read: what each is, and the nearest way forward.

To name another kind, add a line to a table. The first line that fits is used.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from npuscope.readers.head import FileHead

_Test = Callable[[FileHead], object]
_PACKET = re.compile(rb"\x0a([\x80-\xff]{0,3}[\x00-\x7f])")
_PACKETS_CHECKED = 8


@dataclass(frozen=True, slots=True)
class Foreign:
    what: str
    fits: _Test
    remedy: str = ""  # if empty, the refusal lists what does open


def first_fit(table: Sequence[Foreign], head: FileHead) -> Foreign | None:
    return next((one for one in table if one.fits(head)), None)


def _starts(pattern: bytes) -> _Test:
    return lambda head: re.match(pattern, head.data, re.DOTALL)


def _named(pattern: str) -> _Test:
    return lambda head: re.fullmatch(pattern, head.path.name)


def _has_table(pattern: str) -> _Test:
    return lambda head: any(re.match(pattern, table) for table in head.tables)


def _has_columns(*titles: bytes) -> _Test:
    def fits(head: FileHead) -> bool:
        header = head.data.partition(b"\n")[0].replace(b'"', b"")
        return set(titles) <= set(header.strip().split(b","))

    return fits


def _is_perfetto(head: FileHead) -> bool:
    """It has no magic: it is packets, each as protobuf field 1 with its length."""
    at = count = 0
    while count < _PACKETS_CHECKED and (packet := _PACKET.match(head.data, at)):
        if not count and head.data.startswith(b"\x0a", packet.end()):
            return False  # a list of named things, such as a TensorFlow graph
        size = sum((byte & 0x7F) << 7 * place for place, byte in enumerate(packet[1]))
        at, count = packet.end() + size, count + 1
    is_chain = count == _PACKETS_CHECKED or (count > 1 and at >= len(head.data))
    return is_chain and re.search(rb"[\x00-\x08]", head.data) is not None


_RECORD = "For npuscope, record with torch.profiler and open its trace."
_NSYS = f"View the report in Nsight Systems. {_RECORD}"
_NCU = f"View it in Nsight Compute. {_RECORD}"
_TRACECONV = "Convert it with Perfetto's `traceconv json FILE trace.json`, and open the result."
_XPROF = "View it in XProf, or open the *.trace.json.gz that JAX writes beside it."
_ROCPROF = (
    "Have rocprofv3 or `rocpd convert` write `--output-format pftrace`, and convert that with "
    "Perfetto's `traceconv json`. That gives only a timeline: for kernels and steps, record with "
    "torch.profiler."
)
_MSPROF_OP = (
    "View its visualize_data.bin in MindStudio Insight. For npuscope, record the whole program "
    "with plain `msprof` and open its PROF_* folder."
)
_UNPACK = "Unpack it, then open the folder."

# fmt: off
PROFILES = (
    Foreign("an Nsight Systems report", _starts(rb"NVIDIA Tegra Profiler Report"), _NSYS),
    Foreign("an Nsight Systems report", _named(r".*\.(nsys-rep|qdrep|qdstrm)"), _NSYS),
    Foreign("an Nsight Systems SQLite export", _has_table("StringIds$|NVTX_EVENTS$"), _NSYS),
    Foreign("an Nsight Systems or nvprof database", _has_table("CUPTI_ACTIVITY_KIND_"), _NSYS),
    Foreign("an Nsight Compute report", _starts(rb"NVR\x00"), _NCU),
    Foreign("an Nsight Compute report", _named(r".*\.ncu-repz?"), _NCU),
    Foreign("an XPlane profile", _starts(rb"\x0a.{1,18}\x12.(/host:|/device:|Task Env)"), _XPROF),
    Foreign("an XPlane profile", _named(r".*\.xplane\.pb"), _XPROF),
    Foreign("a Perfetto protobuf trace", _is_perfetto, _TRACECONV),
    Foreign("a Perfetto protobuf trace", _named(r".*\.(pftrace|perfetto[-_]trace)"), _TRACECONV),
    Foreign("a rocprof database (rocpd)", _has_table("rocpd_"), _ROCPROF),
    Foreign("a rocprof table", _has_columns(b"Correlation_Id", b"Start_Timestamp"), _ROCPROF),
    Foreign("a rocprof table", _has_columns(b"Kernel_Name", b"Start_Timestamp"), _ROCPROF),
    Foreign("a rocprof table", _has_columns(b"KernelName", b"gpu-id"), _ROCPROF),
    Foreign("a rocprof table", _has_columns(b"Name", b"Calls", b"TotalDurationNs"), _ROCPROF),
    Foreign("rocprof's own JSON", _starts(rb'\s*\{\s*"rocprofiler-sdk-tool"'), _ROCPROF),
    Foreign("output of `msprof op`", _has_columns(b"block_id", b"sub_block_id"), _MSPROF_OP),
    Foreign("output of `msprof op`", _has_columns(b"Op Name", b"Current Freq"), _MSPROF_OP),
    Foreign("output of `msprof op`", _named(r"OpBasicInfo.*\.csv|visualize_data\.bin"), _MSPROF_OP),
)
"""Other tools' profiles. In a folder, they are worth a warning."""

OTHER_FILES = (
    Foreign(
        "a spreadsheet or another office document",
        _starts(rb"PK\x03\x04.{26}(\[Content_Types\]|_rels/|docProps/|xl/|mimetype)|\xd0\xcf\x11\xe0"),
        "Open the CSV file that the profiler wrote, or save the sheet as CSV.",
    ),
    Foreign("a zip archive", _starts(rb"PK\x03\x04"), _UNPACK),
    Foreign("a tar archive", _starts(rb".{257}ustar"), _UNPACK),
    Foreign(
        "a compressed archive",
        _starts(rb"7z\xbc\xaf|Rar!|\xfd7zXZ|BZh\d|\x28\xb5\x2f\xfd"),
        _UNPACK,
    ),
    Foreign(
        "the write-ahead log of a SQLite database",
        _starts(rb"\x37\x7f\x06[\x82\x83]"),
        "Open the database beside it.",
    ),
    Foreign(
        "a Git LFS pointer in place of the real file",
        _starts(rb"version https://git-lfs"),
        "Fetch the file with `git lfs pull`.",
    ),
    Foreign("a picture", _starts(rb"\x89PNG|\xff\xd8\xff|GIF8")),
    Foreign("a PDF document", _starts(rb"%PDF")),
    Foreign("a program", _starts(rb"\x7fELF|MZ\x90")),
    Foreign("a Python pickle", _starts(rb"\x80[\x02-\x05]")),
    Foreign("an HTML or XML page", _starts(rb"\s*<[!?a-zA-Z]")),
    Foreign("binary data", _starts(rb".*\x00")),
    Foreign("a table without a kernel name, start and duration", _starts(rb"([^\n]*[,;\t]){2}")),
)
# fmt: on
PLAIN_TEXT = Foreign("plain text", _starts(b""))

"""A tree of `ge.proto` as text, indented as GE does it, so that it reads back through the index."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from npuscope.graph.enums import proto_dtype_name
from npuscope.graph.formats.files import BLOCK_BYTES, DamagedError, GraphFile
from npuscope.graph.formats.messages import as_bool, float32
from npuscope.graph.formats.schema import KINDS, LIST_TYPES
from npuscope.graph.formats.text import MAX_MESSAGE_NESTING, text_of
from npuscope.model.progress import Progress

Fields = Mapping[str, Iterable[Any]]
Losses = Counter[str]
"""How often each thing could not be written, by a sentence with a place for the number."""

UNKNOWN_FIELDS = "Fields that ge_proto does not have were left out ({} in all)."

_PLAIN_TEXT = re.compile(rb"[ !#-&(-\[\]-~]*")
_ESCAPES = [chr(byte) if 32 <= byte < 127 else f"\\{byte:03o}" for byte in range(256)]
for _plain, _letter in zip("\n\r\t\"'\\", "nrt\"'\\", strict=True):
    _ESCAPES[ord(_plain)] = f"\\{_letter}"


class Printer:
    """`opened` gives the fields of an inner message. Bytes that are a `range` lie in `file`."""

    def __init__(
        self,
        progress: Progress,
        losses: Losses,
        opened: Callable[[str, Any], Fields] = lambda _, tree: tree,
        file: GraphFile | None = None,
    ) -> None:
        self._progress, self._losses, self._opened, self._file = progress, losses, opened, file

    def pieces(self, message: str, fields: Fields, depth: int = 0) -> Iterator[bytes]:
        if depth > MAX_MESSAGE_NESTING:
            raise DamagedError(f"messages nest more than {MAX_MESSAGE_NESTING} deep")
        if message == "OpDef":
            self._progress.check()
        indent = "  " * depth
        for name, values in fields.items():
            kind = KINDS[message].get(name, "").rstrip("*")
            for value in values:
                if kind in KINDS:
                    yield f"{indent}{name} {{\n".encode()
                    inner = self.pieces(kind, self._opened(kind, value), depth + 1)
                    # An op goes up in one piece, unless it may have weights that lie in the file.
                    yield from (b"".join(inner),) if kind == "OpDef" and not self._file else inner
                    yield f"{indent}}}\n".encode()
                elif kind == "Opaque":
                    text = "Symbolic shapes (attr_groups) were left out ({} in all)."
                    self._losses[text] += bool(value)
                    yield f"{indent}{name} {{\n{indent}}}\n".encode()
                elif not kind:
                    self._losses[UNKNOWN_FIELDS] += 1
                elif isinstance(value, range) and self._file:
                    yield f'{indent}{name}: "'.encode()
                    for at in value[::BLOCK_BYTES]:
                        self._progress.check()
                        data = self._file.read(at, min(at + BLOCK_BYTES, value.stop))
                        yield _escaped(data).encode()
                    yield b'"\n'
                else:
                    yield f"{indent}{name}: {_scalar(name, kind, value)}\n".encode()


def _scalar(name: str, kind: str, value: Any) -> str:
    if name in ("dtype", "val_type"):
        word = text_of(value)
        if re.fullmatch("-?[0-9]+", number := word.removeprefix("DT_")):
            word = proto_dtype_name(int(number)) if name == "dtype" else LIST_TYPES.get(number, "")
            return word if re.fullmatch(r"[DV]T_[A-Z]\w*", word) else number
        return word if word.isascii() and word.isidentifier() else _quoted(word)
    if kind == "int":
        return str(int(value))
    if kind == "float":
        return str(float32(value))
    if kind == "bool":
        return str(as_bool(value)).lower()
    return _quoted(value)


def _quoted(value: Any) -> str:
    data = value if isinstance(value, bytes) else text_of(value).encode("utf-8", "backslashreplace")
    return f'"{_escaped(data)}"'


def _escaped(data: bytes) -> str:
    text = data.decode("latin-1")
    return text if _PLAIN_TEXT.fullmatch(data) else text.translate(_ESCAPES)

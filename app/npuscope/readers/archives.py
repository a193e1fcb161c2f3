"""Unpacks zip and tar archives. Only plain files are written, and only below the given folder."""

import errno
import gzip
import io
import lzma
import os
import re
import stat
import tarfile
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import IO, Self, cast

from npuscope.model.errors import InputError
from npuscope.model.progress import Progress
from npuscope.readers.chrome.stream import GZIP_MAGIC

MAX_MEMBERS = 1_000_000
MAX_UNPACKED_BYTES = 16 << 30
MAX_EXPANSION = 200
ANY_EXPANSION_BYTES = 256 << 20
_MAX_DEPTH = 64
_MAX_HEADER_BYTES = 4 << 20
_BLOCK_BYTES = 1 << 16
_ZIP = re.compile(
    rb"PK\x05\x06|PK\x03\x04(?!.{26}(\[Content_Types\]|_rels/|docProps/|xl/|mimetype))", re.DOTALL
)
_TAR = re.compile(rb".{257}ustar[\0 ]", re.DOTALL)
_RAW = re.compile(r"(.*?/)??(FRAMEWORK|(device_\d+|PROF_\w+/host)/(data|sqlite))(?=/)")
_NOT_PORTABLE = re.compile(r'[<>:"|?*\x00-\x1f]|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))', re.I)
_BAD_NAME = (errno.ENAMETOOLONG, errno.EEXIST, errno.ENOTDIR, errno.EISDIR, errno.EILSEQ)
_DAMAGE = (
    OSError,
    EOFError,
    ValueError,
    OverflowError,
    RecursionError,
    zlib.error,
    lzma.LZMAError,
    zipfile.BadZipFile,
    tarfile.TarError,
)
_BY_HAND = "Unpack it with another program, then open the folder."
_UNUSABLE_NAME = "files whose names are unusable or lead outside it"
_NOT_A_FILE = "links and devices"


class _Unwritable(Exception):
    """Carries a failure of the disk past the handlers for a damaged archive."""


def is_archive(path: Path) -> bool:
    try:
        if not path.is_file() or not path.stat().st_size:
            return False
        with path.open("rb") as file:
            head = file.read(_BLOCK_BYTES)
        if head.startswith(GZIP_MAGIC):
            return bool(_TAR.match(zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(head, 512)))
    except (OSError, ValueError, zlib.error):  # discovery says what is wrong with it
        return False
    return bool(_ZIP.match(head) or _TAR.match(head))


def portable(name: str) -> str:
    """One part of a path, as every platform takes it literally. May be empty."""
    return _NOT_PORTABLE.sub("_", name).rstrip(". ")


def unpack(archive: Path, into: Path, progress: Progress) -> list[tuple[str, str]]:
    """Returns the problems, each after the member that it damaged, or after ""."""
    into.mkdir(parents=True)
    try:
        with archive.open("rb") as file:
            writer = _Writer(archive, into, file, progress)
            start = file.read(2)
            file.seek(0)
            if start == GZIP_MAGIC:
                with gzip.GzipFile(fileobj=file) as plain:
                    _unpack_tar(plain, writer)
            elif _TAR.match(file.peek(512)) and not _ZIP.match(file.peek(512)):
                _unpack_tar(file, writer)
            else:
                _unpack_zip(file, writer)
    except _Unwritable as failure:
        raise failure.args[0] from None
    except (*_DAMAGE, NotImplementedError) as error:
        raise InputError(
            f"{archive} is cut short or damaged, so its files cannot be listed. Copy it again."
        ) from error
    return writer.problems()


class _Writer:
    def __init__(self, archive: Path, into: Path, file: IO[bytes], progress: Progress) -> None:
        self.archive = archive
        self.damage: list[tuple[str, str]] = []
        self._into, self._file, self._progress = into, file, progress
        self._size_bytes = max(os.fstat(file.fileno()).st_size, 1)
        self._limit_bytes = min(
            MAX_UNPACKED_BYTES, max(ANY_EXPANSION_BYTES, MAX_EXPANSION * self._size_bytes)
        )
        self._written_bytes = self._members = 0
        self._percent = -1
        self._skipped: dict[str, list[str]] = defaultdict(list)

    def report(self) -> None:
        self._progress.check()
        if (percent := 100 * self._file.tell() // self._size_bytes) != self._percent:
            self._percent = percent
            self._progress.report("Unpacking", min(percent / 100, 1))

    def count(self) -> None:
        self._progress.check()
        self._members += 1
        if self._members > MAX_MEMBERS:
            raise InputError(f"{self.archive} has more than {MAX_MEMBERS:,} members. {_BY_HAND}")

    def skip(self, what: str, name: str) -> None:
        self._skipped[what].append(name)

    def place(self, name: str) -> str | None:
        """Where a file goes, or None if it is not wanted."""
        parts = [part for part in re.split(r"[/\\]", name) if part not in ("", ".")]
        if ".." not in parts and any(part[0] == "." or part == "__MACOSX" for part in parts):
            return None
        parts = [portable(part) for part in parts]
        if not all(parts) or not 0 < len(parts) <= _MAX_DEPTH:
            self.skip(_UNUSABLE_NAME, name)
            return None
        member = "/".join(parts)
        if raw := _RAW.match(member):  # its folder still shows that the capture needs exporting
            self._made(member, partial((self._into / raw[0]).mkdir, parents=True, exist_ok=True))
            return None
        return member

    def write(self, member: str, size_bytes: int, content: io.BufferedIOBase) -> None:
        """What precedes damage is kept: the readers repair a cut file."""
        self._check_size(size_bytes)
        path = self._into / member
        if not (
            self._made(member, partial(path.parent.mkdir, parents=True, exist_ok=True))
            and self._made(member, partial(path.write_bytes, b""))
        ):
            return
        try:
            out = path.open("wb", buffering=0)
        except OSError as error:
            raise _Unwritable(error) from error
        with out:
            while block := memoryview(content.read1(_BLOCK_BYTES)):
                self._check_size(len(block))
                self._written_bytes += len(block)
                self.report()
                try:
                    while block:
                        block = block[out.write(block) :]
                except OSError as error:
                    raise _Unwritable(error) from error

    def problems(self) -> list[tuple[str, str]]:
        return self.damage + [
            (
                "",
                f"{self.archive} holds {what}, which were left out ({len(names):,} in all; "
                f"first {names[0][:200]}). If they are needed: {_BY_HAND}",
            )
            for what, names in self._skipped.items()
        ]

    def _made(self, member: str, make: Callable[[], object]) -> bool:
        try:
            make()
        except OSError as error:
            if error.errno not in _BAD_NAME:
                raise _Unwritable(error) from error
            self.skip(_UNUSABLE_NAME, member)
            return False
        return True

    def _check_size(self, more_bytes: int) -> None:
        if self._written_bytes + more_bytes > self._limit_bytes:
            raise InputError(
                f"{self.archive} unpacks to more than {self._limit_bytes >> 20:,} MB, the limit "
                f"for an archive of its size. {_BY_HAND}"
            )


def _unpack_zip(file: IO[bytes], writer: _Writer) -> None:
    with zipfile.ZipFile(file) as archive:
        for info in archive.infolist():
            writer.count()
            is_utf8 = info.flag_bits & 0x800
            name = info.filename if is_utf8 else _decoded(info.orig_filename.encode("cp437"))
            if name.endswith(("/", "\\")):
                continue
            if stat.S_IFMT(info.external_attr >> 16) in (stat.S_IFLNK, stat.S_IFCHR, stat.S_IFBLK):
                writer.skip(_NOT_A_FILE, name)
            elif info.flag_bits & 1:
                writer.skip("encrypted files", name)
            elif info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                # The library puts no bound on what one block of the other methods expands to.
                writer.skip("files packed by a method other than Deflate", name)
            elif member := writer.place(name):
                try:
                    with archive.open(info) as content:
                        writer.write(member, info.file_size, cast(io.BufferedIOBase, content))
                except (*_DAMAGE, NotImplementedError):
                    text = "is damaged, so it may be incomplete or wrong. Copy the archive again."
                    writer.damage.append((member, f"{writer.archive / member} {text}"))


class _Header(tarfile.TarInfo):
    @classmethod
    def frombuf(cls, buf: bytes | bytearray, encoding: str, errors: str) -> Self:
        try:
            return super().frombuf(buf, encoding, errors)
        except tarfile.HeaderError as error:
            if buf == bytes(tarfile.BLOCKSIZE):
                raise
            raise tarfile.ReadError from error  # the library would take it for the end


class _Metered:
    """The tar's bytes: cancellable while members are passed over, and with headers bounded."""

    def __init__(self, stream: io.BufferedIOBase, writer: _Writer) -> None:
        self._stream, self._writer = stream, writer
        self.allowed_bytes = _MAX_HEADER_BYTES

    def read(self, size: int) -> bytes:
        self._writer.report()
        data = self._stream.read1(size)
        self.allowed_bytes -= len(data)
        if self.allowed_bytes < 0:
            raise tarfile.ReadError
        return data


def _unpack_tar(stream: io.BufferedIOBase, writer: _Writer) -> None:
    metered = _Metered(stream, writer)
    member, last = None, ""
    try:
        with tarfile.open(
            mode="r|", fileobj=cast(IO[bytes], metered), tarinfo=_Header, encoding="utf-8"
        ) as archive:
            for info in archive:
                writer.count()
                if info.size < 0:
                    raise tarfile.ReadError
                metered.allowed_bytes = info.size + _MAX_HEADER_BYTES
                last = _decoded(info.name.encode("utf-8", "surrogateescape"))
                if not info.isfile():
                    if not info.isdir():
                        writer.skip(_NOT_A_FILE, last)
                elif member := writer.place(last):
                    content = cast(io.BufferedIOBase, archive.extractfile(info))
                    writer.write(member, info.size, content)
                    member = None
        while stream.read1(_BLOCK_BYTES):  # gzip's checksum is at the end
            writer.report()
    except _DAMAGE:
        if not last:
            raise
        text = (
            f"{writer.archive} is cut short or damaged {'in' if member else 'by the end of'} "
            f"{last[:200]}, so files may be missing, incomplete or wrong. Copy it again."
        )
        writer.damage.append((member or "", text))


def _decoded(name: bytes) -> str:
    """Chinese Windows writes names in GBK, and does not say so."""
    try:
        return name.decode()
    except UnicodeDecodeError:
        return name.decode("gb18030", "replace")

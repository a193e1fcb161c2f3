"""Unpacks the plain files of zip and tar archives, by the standard library's safe extraction."""

import errno
import gzip
import io
import os
import re
import stat
import sys
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import IO, TYPE_CHECKING, Self, cast

from npuscope.model.errors import InputError
from npuscope.model.progress import Progress
from npuscope.model.windows_paths import legal_name
from npuscope.readers.chrome.stream import GZIP_MAGIC

if TYPE_CHECKING or sys.version_info >= (3, 11, 4):
    import tarfile
else:  # such as Debian 12's, whose tarfile has no `data` filter
    from backports import tarfile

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
_BAD_NAME = (
    errno.ENAMETOOLONG,
    errno.EEXIST,
    errno.ENOTDIR,
    errno.EISDIR,
    errno.EILSEQ,
    errno.EINVAL,
    *([errno.ENOENT] if sys.platform == "win32" else []),  # its word for a name that is too long
)
_DAMAGE = (
    OSError,
    EOFError,
    ValueError,
    OverflowError,
    RecursionError,
    zlib.error,
    NotImplementedError,
    zipfile.BadZipFile,
    tarfile.TarError,
)
_BY_HAND = "Unpack it with another program, then open the folder."
_UNUSABLE_NAME = "files whose names are unusable or lead outside it"
_NOT_A_FILE = "links and devices"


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


def unpack(archive: Path, into: Path, progress: Progress) -> list[tuple[str, str]]:
    """Returns the problems, each after the member that it damaged, or after ""."""
    into.mkdir(parents=True)
    with _ArchiveFile(archive, into, progress) as file:
        try:
            if (head := file.peek(512)).startswith(GZIP_MAGIC):
                with gzip.GzipFile(fileobj=file) as plain:
                    _unpack_tar(plain, file)
            elif _TAR.match(head) and not _ZIP.match(head):
                _unpack_tar(file, file)
            else:
                _unpack_zip(file)
        except _DAMAGE as error:
            _raise_if_disk_failed(error)
            raise InputError(
                f"{archive} is cut short or damaged, so its files cannot be listed. Copy it again."
            ) from error
    for what, names in file.skipped.items():
        text = f"{what}, which were left out ({len(names):,} in all; first {names[0][:200]})"
        file.problems.append(("", f"{archive} holds {text}. If they are needed: {_BY_HAND}"))
    return file.problems


def _raise_if_disk_failed(error: Exception) -> None:
    """Damage shows as an `OSError` too: from gzip, or from a seek to an impossible offset."""
    if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
        raise error


class _ArchiveFile(io.BufferedReader):
    """Reports progress as the library reads it, and holds its members to the limits."""

    def __init__(self, path: Path, into: Path, progress: Progress) -> None:
        super().__init__(io.FileIO(path))
        self.path, self.into, self._progress = path, into, progress
        self.problems: list[tuple[str, str]] = []
        self.skipped: dict[str, list[str]] = defaultdict(list)  # names, by what they are
        self._size_bytes = max(path.stat().st_size, 1)
        self._limit_bytes = min(
            MAX_UNPACKED_BYTES, max(ANY_EXPANSION_BYTES, MAX_EXPANSION * self._size_bytes)
        )
        self._unpacked_bytes = self._members = 0
        self._percent = -1
        self._names: dict[str, str] = {}  # by what the disk takes them for: Windows ignores case

    def read(self, size: int | None = -1) -> bytes:
        self._progress.check()
        percent = 100 * self.tell() // self._size_bytes
        if self._members and percent != self._percent:  # a zip is first read at its end
            self._percent = percent
            self._progress.report("Unpacking", min(percent / 100, 1))
        return super().read(size)

    read1 = read

    def count_member(self) -> None:
        self._progress.check()
        self._members += 1
        if self._members > MAX_MEMBERS:
            raise InputError(f"{self.path} has more than {MAX_MEMBERS:,} members. {_BY_HAND}")

    def extract(self, member: str, size_bytes: int, extract: Callable[[], object]) -> None:
        """Calls `extract` if the file is wanted. The library writes at most the declared size."""
        parts = member.split("/")
        try:
            if ".." in parts or not member or len(parts) > _MAX_DEPTH:
                self.skipped[_UNUSABLE_NAME].append(member)
            elif any(part[0] == "." or part == "__MACOSX" for part in parts):
                return
            elif raw := _RAW.match(member):  # its folder shows that the capture needs exporting
                self._make_folder(raw[0])
            elif self._names.setdefault(os.path.normcase(member), member) != member:
                self.skipped[_UNUSABLE_NAME].append(member)
            elif self._unpacked_bytes + size_bytes > self._limit_bytes:
                raise InputError(
                    f"{self.path} unpacks to more than {self._limit_bytes >> 20:,} MB, the limit "
                    f"for an archive of its size. {_BY_HAND}"
                )
            else:
                self._unpacked_bytes += size_bytes
                extract()
        except (OSError, tarfile.FilterError) as error:
            if isinstance(error, OSError) and not (error.filename and error.errno in _BAD_NAME):
                raise
            self.skipped[_UNUSABLE_NAME].append(member)

    def _make_folder(self, name: str) -> None:
        folder = tarfile.data_filter(tarfile.TarInfo(name), str(self.into))
        (self.into / folder.name).mkdir(parents=True, exist_ok=True)


def _member(name: str) -> str:
    """Some Windows programs write backslashes."""
    return "/".join(legal_name(part) for part in re.split(r"[/\\]", name) if part not in ("", "."))


def _name_encoding(file: _ArchiveFile) -> str | None:
    """Of the names that a zip does not mark: Chinese Windows writes GBK, and macOS UTF-8."""
    import charset_normalizer  # slow to load, and every start loads this module

    with zipfile.ZipFile(file) as archive:
        names = [one.filename for one in archive.infolist() if not one.flag_bits & 0x800]
    raw = "\n".join(name for name in names if not name.isascii()).encode("cp437")
    found = charset_normalizer.from_bytes(raw, cp_isolation=["utf_8", "gb18030"], threshold=1)
    return best.encoding if (best := found.best()) else None


def _unpack_zip(file: _ArchiveFile) -> None:
    with zipfile.ZipFile(file, metadata_encoding=_name_encoding(file)) as archive:
        for info in archive.infolist():
            file.count_member()
            if info.filename.endswith(("/", "\\")):
                continue
            info.filename = member = _member(info.filename)
            if stat.S_IFMT(info.external_attr >> 16) in (stat.S_IFLNK, stat.S_IFCHR, stat.S_IFBLK):
                file.skipped[_NOT_A_FILE].append(member)
            elif info.flag_bits & 1:
                file.skipped["encrypted files"].append(member)
            elif info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                # The library puts no bound on what one block of the other methods expands to.
                file.skipped["files packed by a method other than Deflate"].append(member)
            else:
                try:
                    file.extract(member, info.file_size, partial(archive.extract, info, file.into))
                except _DAMAGE as error:  # what precedes it is kept: the readers repair a cut file
                    _raise_if_disk_failed(error)
                    text = "is damaged, so it may be incomplete or wrong. Copy the archive again."
                    file.problems.append((member, f"{file.path / member} {text}"))


class _StrictTarInfo(tarfile.TarInfo):
    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> Self:
        try:
            return super().fromtarfile(archive)
        except tarfile.EOFHeaderError:  # type: ignore[attr-defined]
            raise
        except tarfile.HeaderError as error:
            raise tarfile.ReadError from error  # the library would take it for the end


class _BoundedStream:
    """The tar's bytes. The library would read a header of any size into memory."""

    def __init__(self, stream: io.BufferedIOBase) -> None:
        self._stream = stream
        self.allowed_bytes = _MAX_HEADER_BYTES

    def read(self, size: int) -> bytes:
        data = self._stream.read1(size)  # `read` would lose what it has when it meets a cut
        self.allowed_bytes -= len(data)
        if self.allowed_bytes < 0:
            raise tarfile.ReadError
        return data


def _unpack_tar(stream: io.BufferedIOBase, file: _ArchiveFile) -> None:
    bounded = _BoundedStream(stream)
    unfinished, last = "", ""
    try:
        with tarfile.open(
            mode="r|", fileobj=cast(IO[bytes], bounded), tarinfo=_StrictTarInfo, encoding="utf-8"
        ) as archive:
            extract = partial(archive.extract, path=file.into, set_attrs=False, filter="data")
            for info in archive:
                file.count_member()
                if info.size < 0:
                    raise tarfile.ReadError
                bounded.allowed_bytes = info.size + _MAX_HEADER_BYTES
                last, info.name = info.name, _member(info.name)
                if info.isfile():
                    unfinished = info.name
                    file.extract(info.name, info.size, partial(extract, info))
                    unfinished = ""
                elif not info.isdir():
                    file.skipped[_NOT_A_FILE].append(last)
        while stream.read(_BLOCK_BYTES):  # gzip's checksum is at the end
            pass
    except _DAMAGE as error:
        _raise_if_disk_failed(error)
        if not last:
            raise
        text = (
            f"{file.path} is cut short or damaged {'in' if unfinished else 'by the end of'} "
            f"{last[:200]}, so files may be missing, incomplete or wrong. Copy it again."
        )
        file.problems.append((unfinished, text))

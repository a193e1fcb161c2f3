"""The summary file: gzipped JSON. docs/formats.md gives the format."""

import gzip
import zlib
from collections.abc import Sequence
from pathlib import Path

import msgspec

from npuscope.analysis.ranks.model import RankSummary
from npuscope.model.errors import InputError
from npuscope.model.files import FileKind, OutputFile
from npuscope.model.receipt import Identity
from npuscope.run.model import Rank
from npuscope.run.summary_format import HEAD, is_summary_file

VERSION = 1
MAX_BYTES = 2 << 30
SUMMARY = FileKind("a summary", recognises=is_summary_file)


class _Header(msgspec.Struct):
    version: int


class _File(msgspec.Struct):
    ranks: list[RankSummary]
    problems: list[str] = []


def read_summary_file(path: Path) -> tuple[list[Rank], list[str]]:
    """With the problems that were met when it was made."""
    try:
        with gzip.open(path) as file:
            text = bytearray()
            while len(text) <= MAX_BYTES and (block := file.read(1 << 22)):
                text += block
        if len(text) > MAX_BYTES:
            raise InputError(
                f"{path} expands past 2 GB, which is the limit. Summarize fewer ranks."
            )
        if msgspec.json.decode(text, type=_Header).version > VERSION:
            raise InputError(f"{path} is from a newer npuscope. Update npuscope to open it.")
        content = msgspec.json.decode(text, type=_File)
    except (OSError, EOFError, zlib.error, ValueError, RecursionError) as error:
        raise InputError(
            f"{path} is a damaged summary ({error}). Copy or make it again."
        ) from error
    if not content.ranks:
        raise InputError(f"{path} holds no rank. Make the summary again.")
    ranks = (Rank(s.key, Identity(s.rank, host=s.host), [path], summary=s) for s in content.ranks)
    return list(ranks), content.problems


def write_summary_file(output: OutputFile, ranks: Sequence[bytes], problems: Sequence[str]) -> None:
    """Each rank is a `RankSummary` as JSON."""
    with (
        output.drafted(SUMMARY) as draft,
        draft.open("wb") as raw,
        gzip.GzipFile("", "wb", 6, raw, mtime=0) as file,
    ):
        file.write(b'%b,"version":%d,"ranks":[' % (HEAD, VERSION))
        for at, rank in enumerate(ranks):
            file.write(b"," * bool(at) + rank)
        texts = [text.encode(errors="backslashreplace").decode() for text in problems]
        file.write(b'],"problems":%b}' % msgspec.json.encode(texts))

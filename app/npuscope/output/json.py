"""Answers as JSON, in ASCII, so that no locale can spoil them."""

import json
import re
from typing import TextIO

import msgspec

from npuscope.model.progress import Progress
from npuscope.model.table import Paged, Record, plain

_BEYOND_ASCII = re.compile(r"[^\x00-\x7e]+")


def write_json(file: TextIO, answer: Paged | Record, progress: Progress) -> None:
    """A table is streamed, one record a line."""
    if isinstance(answer, dict):
        file.write(_indented(plain(answer)) + "\n")
        return
    encode = msgspec.json.Encoder().encode  # several times as fast as `json`, but it keeps UTF-8
    before = "[\n"  # not written yet, as the first page may fail
    for page in filter(len, answer.pages(progress)):
        text = b",\n".join(map(encode, page.records())).decode()
        if not text.isascii() or "\x7f" in text:
            text = _BEYOND_ASCII.sub(lambda found: json.dumps(found[0])[1:-1], text)
        file.write(before + text)
        before = ",\n"
    file.write("[]\n" if before == "[\n" else "\n]\n")


def _indented(record: Record) -> str:
    """`json` takes five times as long when it indents."""
    try:
        return msgspec.json.format(json.dumps(record), indent=2)
    except msgspec.DecodeError:  # such as a lone surrogate from a file's name
        return json.dumps(record, indent=2)

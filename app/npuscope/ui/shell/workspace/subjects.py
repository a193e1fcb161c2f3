"""Knows a capture or a graph by its content, wherever it lies and whatever its index is."""

import contextlib
import hashlib
import os
from dataclasses import replace
from pathlib import Path

from npuscope.graph.model import GraphSource
from npuscope.model.errors import InputError
from npuscope.model.receipt import Source
from npuscope.ui.shell.workspace.document import Subject

# Saved workspaces are found by these: a change would orphan them all.
_SAMPLES = 16
_SAMPLE_BYTES = 1 << 16
_KEY_DIGITS = 32


def subject_of(source: Source | GraphSource) -> Subject:
    """A capture's largest file stands for it, so a copy without the small tables is the same."""
    try:
        if isinstance(source, Source):
            largest = max(source.files, key=lambda file: file.stat().st_size)
            key = _key("capture" + "".join(source.labels), largest)
        else:
            key = _key(f"graph {source.stage}", source.path)
    except OSError as error:
        raise InputError(
            f"{error.filename} cannot be read: {error.strerror}. Check that it is still there."
        ) from error
    place = source.archive.path if source.archive else source.path
    return Subject(key, place.name, str(place.absolute()))


def seen_from(subject: Subject | None, file: Path) -> Subject | None:
    if subject is not None:
        with contextlib.suppress(ValueError):  # another drive
            relative = Path(os.path.relpath(subject.path, file.absolute().parent))
            return replace(subject, relative_path=relative.as_posix())
    return subject


def recorded_places(subject: Subject, file: Path) -> list[Path]:
    """Never another machine's share: Windows would contact it on a stranger's word."""
    texts = (subject.relative_path, subject.path)
    local = [text for text in texts if text and not _is_share(text)]
    places = (Path(os.path.normpath(file.absolute().parent / text)) for text in local)
    return list(dict.fromkeys(places))


def _is_share(text: str) -> bool:
    return text.replace("\\", "/").startswith(("//", "/??/"))


def _key(kind: str, path: Path) -> str:
    with path.open("rb") as file:
        size_bytes = os.fstat(file.fileno()).st_size
        digest = hashlib.sha256(f"{kind} {size_bytes}\n".encode("utf-8", "replace"))
        if size_bytes <= _SAMPLES * _SAMPLE_BYTES:
            digest.update(file.read(size_bytes))
        else:
            for sample in range(_SAMPLES):
                file.seek((size_bytes - _SAMPLE_BYTES) * sample // (_SAMPLES - 1))
                digest.update(file.read(_SAMPLE_BYTES))
    return digest.hexdigest()[:_KEY_DIGITS]

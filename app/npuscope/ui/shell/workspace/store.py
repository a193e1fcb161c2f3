"""The workspaces that are saved without asking: one file for each capture, and for each graph."""

import os
import secrets
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QLockFile

from npuscope.model.errors import InputError, NpuscopeError
from npuscope.model.files import OutputFile
from npuscope.model.workspace import Marker
from npuscope.ui.shell.workspace.document import (
    SUFFIX,
    Document,
    Subject,
    read_document,
    write_document,
)
from npuscope.ui.translation import tr, tr_remark

_LOCK_WAIT_MS = 3000


@dataclass(slots=True)
class SavedWorkspace:
    subject: Subject
    base: Document
    """What this window last read or saved. Only its changes since then go into the file."""
    problem: str = ""  # why it could not be read


@dataclass(frozen=True, slots=True)
class SaveOutcome:
    problem: str = ""
    foreign_markers: int = 0  # in the file, from another window


class WorkspaceStore:
    """One thread does all, in order: no save is dropped, and a read sees the saves before it."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._thread = ThreadPoolExecutor(1, "workspaces")
        self._last_save: Future[SaveOutcome] | None = None

    def fetch(self, subject: Subject) -> SavedWorkspace:
        """Waits, so call it in a job."""
        return self._thread.submit(self._fetch, subject).result()

    def put(self, entry: SavedWorkspace, mine: Document) -> Future[SaveOutcome]:
        self._last_save = self._thread.submit(self._put, entry, mine)
        return self._last_save

    def wait(self) -> None:
        """Until every save so far is done."""
        if self._last_save is not None:
            self._last_save.result()

    def _fetch(self, subject: Subject) -> SavedWorkspace:
        try:
            base = _stored(_file(self._folder, subject)) if self._folder else Document()
            return SavedWorkspace(subject, base)
        except InputError as error:
            return SavedWorkspace(subject, Document(), f"{tr_remark(error)} {_not_saved()}")

    def _put(self, entry: SavedWorkspace, mine: Document) -> SaveOutcome:
        if self._folder is None or _content(mine) == _content(entry.base):
            return SaveOutcome()
        file, problem = _file(self._folder, entry.subject), ""
        try:
            with _locked(file):
                theirs = _stored(file)
                if theirs.edits not in ((), entry.base.edits, mine.edits):
                    aside = file.with_stem(f"{file.stem}-{secrets.token_hex(4)}")
                    write_document(OutputFile(aside), theirs)
                    problem = tr(
                        "This graph had other saved edits. They are kept in {path}: open that "
                        "file to return to them."
                    ).format(path=aside)
                merged = _merged(entry.base, mine, theirs)
                write_document(OutputFile(file), merged)
        except NpuscopeError as error:
            return SaveOutcome(f"{tr_remark(error)} {_not_saved()}")
        entry.base = mine
        return SaveOutcome(problem, len(set(merged.timeline.markers) - set(mine.timeline.markers)))


def joined(own: Sequence[Marker], more: Sequence[Marker]) -> tuple[Marker, ...]:
    return tuple(sorted(dict.fromkeys([*own, *more]), key=lambda one: (one.start_ns, one.end_ns)))


def _not_saved() -> str:
    return tr("Until then your changes are not saved; File > Save Workspace As keeps them.")


def _content(document: Document) -> Document:
    return replace(document, capture=None, graph=None)


def _merged(base: Document, mine: Document, theirs: Document) -> Document:
    before, own, other = base.timeline, mine.timeline, theirs.timeline
    markers = own.markers
    if theirs.capture is not None and other.markers != before.markers:
        known = set(before.markers)
        removed = known - set(own.markers)
        markers = joined(
            [one for one in other.markers if one not in removed],
            [one for one in own.markers if one not in known],
        )
    tracks = other.tracks if theirs.capture and own.tracks == before.tracks else own.tracks
    return replace(mine, timeline=replace(own, markers=markers, tracks=tracks))


def _file(folder: Path, subject: Subject) -> Path:
    return folder / f"{subject.key}{SUFFIX}"


def _stored(file: Path) -> Document:
    try:
        return read_document(file) if os.path.lexists(file) else Document()
    except InputError as error:
        left = tr("It is left as it is; move it away to start anew.")
        raise InputError(f"{tr_remark(error)} {left}") from error


@contextmanager
def _locked(file: Path) -> Iterator[None]:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise _unwritable(file.parent) from error
    lock = QLockFile(f"{file}.lock")
    if not lock.tryLock(_LOCK_WAIT_MS):
        raise _unwritable(file.parent)
    try:
        yield
    finally:
        lock.unlock()


def _unwritable(folder: Path) -> NpuscopeError:
    words = tr("The folder {path} cannot be written. Check its permissions and free space.")
    return NpuscopeError(words.format(path=folder))

"""The one writer of the files that users ask for. A file appears whole, or not at all."""

import os
import secrets
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from npuscope.model import held_files
from npuscope.model.errors import InputError
from npuscope.model.windows_paths import legal_name

_DRAFT_NAME = ".npuscope-{}.part"


@dataclass(frozen=True, slots=True)
class FileKind:
    name: str  # with its article: "a report"
    suffixes: tuple[str, ...] = ()  # without any, every name will do
    recognises: Callable[[Path], bool] | None = None  # if given, no other file is replaced
    is_profilers: Callable[[Path], bool] | None = None  # for a kind that profilers write too


PICTURE = FileKind("a picture", (".png",))


@dataclass(frozen=True, slots=True)
class OutputFile:
    path: Path
    inputs: Sequence[Path] = ()  # the files that are being read

    def check(self, kind: FileKind) -> None:
        """`drafted` checks too. Call this to refuse before long work begins."""
        path, real = self.path, Path(os.path.realpath(self.path))
        exists = os.path.exists(real)  # noqa: PTH110 (Path.exists raises for a name too long)
        if exists and any(_is_same_file(real, one) for one in self.inputs):
            raise InputError(f"{path} is an input, which is never changed. Choose another name.")
        # The suffix also protects the files of a profile that no reader lists.
        for name in (path, real) if kind.suffixes else ():
            if name.suffix.lower() not in kind.suffixes:
                named = path if name is path else f"{path} leads to {real}, which"
                raise InputError(
                    f"{named} is no name for {kind.name}. Give one that ends in {kind.suffixes[0]}."
                )
        if legal_name(path.name) != path.name:
            raise InputError(f"{path} is not a name that Windows allows. Choose another name.")
        if os.path.lexists(real) and not (exists and real.is_file()):
            raise InputError(f"{path} cannot be written: it is not a file. Choose another name.")
        if exists and kind.is_profilers and kind.is_profilers(real):
            raise InputError(
                f"{path} may be part of a profile, which is never changed. Choose another name."
            )
        if exists and kind.recognises and not kind.recognises(real):
            raise InputError(f"{path} exists, and is not {kind.name}. Choose another name.")

    @contextmanager
    def drafted(self, kind: FileKind) -> Iterator[Path]:
        """An empty file to fill. It takes the place of this one, unless an exception leaves."""
        self.check(kind)
        real = Path(os.path.realpath(self.path))  # a link stays a link
        draft = real.with_name(_DRAFT_NAME.format(secrets.token_hex(8)))
        try:
            _remove_dead_drafts(real.parent)
            with draft.open("xb") as held:
                with suppress(OSError):  # some network file systems have no locks
                    _lock(held)
                yield draft
                os.fsync(held.fileno())
                with suppress(OSError):  # there may be no file to replace
                    shutil.copymode(real, draft)
                if sys.platform == "win32":
                    held.close()  # or it could not be renamed
                held_files.rename(draft, real)
        except OSError as error:
            if held_files.is_held(error):  # Excel keeps a sheet open
                raise InputError(
                    f"{self.path} cannot be written: it is open in another program, or is "
                    "read-only. Close it there, or choose another name."
                ) from error
            raise InputError(
                f"{self.path} cannot be written: {error.strerror or error}. "
                "Choose another place, or free some space."
            ) from error
        finally:
            with suppress(OSError):
                draft.chmod(0o600)  # Windows removes no file that is read-only
            held_files.remove(draft)


def _is_same_file(path: Path, other: Path) -> bool:
    try:
        return path.samefile(other)
    except OSError:
        return False


def _remove_dead_drafts(folder: Path) -> None:
    """A writer that was killed left its draft, and its lock ended with it."""
    for draft in folder.glob(_DRAFT_NAME.format("?" * 16)):
        with suppress(OSError):
            with draft.open("rb+") as file:
                _lock(file)
            draft.unlink()  # without waiting: if it is held, its writer lives


def _lock(file: BinaryIO) -> None:
    """Windows needs none: it refuses to remove a file that is open."""
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)

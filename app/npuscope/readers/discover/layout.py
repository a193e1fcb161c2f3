"""The folders that the profilers write, and a bounded search of a tree for them."""

import os
import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from npuscope.model.progress import Progress
from npuscope.model.windows_paths import is_too_long
from npuscope.readers.discover.content import Found, examine, unreadable
from npuscope.readers.formats import FileRole

PROFILER_INFO = re.compile(r"profiler_info(?:_(\d+))?\.json")
MSPROF_FOLDER = re.compile(r"PROF_\w+")
DEVICE_FOLDER = re.compile(r"device_(\d+)")
MAX_UNRELATED_ENTRIES = 20_000

_CAPTURE_FOLDER = re.compile(r".*_ascend_(pt|ms)|PROF_\w+|device_\d+")
_PYTORCH_OUTPUT = "ASCEND_PROFILER_OUTPUT"
_MSPROF_OUTPUT = "mindstudio_profiler_output"
_OLD_OUTPUTS = ("timeline", "summary")
_RAW = re.compile(r"FRAMEWORK|host|device_\d+")
_NEVER_SEARCHED = re.compile(r"\..*|FRAMEWORK|__MACOSX|__pycache__|node_modules|site-packages")
_MAIN_FILE = re.compile(
    r"(ascend_\w+_profiler(_\d+)?|msprof_\d+)\.db|kernel_details\.csv"
    r"|(trace_view|msprof(_slice)?(_\d+)+)\.json|op_summary(_slice)?(_\d+)*\.csv"
    r"|.*\.trace\.json(\.gz)?|rank[-_]?\d+\.json(\.gz)?"
)
_SIDE_FILE = re.compile(
    r"analysis\.db|communication\w*\.json"
    r"|(step_trace_time|memory_record|operator_memory|npu_module_mem)\w*\.csv"
    r"|step_trace(_slice)?(_\d+)*\.csv"
)
_ARCHIVE_NAME = re.compile(r".*\.(zip|tar|tgz|tar\.gz)", re.IGNORECASE)
_SUMMARY_FILE = re.compile(
    r"(cluster_)?(communication\w*\.json|(step_trace_time|op_statistic|api_statistic)\w*\.csv)"
)


@dataclass(slots=True)
class Folder:
    """One folder, taken together with the profiler's output folders right inside it."""

    path: Path
    exported: list[Found] = field(default_factory=list)  # all of one run
    loose: list[Found] = field(default_factory=list)  # of any number of runs
    logs: list[Found] = field(default_factory=list)
    side_files: list[Path] = field(default_factory=list)
    archives: list[Path] = field(default_factory=list)
    foreign: list[Found] = field(default_factory=list)  # other tools' profiles
    problems: list[str] = field(default_factory=list)
    has_summaries: bool = False
    has_raw_data: bool = False
    is_capture: bool = False  # laid out by a profiler, whether or not anything in it opens

    @property
    def opens(self) -> bool:
        return bool(self.exported or self.loose)


def capture_folder(folder: Path) -> Path:
    """The rank's folder if this is a profiler's output folder inside one, or else the same."""
    parent = folder.parent
    if _is_output(folder) and (
        _CAPTURE_FOLDER.fullmatch(parent.name) or any(parent.glob("profiler_info*.json"))
    ):
        return parent
    return folder


def is_in_profile(file: Path) -> bool:
    """Whether a profiler may have written it, to judge by its name, folders and neighbours."""
    if any(_is_output(one) or _CAPTURE_FOLDER.fullmatch(one.name) for one in file.parents):
        return True
    if _SIDE_FILE.fullmatch(file.name) or _SUMMARY_FILE.fullmatch(file.name):
        return True
    names = (one.name for one in file.parent.glob("*"))
    return any(_MAIN_FILE.fullmatch(name) or PROFILER_INFO.fullmatch(name) for name in names)


def _is_output(folder: Path) -> bool:
    if folder.name in _OLD_OUTPUTS:
        return bool(DEVICE_FOLDER.fullmatch(folder.parent.name))
    return folder.name in (_PYTORCH_OUTPUT, _MSPROF_OUTPUT)


def _is_intermediate(folder: Path) -> bool:
    return (
        folder.name in ("data", "sqlite")
        and bool(_RAW.fullmatch(folder.parent.name))
        and (
            bool(MSPROF_FOLDER.fullmatch(folder.parent.parent.name))
            or any(folder.parent.glob("info.json*"))
        )
    )


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:  # a link to itself, or into a folder that may not be entered
        return False


class FolderSearch:
    """Breadth first, so that what lies near the top is found before the search gives up."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self.met_long_path = False
        self._seen: set[Path] = set()
        self._entries_left = MAX_UNRELATED_ENTRIES

    @property
    def gave_up(self) -> bool:
        return self._entries_left < 0

    def folders(self, top: Path) -> Iterator[Folder]:
        waiting = deque([top])
        while waiting and not self.gave_up:
            path = waiting.popleft()
            folder = Folder(capture_folder(path))
            before = self._entries_left
            files, inner = self._list(path, folder)
            outputs = [one for one in inner if _is_output(one)]
            inner = [one for one in inner if one not in outputs]
            self._take(files, folder.exported if _is_output(path) else folder.loose, folder)
            for output in outputs:
                exported, below = self._list(output, folder)
                inner += below
                self._take(exported, folder.exported, folder)
                if output.name == _MSPROF_OUTPUT:  # msprof puts the database one level up
                    folder.exported += [
                        one for one in folder.loose if one.role is FileRole.DATABASE
                    ]
                    folder.loose = [
                        one for one in folder.loose if one.role is not FileRole.DATABASE
                    ]
            has_info = any(PROFILER_INFO.fullmatch(one.name) for one in files)
            folder.is_capture = bool(outputs or has_info or _CAPTURE_FOLDER.fullmatch(path.name))
            folder.has_raw_data = any(
                one.name == "FRAMEWORK" or _is_intermediate(one) for one in inner
            )
            if folder.opens and not self.gave_up:
                self._entries_left = before  # so a large cluster is searched in full
            if folder.opens and folder.is_capture:
                repeats = MSPROF_FOLDER if not MSPROF_FOLDER.fullmatch(path.name) else _RAW
                inner = [one for one in inner if not repeats.fullmatch(one.name)]
            waiting += (
                one
                for one in inner
                if not _NEVER_SEARCHED.fullmatch(one.name) and not _is_intermediate(one)
            )
            yield folder

    def _list(self, path: Path, folder: Folder) -> tuple[list[Path], list[Path]]:
        """The files and the folders in a folder; nothing, if a link has led here before."""
        files: list[Path] = []
        inner: list[Path] = []
        real = Path(os.path.realpath(path))
        if real in self._seen:
            return files, inner
        self._seen.add(real)
        try:
            with os.scandir(path) as entries:
                for entry in entries:
                    self._progress.check()
                    self._entries_left -= 1
                    if self.gave_up:
                        break
                    (inner if _is_folder(entry) else files).append(path / entry.name)
        except OSError as error:
            folder.problems.append(unreadable(path, error))
        self.met_long_path |= any(map(is_too_long, files + inner))
        return sorted(files), sorted(inner)

    def _take(self, files: list[Path], into: list[Found], folder: Folder) -> None:
        for path in files:
            self._progress.check()
            if path.name.startswith("."):
                continue
            found = examine(path)
            expected = _MAIN_FILE.fullmatch(path.name)
            role = found.role if found.match.is_sure or expected else None
            if not role and _SIDE_FILE.fullmatch(path.name):
                if os.path.isfile(path) and os.access(path, os.R_OK):  # noqa: PTH113 (never raises)
                    folder.side_files.append(path)
                else:
                    folder.problems.append(found.refusal)
            elif _ARCHIVE_NAME.fullmatch(path.name):
                folder.archives.append(path)
            if role is FileRole.LOG:
                folder.logs.append(found)
            elif role is FileRole.ALONE:
                folder.loose.append(found)
            elif role:
                into.append(found)
            elif expected or found.is_damaged:
                folder.problems.append(found.refusal)
            elif found.foreign:
                folder.foreign.append(found)
            elif found.is_summary or _SUMMARY_FILE.fullmatch(path.name):
                folder.has_summaries = True

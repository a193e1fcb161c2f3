"""From the path that the user gave to the captures at it. `docs/inputs.md` has the rules."""

import os
import stat
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from npuscope.model.errors import InputError, NoProfileError, NotExportedError
from npuscope.model.progress import Progress
from npuscope.model.receipt import Origin, Source
from npuscope.model.text import first_names
from npuscope.model.windows_paths import extended, is_too_long
from npuscope.readers import sqlite
from npuscope.readers.discover.content import Found, examine, unreadable
from npuscope.readers.discover.identity import identify
from npuscope.readers.discover.layout import (
    MAX_UNRELATED_ENTRIES,
    Folder,
    FolderSearch,
    capture_folder,
)
from npuscope.readers.discover.runs import (
    Export,
    files_of,
    generations,
    names,
    runs_in,
    side_files,
    time_in,
)
from npuscope.readers.discover.traces import (
    iteration_in,
    runs_only,
    split_ranks,
    time_ns_in,
    with_capture_traces,
    with_replicas_apart,
)
from npuscope.readers.formats import FileRole, what_opens
from npuscope.readers.job import METADATA_FILE

_MAX_PROBLEMS_SHOWN = 5


def discover(path: Path, progress: Progress) -> list[Source]:
    """One source per rank and run, by rank and newest first. Raises `InputError` if none."""
    path = extended(path) if is_too_long(path) else path
    try:
        is_folder = stat.S_ISDIR(path.stat().st_mode)
    except OSError as error:
        raise InputError(unreadable(path.absolute(), error)) from error
    except ValueError as error:
        raise InputError(f"{str(path)!r} is not a valid path. Check it.") from error
    path = _real(path)
    if is_folder:
        return _in_tree(path, progress)
    return with_capture_traces(split_ranks(_alone(path), progress), path.parent)


def _alone(path: Path) -> Source:
    found = examine(path)
    if found.refusal:
        raise InputError(found.refusal)
    folder = capture_folder(path.parent)
    return _source(path, [found], folder if folder != path.parent else None)


def _in_tree(top: Path, progress: Progress) -> list[Source]:
    search = FolderSearch(progress)
    folders = list(search.folders(top))
    if search.met_long_path and extended(top) != top:
        return _in_tree(extended(top), progress)
    # Links can lead to one file by several ways.
    unique = {source.files: source for source in _sources_with_logs(folders)}
    runs, problems = runs_only(list(unique.values()), top)
    sources = []
    for run in sorted(runs, key=lambda one: one.path):
        try:
            sources += split_ranks(run, progress)
        except InputError as error:
            problems.append(f"{run.path} was left out: {error}")
    sources = with_replicas_apart(with_capture_traces(sources, top))
    sources.sort(
        key=lambda one: (one.recorded, one.recorded_ns or 0, one.iteration or 0), reverse=True
    )
    sources.sort(key=_whose)
    problems = _left_out(folders) + problems
    if search.gave_up:
        problems.insert(
            0,
            f"The search of {top} stopped after {MAX_UNRELATED_ENTRIES:,} unrelated files and "
            "folders. Open a folder closer to the capture.",
        )
    if not sources:
        why = _why_nothing(top, folders)
        kind = NotExportedError if isinstance(why, NotExportedError) else InputError
        raise kind(problems[0]) if problems else why
    left_out = (*_first_problems(problems), *_foreign(folders), *_packed(folders))
    return [for_each_export(one, lambda way: replace(way, left_out=left_out)) for one in sources]


def _first_problems(problems: list[str]) -> list[str]:
    more = len(problems) - _MAX_PROBLEMS_SHOWN
    rest = [f"{more:,} more files or folders were left out."] if more > 0 else []
    return problems[:_MAX_PROBLEMS_SHOWN] + rest


def _foreign(folders: list[Folder]) -> list[str]:
    """A refusal for each kind of other tools' profiles."""
    kinds: dict[str, list[Found]] = {}
    for found in (found for folder in folders for found in folder.foreign):
        assert found.foreign
        kinds.setdefault(found.foreign.what, []).append(found)
    return [
        first.refusal + (f" The same holds for {names(others)}." if others else "")
        for first, *others in kinds.values()
    ]


def _packed(folders: list[Folder]) -> list[str]:
    """An archive beside a folder of its name has been unpacked there."""
    searched = {folder.path for folder in folders}
    archives = [
        archive.name
        for folder in folders
        for archive in folder.archives
        if archive.parent / archive.stem.removesuffix(".tar") not in searched
    ]
    text = f"Archives were not searched: {first_names(archives)}. Open each by its own path."
    return [text] if archives else []


def for_each_export(source: Source, change: Callable[[Source], Source]) -> Source:
    return replace(change(source), alternatives=tuple(map(change, source.alternatives)))


def _whose(source: Source) -> tuple[bool, int]:
    """Without a rank, the device stands for it."""
    return (True, source.device or 0) if source.rank is None else (False, source.rank)


def _sources_with_logs(folders: list[Folder]) -> list[Source]:
    """A log joins the only profile of the nearest folder around it that has any, or opens alone."""
    sources = [(folder.path, source) for folder in folders for source in _sources_in(folder)]
    logs_alone = []
    for folder, log in ((one, log) for one in folders for log in _logs_in(one)):
        near = (
            [at for at, (path, _) in enumerate(sources) if path.is_relative_to(around)]
            for around in (folder.path, *folder.path.parents)
        )
        owners = next(filter(None, near), [])
        if len(owners) == 1 and _can_join(log, sources[owners[0]][1]):
            path, owner = sources[owners[0]]
            sources[owners[0]] = path, for_each_export(owner, partial(_with_log, log))
        else:
            logs_alone.append(log)
    return [source for _, source in sources] + logs_alone


def _logs_in(folder: Folder) -> list[Source]:
    """One source for each format."""
    return [
        _source(folder.path, [log for log in folder.logs if log.format is format_], None)
        for format_ in dict.fromkeys(log.format for log in folder.logs)
    ]


def _can_join(log: Source, profile: Source) -> bool:
    """Logs of two formats would use the same refs."""
    return profile.log is None or profile.log.format == log.format


def _with_log(log: Source, source: Source) -> Source:
    if source.log:
        log = replace(log, files=tuple(dict.fromkeys(source.log.files + log.files)))
    return replace(source, log=log, files=tuple(dict.fromkeys(source.files + log.files)))


def _sources_in(folder: Folder) -> list[Source]:
    sources = []
    runs = runs_in(folder)
    for run in runs:
        newest = files_of(run.database + run.text)
        alone = len(runs) == 1 and (folder.is_capture or len(newest) > 1)
        owns_folder = alone or newest[0] in folder.exported
        path = folder.path if owns_folder else newest[0].path
        beside = folder.side_files if owns_folder or len(runs) == 1 else []
        problems = run.warnings + _first_problems(folder.problems if len(runs) == 1 else [])
        metadata = [_real(folder.path) / METADATA_FILE] if owns_folder else []
        metadata = list(filter(os.path.isfile, metadata))
        ways: list[Source] = []
        for form, other in ((run.database, run.text), (run.text, run.database)):
            every = generations(form)
            for age, exports in enumerate(every):
                source = _source(path, files_of(exports), folder.path if owns_folder else None)
                first = ways[0] if ways else source
                ways.append(
                    replace(
                        source,
                        rank=source.rank if first.rank is None else first.rank,
                        notes=(*_choices(source.origin, other, age, len(every)), *run.notes),
                        warnings=(*(text for one in exports for text in one.warnings), *problems),
                        side_files=(*map(_real, side_files(beside, age)), *metadata),
                        export=age + 1,
                        exported=max(time_in(one.path.name) for one in files_of(exports)),
                    )
                )
        sources.append(replace(ways[0], alternatives=tuple(ways[1:])))
    return sources


def _choices(origin: Origin, other: list[Export], age: int, count: int) -> list[str]:
    notes = []
    if other:
        read, option = ("database", "text") if origin is Origin.DATABASE else ("text", "database")
        notes.append(
            f"The {read} export was read, and not {names(files_of(other))}. To switch, use the "
            f"list in the window's top bar, or --source {option}."
        )
    if count > 1:
        notes.append(
            f"Export {age + 1} of {count} was read; 1 is the newest. To switch, use the list in "
            "the window's top bar, or --export N."
        )
    return notes


def _source(path: Path, found: list[Found], folder: Path | None) -> Source:
    files = tuple(_real(one.path) for one in found)
    if wal := sqlite.pending_wal(files[0]):
        files += (wal,)
    who = identify(found[0], folder)
    format_ = found[0].format
    assert format_
    is_database = format_.role in (FileRole.DATABASE, FileRole.CACHE)
    origin = Origin.DATABASE if is_database else Origin.TEXT
    recorded = time_in((folder or path).name)
    if (recorded_ns := time_ns_in(found[0].path.name)) is not None:
        recorded = f"{datetime.fromtimestamp(recorded_ns // 10**9, UTC):%Y-%m-%d %H:%M:%S} UTC"
    return Source(
        format_.package,
        _real(path),
        files,
        who.rank,
        who.device,
        who.host,
        origin=origin,
        recorded=recorded,
        recorded_ns=recorded_ns,
        iteration=iteration_in(found[0].path),
        labels=("",) if found[0].match.is_merged else (),  # until `split_ranks` has found them
    )


def _left_out(folders: list[Folder]) -> list[str]:
    """Why each folder that should have given a source gave none."""
    opened = {above for one in folders if one.opens for above in (one.path, *one.path.parents)}
    captures = {folder.path for folder in folders if folder.is_capture}
    raw = {above for one in folders if one.has_raw_data for above in (one.path, *one.path.parents)}
    problems = []
    for folder in folders:
        if folder.opens:
            if folder.problems and len(runs_in(folder)) > 1:  # an only run has them as warnings
                problems += folder.problems
            continue
        problems += folder.problems
        outermost = folder.is_capture and folder.path.parent not in captures
        if outermost and folder.path not in opened and not folder.problems:
            if folder.path in raw:
                problems.append(_not_exported(folder.path))
            elif folder.has_summaries:
                problems.append(_only_summaries(folder.path))
    return problems


def _why_nothing(top: Path, folders: list[Folder]) -> InputError:
    if any(folder.has_raw_data for folder in folders):
        return NotExportedError(_not_exported(top))
    if any(folder.has_summaries for folder in folders):
        return InputError(_only_summaries(top))
    if refusals := _foreign(folders):
        return NoProfileError(
            "\n".join([f"The folder {top} holds no profile that npuscope reads.", *refusals])
        )
    if archives := [archive for folder in folders for archive in folder.archives]:
        return NoProfileError(
            f"The folder {top} holds no profile, but it holds archives. Open them themselves, "
            f"such as {archives[0]}."
        )
    if not folders[0].problems and not any(top.iterdir()):
        return NoProfileError(f"The folder {top} is empty. {what_opens()}")
    return NoProfileError(f"The folder {top} holds no profile. {what_opens()}")


def _not_exported(folder: Path) -> str:
    if folder.name.endswith("_ascend_ms"):
        command = f"mindspore.profiler.profiler.analyse({str(folder)!r}) in Python"
    elif any(folder.glob("FRAMEWORK")) or folder.name.endswith("_ascend_pt"):
        command = f"torch_npu.profiler.profiler.analyse({str(folder)!r}) in Python"
    else:
        command = f'msprof --export=on --output="{folder}"'
    return (
        f"{folder} holds raw data that has not been exported yet. On a machine with CANN, run "
        f"{command}, then open the folder again."
    )


def _only_summaries(folder: Path) -> str:
    return (
        f"{folder} holds only summaries, without a timeline or kernels. Copy the rank's "
        "database, trace_view.json or kernel_details.csv too."
    )


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))

"""Which files of a folder belong to one run, and which of them are read."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from npuscope.model.text import first_names
from npuscope.readers.chrome.parts import ITERATION_FILE, iteration_of
from npuscope.readers.discover.content import Found
from npuscope.readers.discover.layout import Folder
from npuscope.readers.formats import FileRole, Format

_NAME = re.compile(
    r"(?P<stem>.*?)(?:_slice_(?P<slice>\d+))?(?:_(?P<stamp>\d{14,17}))?(?P<suffix>(\.[a-z]+)*)",
    re.DOTALL,
)
_STANDARD_STEM = re.compile(r"ascend_\w+?_profiler|trace_view|kernel_details|msprof|op_summary")
# msprof also writes these parts of its timeline as files of their own.
_TIMELINE_PART = re.compile(
    r"(hccl|step_trace|task_time|acl|ge|ge_op_execute|runtime_api|ai_stack_time|thread_group"
    r"|msprof_tx)(_slice)?(_\d+)*\.json|task_time(_slice)?(_\d+)*\.csv"
)
_ALL_MODELS = 0xFFFFFFFF  # its file overlaps those of the single models
_STAMP = re.compile(r"(?<!\d)(20\d\d)([01]\d)([0-3]\d)([0-2]\d)([0-5]\d)([0-5]\d)\d{0,3}(?!\d)")
_OPEN_ALONE = "To see such a file, open it alone."


@dataclass(slots=True)
class Export:
    """One file, or the slices of one in order."""

    files: list[Found]
    tag: str  # what its name adds to the profiler's own: "rank3" of trace_view_rank3.json
    warnings: list[str] = field(default_factory=list)
    older: list["Export"] = field(default_factory=list)  # newest first

    @property
    def role(self) -> FileRole | None:
        return self.files[0].role


@dataclass(slots=True)
class RunFiles:
    """Each of its two forms is empty, or the newest exports that are read together."""

    database: list[Export]
    text: list[Export]  # a trace, a kernel table or both; or a file that stands alone
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def generations(newest: list[Export]) -> list[list[Export]]:
    """Newest first. A file that was exported less often than its partner serves again."""
    count = max((1 + len(export.older) for export in newest), default=0)
    return [
        [[export, *export.older][min(age, len(export.older))] for export in newest]
        for age in range(count)
    ]


def side_files(paths: list[Path], age: int) -> tuple[Path, ...]:
    """Of each table, the export that is `age` older than its newest, or else its oldest."""
    exports = _exports([Found(path) for path in paths], stamps_are_exports=True)
    every = generations(exports)
    chosen = every[min(age, len(every) - 1)] if every else []
    return tuple(found.path for export in chosen for found in export.files)


def time_in(name: str) -> str:
    stamps = _STAMP.findall(name)
    return "{}-{}-{} {}:{}:{}".format(*stamps[-1]) if stamps else ""


def runs_in(folder: Folder) -> list[RunFiles]:
    exported = [_one_run(_exports(folder.exported))] if folder.exported else []
    loose = _exports(folder.loose)
    runs = exported + _loose_runs(loose)
    for cache in (export for export in loose if export.role is FileRole.CACHE):
        _place_cache(cache, runs)
    return runs + [RunFiles([], [export]) for export in loose if export.role is FileRole.ALONE]


def _place_cache(cache: Export, runs: list[RunFiles]) -> None:
    """Insight's cache is a run of its own only if what it was made from is not there."""
    # The cache of a file that was opened alone has that file's stem in front.
    stem, marked, _ = cache.files[0].path.name.partition("_mindstudio_insight_data")
    for run in runs:
        first = (run.database + run.text)[0]
        is_source = not marked or any(one.path.name.startswith(f"{stem}.") for one in first.files)
        if first.role in (FileRole.DATABASE, FileRole.TRACE) and is_source:
            run.notes.append(
                f"The main export was read in place of {names(cache.files)}. {_OPEN_ALONE}"
            )
            return
    runs.append(RunFiles([cache], []))


def _one_run(exports: list[Export]) -> RunFiles:
    best: dict[FileRole | None, Export] = {}
    for export in sorted(exports, key=_preference):
        best.setdefault(export.role, export)
    if FileRole.DATABASE in best or FileRole.TRACE in best:
        best.pop(FileRole.CACHE, None)
    run = RunFiles(
        [best[role] for role in (FileRole.DATABASE, FileRole.CACHE) if role in best],
        [best[role] for role in (FileRole.TRACE, FileRole.KERNEL_TABLE) if role in best],
    )
    unread = [one for export in exports if export not in best.values() for one in export.files]
    if copies := [one for one in unread if _is_copy(one, run)]:
        run.notes.append(f"The main export was read in place of {names(copies)}. {_OPEN_ALONE}")
    if others := [one for one in unread if not _is_copy(one, run)]:
        run.warnings.append(
            f"Files that hold events were left out, because the main export was read in place of "
            f"{names(others)}. {_OPEN_ALONE}"
        )
    return run


def _is_copy(found: Found, run: RunFiles) -> bool:
    """Whether its events are in what is read."""
    read = (one.path for export in run.database + run.text for one in export.files)
    return found.role is FileRole.CACHE or (
        bool(_TIMELINE_PART.fullmatch(found.path.name))
        and any(_STANDARD_STEM.match(path.name) and path.suffix != ".csv" for path in read)
    )


def _preference(export: Export) -> tuple[bool, int, str]:
    """The profiler's own names first, then the shortest addition to them."""
    name = export.files[0].path.name
    return not _STANDARD_STEM.match(name), len(export.tag), name


def _loose_runs(exports: list[Export]) -> list[RunFiles]:
    """Files that no profiler's folder holds together are paired by their names."""
    databases, traces, tables = (
        [export for export in exports if export.role is role]
        for role in (FileRole.DATABASE, FileRole.TRACE, FileRole.KERNEL_TABLE)
    )
    groups = [[database] for database in databases]
    for export in traces + tables:
        open_groups = [
            group for group in groups if all(other.role is not export.role for other in group)
        ]
        partners = [group for group in open_groups if group[0].tag == export.tag]
        if len(databases) == 1 and not export.tag:
            partners = [group for group in open_groups if group is groups[0]]
        elif not databases and len(traces) == len(tables) == 1 and not _marked_apart(exports):
            partners = open_groups
        if partners:
            partners[0].append(export)
        else:
            groups.append([export])
    return [_one_run(group) for group in groups]


def _marked_apart(exports: list[Export]) -> bool:
    """As trace_view_before.json and kernel_details_after.csv are."""
    standard = all(_STANDARD_STEM.match(export.files[0].path.name) for export in exports)
    return standard and len({export.tag for export in exports} - {""}) > 1


def _exports(files: list[Found], stamps_are_exports: bool = False) -> list[Export]:
    families: dict[tuple[str, str, Format | None], list[tuple[int, int, Found]]] = defaultdict(list)
    for found in files:
        name = _NAME.fullmatch(found.path.name)
        assert name
        stem, stamp = name["stem"], name["stamp"] or ""
        # Otherwise the time is that of a run.
        if not (stamps_are_exports or _STANDARD_STEM.match(stem)):
            stem, stamp = stem + stamp, ""
        families[stem, name["suffix"], found.format].append(
            (int(stamp or 0), int(name["slice"] or -1), found)
        )
    return _with_iterations_joined(
        [_newest(stem, members) for (stem, _, _), members in families.items()]
    )


def _with_iterations_joined(exports: list[Export]) -> list[Export]:
    """Older msprof writes a file for each iteration of each model on a device."""
    whole = []
    iterations: dict[tuple[str, str, FileRole | None], list[Export]] = defaultdict(list)
    for export in exports:
        name = ITERATION_FILE.match(export.files[0].path.name)
        if name and int(name["model"]) != _ALL_MODELS:
            iterations[name["kind"], name["device"], export.role].append(export)
        else:
            whole.append(export)
    for (_, device, _), parts in iterations.items():
        parts.sort(key=lambda part: iteration_of(part.files[0].path))
        newest, *older = (
            Export(files_of(same_age), device, [text for one in same_age for text in one.warnings])
            for same_age in generations(parts)
        )
        newest.older = older
        whole.append(newest)
    return whole


def files_of(exports: list[Export]) -> list[Found]:
    return [found for export in exports for found in export.files]


def _newest(stem: str, members: list[tuple[int, int, Found]]) -> Export:
    """Slices of one export may be stamped seconds apart, so an export ends where one repeats."""
    every: list[dict[int, Found]] = []
    for _, number, found in sorted(members, key=lambda member: member[:2]):
        if not every or number in every[-1] or number < 0 or -1 in every[-1]:
            every.append({})
        every[-1][number] = found
    tag = _STANDARD_STEM.sub("", stem).strip("_-. ")
    newest, *older = (_export(slices, tag) for slices in reversed(every))
    newest.older = older
    return newest


def _export(slices: dict[int, Found], tag: str) -> Export:
    export = Export([slices[number] for number in sorted(slices)], tag)
    if max(slices) >= len(slices):
        export.warnings.append(
            f"Slices are missing from the export that ends with {names(export.files[-1:])}. "
            "Copy all of its files."
        )
    return export


def names(files: list[Found]) -> str:
    return first_names(found.path.name for found in files)

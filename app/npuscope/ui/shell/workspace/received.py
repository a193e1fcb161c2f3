"""Tells a workspace file from the other paths that the user gave. This runs before Qt loads."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from npuscope.model.progress import Progress
from npuscope.run.opened import Opened, open_paths
from npuscope.ui.shell.workspace.document import Document, is_workspace, read_document


@dataclass(frozen=True, slots=True)
class WorkspaceFile:
    path: Path
    document: Document
    hints: Sequence[Path]  # the paths that came with it
    problems: Sequence[str]
    rules: Sequence[Path] = ()  # for its capture


def open_any(
    paths: Sequence[Path], progress: Progress, rules: Sequence[Path]
) -> Opened | WorkspaceFile:
    """What a workspace file was made for is found later, among what is open by then."""
    if not (files := [path for path in paths if is_workspace(path)]):
        return open_paths(paths, progress, rules)
    hints = [path for path in paths if path not in files]
    others = [f"One workspace opens at a time. Open {file} next." for file in files[1:]]
    return WorkspaceFile(files[0], read_document(files[0]), hints, others, rules)

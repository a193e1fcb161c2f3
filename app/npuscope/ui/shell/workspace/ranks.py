"""The markers of the ranks that are not on show, into a workspace file and out of one."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from npuscope.model.errors import InputError
from npuscope.model.progress import Progress
from npuscope.run.model import Run
from npuscope.ui.shell.workspace.document import RankMarkers, Subject
from npuscope.ui.shell.workspace.store import WorkspaceStore, joined
from npuscope.ui.shell.workspace.subjects import subject_of
from npuscope.ui.translation import tr


def saved_markers(
    run: Run, shown: Subject | None, store: WorkspaceStore, progress: Progress
) -> tuple[RankMarkers, ...]:
    others = (one for one in _subjects(run, progress) if not (shown and one.key == shown.key))
    ranks = (RankMarkers(one.key, store.fetch(one).base.timeline.markers) for one in others)
    return tuple(rank for rank in ranks if rank.markers)


def add_markers(
    run: Run, ranks: Sequence[RankMarkers], store: WorkspaceStore, progress: Progress
) -> list[str]:
    """Adds them to each rank's own. Gives the reasons why some were not added."""
    sent, problems = {rank.key: rank.markers for rank in ranks}, []
    for subject in _subjects(run, progress):
        if markers := sent.pop(subject.key, ()):
            entry = store.fetch(subject)
            own = entry.base.timeline
            timeline = replace(own, markers=joined(own.markers, markers))
            merged = replace(entry.base, capture=subject, timeline=timeline)
            problems.append(store.put(entry, merged).result().problem)
    if sent:
        words = tr("Ranks with markers in the workspace that were not found: {0}.")
        problems.append(words.format(len(sent)))
    return list(filter(None, problems))


def _subjects(run: Run, progress: Progress) -> Iterator[Subject]:
    for export in (export for source in run.sources for export in source.exports):
        progress.check()
        with suppress(InputError):  # that rank says why
            yield subject_of(export)

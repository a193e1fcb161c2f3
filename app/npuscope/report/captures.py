"""One self-contained HTML file about one or more captures."""

from collections.abc import Iterable

from npuscope.analysis.ranks.diagnosis import Diagnosis
from npuscope.model.files import OutputFile
from npuscope.model.progress import Progress
from npuscope.model.translation import in_language, restate, say
from npuscope.model.work import NO_USER_PEAKS, UserPeaks
from npuscope.output.html import Html, tag
from npuscope.report.page import REPORT, write_page
from npuscope.report.ranks import job_parts
from npuscope.report.sections import capture_parts, definitions
from npuscope.store.capture import Capture


def write_report(
    captures: Iterable[Capture],
    output: OutputFile,
    progress: Progress,
    job: Diagnosis | None = None,
    language: str = "en",
    peaks: UserPeaks = NO_USER_PEAKS,
) -> None:
    """A section for each capture, which need stay open only until the next is asked for."""
    output.check(REPORT)
    sections: list[tuple[str, str, Iterable[Html]]] = []
    left_out: dict[str, None] = {}
    is_synthetic = False
    for number, capture in enumerate(captures, 1):  # opening one stores English
        rank, name = capture.identity.rank, capture.source.shown_path.name
        title = name if rank is None else f"Rank {rank}: {name}"
        with in_language(language):
            sections.append((f"capture-{number}", title, capture_parts(capture, progress, peaks)))
        left_out |= dict.fromkeys(capture.source.left_out)
        is_synthetic |= capture.identity.synthetic
    progress.check()
    with in_language(language):
        if job:
            sections.insert(0, ("ranks", say("All ranks"), job_parts(job)))
        sections.append(("definitions", say("Definitions"), definitions()))
        write_page(
            output,
            say("npuscope report (synthetic data)") if is_synthetic else say("npuscope report"),
            tag("nav", *(tag("a", title, href=f"#{key}") for key, title, _ in sections)),
            *(tag("p", restate(text), class_="warning") for text in left_out),
            *(tag("section", tag("h2", title), *parts, id=key) for key, title, parts in sections),
        )

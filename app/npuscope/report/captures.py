"""One self-contained HTML file about one or more captures."""

from collections.abc import Iterable

from npuscope.analysis.ranks.diagnosis import Diagnosis
from npuscope.model.files import OutputFile
from npuscope.model.progress import Progress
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
) -> None:
    """A section for each capture, which need stay open only until the next is asked for."""
    output.check(REPORT)
    sections: list[Html] = []
    links: list[Html] = []
    if job:
        sections.append(tag("section", tag("h2", "All ranks"), *job_parts(job), id="ranks"))
        links.append(tag("a", "All ranks", href="#ranks"))
    left_out: dict[str, None] = {}
    is_synthetic = False
    for number, capture in enumerate(captures, 1):
        rank, name = capture.identity.rank, capture.source.shown_path.name
        title = name if rank is None else f"Rank {rank}: {name}"
        parts = capture_parts(capture, progress)
        sections.append(tag("section", tag("h2", title), *parts, id=f"capture-{number}"))
        links.append(tag("a", title, href=f"#capture-{number}"))
        left_out |= dict.fromkeys(capture.source.left_out)
        is_synthetic |= capture.identity.synthetic
    progress.check()
    write_page(
        output,
        "npuscope report (synthetic data)" if is_synthetic else "npuscope report",
        tag("nav", *links, tag("a", "Definitions", href="#definitions")),
        *(tag("p", text, class_="warning") for text in left_out),
        *sections,
        tag("section", tag("h2", "Definitions"), *definitions(), id="definitions"),
    )

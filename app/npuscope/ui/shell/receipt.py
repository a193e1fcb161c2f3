"""Words for what is open: its title, its totals and what was read."""

import json
import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QWidget

from npuscope.graph.model import Model
from npuscope.model.receipt import Identity, Origin, Remark, Source, distinct_tail
from npuscope.model.text import printable
from npuscope.model.timeline import Section
from npuscope.model.units import short_duration
from npuscope.run.rules import rule_text
from npuscope.store.capture import Capture
from npuscope.ui.translation import tr, tr_remark
from npuscope.ui.widgets.sections_dialog import SectionsDialog, remark_sections

_SEPARATOR = " · "

_PATH_START = r"(?<![^\s(\[“\"'（：，；。])"
_FOLDER = r"[\\/](?:[^\s\\/.,:;，：；。]++ ){0,3}[^\s\\/，：；。]++"  # its name may have spaces
_OUTER_FOLDERS = re.compile(rf"{_PATH_START}(?:[A-Za-z]:|\\)?(?:{_FOLDER})+(?={_FOLDER}[\\/])")


def _identity_fields(who: Identity | Source) -> list[tuple[str, str]]:
    fields = (tr("Rank"), who.rank), (tr("Device"), who.device), (tr("Host"), who.host)
    return [(label, str(value)) for label, value in fields if value is not None]


def _identity_parts(who: Identity | Source) -> list[str]:
    return [f"{label} {value}" for label, value in _identity_fields(who)]


def source_labels(sources: Sequence[Source]) -> list[str]:
    """A different line for each: runs of one rank get their time, and if need be their path."""
    runs = Counter(source.rank for source in sources)
    labels = [
        _SEPARATOR.join(
            filter(None, [*_identity_parts(one), one.recorded if runs[one.rank] > 1 else ""])
        )
        for one in sources
    ]
    uses = Counter(labels)
    paths = [source.shown_path for source in sources]
    for index, source in enumerate(sources):
        if source.rank is None or uses[labels[index]] > 1:
            place = str(distinct_tail(paths[index], paths))
            labels[index] = _SEPARATOR.join(filter(None, [labels[index], place]))
    return labels


def run_index(capture: Capture, sources: Sequence[Source]) -> int:
    return next(at for at, source in enumerate(sources) if capture.source in source.exports)


def export_label(export: Source) -> str:
    form = tr("Database") if export.origin is Origin.DATABASE else tr("Text files")
    if export.export == 1:
        return form
    return tr("{form}, older: {when}").format(form=form, when=export.exported or export.export)


def without_folders(text: str, paths: Sequence[Path]) -> str:
    """Names files from the paths that the user opened, which is short and is what they know.

    Any other file is named with its own folder alone.
    """
    for path in paths:
        if len(folder := str(path.absolute().parent)) > 1:
            text = re.sub(_PATH_START + re.escape(folder + os.sep), "", text)
    return _OUTER_FOLDERS.sub("…", text)


def run_title(paths: Sequence[Path]) -> str:
    """With its folder, since runs often differ only in that."""
    return (
        printable(
            "/".join(filter(None, (paths[0].absolute().parent.name, paths[0].absolute().name)))
        )
        if paths
        else ""
    )


def _marked(name: str, synthetic: bool) -> str:
    return tr("{name} (synthetic)").format(name=name) if synthetic else name


def graph_title_of(model: Model) -> str:
    return _marked(model.source.path.name if model.source else model.root.name, model.synthetic)


def title_of(capture: Capture) -> str:
    name = _marked(capture.source.shown_path.name, capture.identity.synthetic)
    return _SEPARATOR.join([name, *_identity_parts(capture.identity)])


def identity_of(capture: Capture) -> str:
    """The host's name can be long, and the window's title has it."""
    return _SEPARATOR.join(_identity_parts(replace(capture.identity, host=None)))


def warnings_of(capture: Capture) -> list[Remark | str]:
    return [*capture.receipt.warnings, *capture.source.left_out]


def files_read_label(capture: Capture) -> str:
    """It counts the warnings, as the banner does. Without any, it counts the notes."""
    if count := len(warnings_of(capture)):
        text = tr("Files read · 1 warning") if count == 1 else tr("Files read · {count} warnings")
    elif count := len(capture.receipt.notes):
        text = tr("Files read · 1 note") if count == 1 else tr("Files read · {count} notes")
    else:
        text = tr("Files read")
    return text.format(count=count)


def status_of(capture: Capture) -> str:
    summary = capture.summary
    if capture.is_partial:
        return tr("{kernels:,} kernels so far").format(kernels=summary.kernels)
    counts = tr("{slices:,} slices · {kernels:,} kernels")
    length = short_duration(summary.focus_end_ns - summary.focus_start_ns)
    return counts.format(slices=summary.slices, kernels=summary.kernels) + _SEPARATOR + length


def _readable_facts(facts: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """A JSON object gives its settings that have a value. Pointers tell a reader nothing."""
    for label, text in facts.items():
        try:
            value = json.loads(text)
        except (ValueError, RecursionError):
            value = None
        if isinstance(value, dict):
            text = ", ".join(f"{key}={one}" for key, one in value.items() if one != "")
        if text and not label.startswith("Allocator stream pointers"):
            yield label, text


class ReceiptDialog(SectionsDialog):
    def __init__(self, capture: Capture, parent: QWidget) -> None:
        super().__init__(tr("Files read"), title_of(capture), self._sections(capture), parent)

    @staticmethod
    def _sections(capture: Capture) -> list[Section]:
        summary, source = capture.summary, capture.source
        contents = (
            (tr("Slices"), f"{summary.slices:,}"),
            (tr("Kernels"), f"{summary.kernels:,}"),
            *(
                (tr("Flows: {kind}").format(kind=kind), f"{count:,}")
                for kind, count in summary.flows_by_kind.items()
            ),
            (tr("Counter samples"), f"{summary.counter_samples:,}"),
            (tr("Steps"), f"{len(capture.steps):,}"),
            (tr("Length"), short_duration(summary.end_ns - summary.start_ns)),
        )
        facts = (
            *_identity_fields(capture.identity),
            (tr("Read from"), export_label(source)),
            *_readable_facts(capture.identity.facts),
        )
        lists = (
            (
                tr("Kernel rules, of which the first that fits decides"),
                map(rule_text, source.rules),
            ),
            (tr("Files used"), source.shown(source.files)),
            (tr("Tables exported with them"), source.shown(source.side_files)),
            (tr("Traces of graph capture"), source.shown(source.capture_traces)),
            (tr("Left out, outside this capture"), map(tr_remark, source.left_out)),
        )
        return [
            *remark_sections(capture.receipt),
            *(Section(title, tuple(("•", one) for one in texts)) for title, texts in lists),
            Section(tr("Facts"), facts),
            Section(tr("Contents"), contents),
        ]

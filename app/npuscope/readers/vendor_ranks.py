"""Ranks of which there are only the vendor's summaries: in their own folders, or in one
`cluster_analysis_output`."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from npuscope.model import side_tables
from npuscope.model.arrays import NONE
from npuscope.model.errors import InputError
from npuscope.model.progress import Progress
from npuscope.model.receipt import Identity, Receipt
from npuscope.model.side_tables import SideTable
from npuscope.readers.ascend_db.database import as_text, open_database
from npuscope.readers.discover.content import Found, examine
from npuscope.readers.discover.identity import identify
from npuscope.readers.discover.layout import FolderSearch
from npuscope.readers.job import METADATA_FILE
from npuscope.readers.vendor import read_side_file
from npuscope.readers.vendor.communication import load_json
from npuscope.readers.vendor.figures import VendorTables, step_name

_STEP_TIMES = (
    "computing communication_not_overlapped overlapped communication free stage bubble "
    "communication_not_overlapped_and_exclude_receive preparing"
)
_COLUMNS = {
    "StepTraceTime": f"type index step {_STEP_TIMES}",
    "Time": "rank_id step hccl_op_name group_name start_timestamp elapsed_time",
    "Matrix": "step hccl_op_name transport_type src_rank dst_rank transit_size transit_time "
    "group_name",
}
_CLUSTER_TEXT = ("step_trace_time.csv", "communication.json", "communication_matrix.json")
_WANTED = re.compile(r"analysis\.db|communication|step_trace_time")
_HEAD_CHARACTERS = 1 << 14
_Rows = dict[str, list[tuple[Any, ...]]]


@dataclass(slots=True)
class VendorRank:
    who: Identity
    files: list[Path]
    tables: dict[str, SideTable]
    receipt: Receipt = field(default_factory=Receipt)
    has_global_ranks: bool = False  # in its matrix; otherwise they are places in a group


def find_vendor_ranks(path: Path, progress: Progress) -> list[VendorRank]:
    """Those in folders of their own come first. A rank can be in both."""
    if not path.is_dir():
        return _cluster(path, _database_rows(path)) if examine(path).is_summary else []
    own, shared = [], []
    for folder in FolderSearch(progress).folders(path):
        files = [one for one in folder.side_files if _WANTED.match(one.name)]
        if files and not folder.opens:
            own.append(_rank(folder.path, files))
        if (database := folder.path / "cluster_analysis.db").is_file():
            shared += _cluster(database, _database_rows(database))
        elif any((folder.path / f"cluster_{name}").is_file() for name in _CLUSTER_TEXT):
            shared += _cluster(folder.path, _text_rows(folder.path))
    return own + shared


def _rank(folder: Path, files: list[Path]) -> VendorRank:
    rank = VendorRank(identify(Found(files[0]), folder), files, {})
    files = [*files, *filter(Path.is_file, folder.glob(METADATA_FILE))]
    for file in sorted(files, key=lambda one: one.suffix == ".db"):  # the text rounds its figures
        try:
            rank.tables |= read_side_file(file, rank.receipt, rank.who)[1]
        except (InputError, OSError) as error:
            rank.receipt.warn(f"A side file was left out: {error}")
    rank.tables = {name: side_tables.joined(name, [one]) for name, one in rank.tables.items()}
    if rank.who.device is None:
        rank.who.device = _device(folder, rank.tables)
    return rank


def _device(folder: Path, found: dict[str, SideTable]) -> int | None:
    """Older step tables lack it, but the memory tables name it."""
    steps = found.get(side_tables.VENDOR_STEPS)
    named = set(steps["device"].tolist()) if steps else set()
    if named <= {NONE} and (sheet := min(folder.glob("**/memory_record.csv"), default=None)):
        with sheet.open(encoding="utf-8", errors="replace") as file:
            named = set(map(int, re.findall(r"NPU:(\d{1,5})", file.read(_HEAD_CHARACTERS))))
    return int(min(named)) if len(named) == 1 and NONE not in named else None


def _cluster(path: Path, rows: _Rows) -> list[VendorRank]:
    receipt = Receipt()
    ranks: defaultdict[int, VendorTables] = defaultdict(lambda: VendorTables(path, receipt))

    def of(rank: object) -> VendorTables:
        if re.fullmatch("[0-9]{1,9}", text := as_text(rank)):
            return ranks[int(text)]
        receipt.warn("Rows without a rank were skipped", 1, path.name)
        return VendorTables(path, receipt)

    for kind, rank, step, *times_us in rows["StepTraceTime"]:
        if kind == "rank":
            of(rank).add_step(step_name(as_text(step)), None, times_us)
    for rank, step, name, group, start_us, elapse_ms in rows["Time"]:
        operation = step_name(as_text(step)), as_text(name), as_text(group)
        of(rank).add_collective(operation, "", start_us, [elapse_ms, None, None, None, None])
    for step, name, link, source, target, size_mb, time_ms, group in rows["Matrix"]:
        operation = step_name(as_text(step)), as_text(name), as_text(group)
        of(source).add_pair(operation, "", as_text(link), (source, target), size_mb, time_ms)
    return [
        VendorRank(Identity(n), [path], one.tables(), receipt, True)
        for n, one in sorted(ranks.items())
    ]


def _database_rows(path: Path) -> _Rows:
    rows: _Rows = {kind: [] for kind in _COLUMNS}
    with open_database(path) as db:
        for table in db.tables:
            found = re.fullmatch("Cluster(?:CommAnalyzer|Communication)?(.*)", table)
            if found and found[1] in _COLUMNS:
                rows[found[1]] = db.select(table, _COLUMNS[found[1]].split())
    return rows


def _text_rows(folder: Path) -> _Rows:
    sheet, times, matrix = (folder / f"cluster_{name}" for name in _CLUSTER_TEXT)
    rows: _Rows = {kind: [] for kind in _COLUMNS}
    if sheet.is_file():
        try:
            with sheet.open(encoding="utf-8-sig", errors="replace", newline="") as file:
                lines = list(csv.DictReader(file))
        except csv.Error as error:
            raise InputError(f"{sheet} is damaged ({error}). Copy it again.") from error
        for line in lines:
            cells = {"_".join(re.findall("[a-z]+", str(k).lower())): v for k, v in line.items()}
            rows["StepTraceTime"].append(tuple(map(cells.get, _COLUMNS["StepTraceTime"].split())))
    for (_, step, title, rank), entry in _leaves(load_json(times) if times.is_file() else {}, 4):
        name, _, group = title.partition("@")
        for _, info in _leaves({"": entry.get("Communication Time Info")}, 1):
            start_us, elapse_ms = info.get("Start Timestamp(us)"), info.get("Elapse Time(ms)")
            rows["Time"].append((rank, step, name, group, start_us, elapse_ms))
    for (_, step, title, pair), info in _leaves(load_json(matrix) if matrix.is_file() else {}, 4):
        name, _, group = title.partition("@")
        amounts = info.get("Transit Size(MB)"), info.get("Transit Time(ms)")
        link, ends = info.get("Transport Type"), pair.partition("-")[::2]
        rows["Matrix"].append((step, name, link, *ends, *amounts, group))
    return rows


def _leaves(tree: object, depth: int) -> Iterator[tuple[tuple[str, ...], dict[str, Any]]]:
    """The objects at a depth, with the keys that lead to each."""
    if isinstance(tree, dict) and not depth:
        yield (), tree
    elif isinstance(tree, dict):
        for key, child in tree.items():
            yield from (((key, *keys), leaf) for keys, leaf in _leaves(child, depth - 1))

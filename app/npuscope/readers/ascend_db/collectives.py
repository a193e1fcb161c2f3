"""The arguments of collectives, and of the tasks on their planes."""

from npuscope.model.arrays import NONE, Ints
from npuscope.model.columns import Texts
from npuscope.readers.ascend_db import keys
from npuscope.readers.ascend_db.scan import Columns, KeyedTable, Scan
from npuscope.readers.collectives import CollectiveArguments, PlaneArguments
from npuscope.readers.meaning.collectives import link_between_devices

OP_COLUMNS = ("dataType", "count")
TASK_COLUMNS = ("srcRank", "dstRank", "size", "transportType", "linkType")


def add_arguments(scan: Scan, ops: Columns) -> None:
    types = _enum(scan, "ENUM_HCCL_DATA_TYPE", ops["dataType"]).tolist()
    arguments = map(CollectiveArguments, types, ops["count"].clip(NONE).tolist())
    scan.collector.collectives.update(zip(ops["ref"].tolist(), arguments, strict=True))


def add_plane_arguments(scan: Scan, ref: Ints, planes: KeyedTable, rows: Ints) -> None:
    if not len(ref):
        return
    source, target, size_bytes, transport, link = (planes.take(key, rows) for key in TASK_COLUMNS)
    examples, codes = keys.group(transport, link)
    transports = _enum(scan, "ENUM_HCCL_TRANSPORT_TYPE", transport[examples]).tolist()
    links = _enum(scan, "ENUM_HCCL_LINK_TYPE", link[examples]).tolist()
    names = Texts(codes, list(map(link_between_devices, transports, links)))
    scan.collector.plane_tasks.append(PlaneArguments(ref, source, target, size_bytes, names))


def _enum(scan: Scan, table: str, ids: Ints) -> Texts:
    if scan.db.has("ENUM_MEMORY") and not scan.db.has(table):  # the oldest files use STRING_IDS
        return scan.text_column(ids)
    names = scan.db.enum(table)
    distinct, codes = keys.factorize(ids)
    return Texts(codes, [names.get(one, "") for one in distinct.tolist()])

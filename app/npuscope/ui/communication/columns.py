"""The Communication panel's tables, with the definition of each figure."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from PySide6.QtCore import QObject

from npuscope.analysis.communication.collectives import Link
from npuscope.analysis.communication.transfers import Origin, Total, Traffic, gigabytes_per_second
from npuscope.model.arrays import Ints
from npuscope.model.columns import Texts
from npuscope.ui.widgets.table import Column, Form


class CommunicationColumns(QObject):
    def of_totals(self, totals: Sequence[Total]) -> list[Column]:
        def values(key: str) -> Ints:
            return np.array([getattr(total, key) for total in totals])

        return [
            Column("type", self.tr("Type"), Form.TEXT, [total.type for total in totals]),
            Column("count", self.tr("Count"), Form.COUNT, [len(one.members) for one in totals]),
            *self._figures(*map(values, _FIGURES)),
            Column("group", self.tr("Group"), Form.TEXT, [total.group for total in totals]),
        ]

    def of_collectives(self, traffic: Traffic, at: Ints) -> list[Column]:
        found = traffic.collectives
        origins = [self.origin(Origin(one)) for one in traffic.origin.values]
        size_from = Texts(traffic.origin.codes[at], origins)
        return [
            Column("name", self.tr("Collective"), Form.TEXT, found.name[at]),
            *self._figures(*(getattr(found, key)[at] for key in _FIGURES)),
            Column("size_from", self.tr("Size from"), Form.TEXT, size_from),
            Column("step", self.tr("Step"), Form.TEXT, found.step[at]),
            Column("start_ns", self.tr("Start"), Form.TIME, found.start_ns[at]),
            Column("device", self.tr("Device"), Form.NUMBER, found.device[at]),
            Column("group", self.tr("Group"), Form.TEXT, found.group[at]),
        ]

    def of_stretches(self, start_ns: Ints, duration_ns: Ints) -> list[Column]:
        definition = self.tr("A part of the collective during which its device computes nothing.")
        return [
            Column("start_ns", self.tr("Exposed from"), Form.TIME, start_ns, definition),
            Column("duration_ns", self.tr("Duration"), Form.DURATION, duration_ns, definition),
        ]

    def of_links(self, links: Sequence[Link]) -> list[Column]:
        speeds = [gigabytes_per_second(one.size_bytes, one.transit_ns) for one in links]
        definition = self.tr("Bytes over the summed time of the transfers, on all planes.")
        return [
            Column("link", self.tr("Link"), Form.TEXT, [one.name for one in links]),
            Column("size_bytes", self.tr("Size"), Form.BYTES, [one.size_bytes for one in links]),
            Column("gb_per_s", self.tr("GB/s"), Form.REAL, speeds, definition),
        ]

    def origin(self, origin: Origin) -> str:
        return {
            Origin.TASKS: self.tr("transfer tasks"),
            Origin.ARGUMENTS: self.tr("NCCL arguments"),
            Origin.VENDOR: self.tr("the vendor's table"),
        }.get(origin, "")

    def _figures(self, *values: Any) -> list[Column]:
        exposed_ns, duration_ns, size_bytes, transit_ns, wait_ns = values
        exposed = self.tr(
            "The time during which the device computes nothing. In a total, collectives that run "
            "at once count once."
        )
        duration = self.tr("From start to end, waiting included. A total is the sum.")
        size = self.tr(
            "On an NPU, the bytes of the transfers between devices. On a GPU, the larger of the "
            "input and output messages. A total is blank unless every size is known."
        )
        transit = self.tr("The vendor's figure: the summed transfers on the main plane.")
        wait = self.tr(
            "The vendor's figure: the summed Notify_Wait tasks on the main plane. It misses "
            "waiting on other planes."
        )
        return [
            Column("exposed_ns", self.tr("Exposed"), Form.DURATION, exposed_ns, exposed),
            Column("duration_ns", self.tr("Duration"), Form.DURATION, duration_ns, duration),
            Column("size_bytes", self.tr("Size"), Form.BYTES, size_bytes, size),
            Column(
                "vendor_transit_ns", self.tr("Transit (vendor)"), Form.DURATION, transit_ns, transit
            ),
            Column("vendor_wait_ns", self.tr("Wait (vendor)"), Form.DURATION, wait_ns, wait),
        ]


_FIGURES = ("exposed_ns", "duration_ns", "size_bytes", "transit_ns", "wait_ns")

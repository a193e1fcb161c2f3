import numpy as np
from PySide6.QtCore import Qt

import npuscope
from npuscope.analysis.communication.collectives import (
    collectives,
    exposed_stretches,
    exposed_together_ns,
    in_step,
)
from npuscope.model.progress import Progress
from npuscope.ui.communication.panel import CommunicationPanel
from npuscope.ui.details.content import collective_sections
from npuscope.ui.state import SharedState
from tests.support.samples import sample
from tests.support.traces import complete, write_trace
from tests.support.windows import settle

NCCL = {"Collective name": "allreduce", "In msg nelems": 512, "dtype": "Half"}


def write(path, spans):
    events = []
    for at, (name, start, length) in enumerate(spans):
        args = {"device": 0, "stream": at} | (NCCL if name == "nccl" else {})
        events.append(complete(name, start, length, 0, at, cat="kernel", args=args))
    return write_trace(path, events)


def test_exposed_time_equals_a_count_of_instants(tmp_path, open_capture):
    rng = np.random.default_rng(7)
    spans = [
        (("mm", "nccl")[at % 2], int(rng.integers(900)), int(rng.integers(1, 50)))
        for at in range(60)
    ]
    found = collectives(open_capture(write(tmp_path / "t.json", spans)), Progress())
    busy = {t for name, start, n in spans if name == "mm" for t in range(start, start + n)}
    together = set()
    assert len(found) == 30
    for at, (start, length) in enumerate(zip(found.start_ns, found.duration_ns, strict=True)):
        exposed = set(range(start, start + length)) - busy
        stretches = zip(*exposed_stretches(found, at), strict=True)
        assert {t for span in stretches for t in range(*span)} == exposed
        assert found.exposed_ns[at] == len(exposed)
        together |= exposed
    assert exposed_together_ns(found, np.arange(30)) == len(together)


def test_transfer_tasks_give_the_vendors_bytes():
    with npuscope.open(sample("ascend/db/level2/rank0_ascend_pt")) as profile:
        first = profile.communication()[0]
    assert (first["size_bytes"], first["size_from"]) == (28_647_232, "transfer tasks")
    assert abs(first["links"][0]["transit_ns"] - 1_809_296) < 10
    assert (first["vendor_transit_ns"], first["vendor_wait_ns"]) == (236_845, 48_081)


def test_clicks_lead_from_a_collective_to_its_exposed_stretch(qtbot, tmp_path, open_capture):
    spans = [("nccl", 1000, 9000), ("mm", 2000, 3000)]
    state = SharedState()
    state.set_capture(open_capture(write(tmp_path / "t.json", spans)))
    panel = CommunicationPanel(state)
    state.setParent(panel)
    qtbot.addWidget(panel)
    panel.resize(1000, 230)
    panel.show()
    settle(qtbot, panel)
    assert panel.about.text() == "1 KiB, from the call's arguments."
    assert panel.status.text() == "Exposed for 6 µs in the whole capture · Count: 1"
    assert panel.table.table.keys == ["name", "exposed_ns", "duration_ns", "size_bytes"]
    panel.table.all_columns.trigger()
    shown = panel.table.table.records()[0]
    assert [shown[key] for key in ("peer_wait_ns", "transfer_ns", "rest_ns")] == [None, None, 9000]
    assert "does not tell transit" in panel.hint.text()
    for table in (panel.table, panel.stretches):
        point = table.visualRect(table.model().index(0, 0)).center()
        qtbot.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=point)
        settle(qtbot, panel)
        assert state.selection.slice.name == "nccl"
    assert (state.range.start_ns, state.range.end_ns) == (5000, 10_000)


def test_the_details_give_a_collectives_parts(tmp_path, open_capture):
    spans = [("nccl", 0, 500), ("mm", 1000, 3000), ("nccl", 5000, 9000)]
    capture = open_capture(write(tmp_path / "t.json", spans))
    assert collective_sections(capture, 1) == []
    fields = dict(collective_sections(capture, 2)[0].fields)
    assert (fields["Waiting"], fields["Rest"]) == ("unknown", "9 µs")


def test_only_the_time_within_a_step_counts_as_exposed_in_it(tmp_path, open_capture):
    spans = [("nccl", 1000, 9000), ("mm", 2000, 3000), ("nccl", 20_000, 500)]
    found = collectives(open_capture(write(tmp_path / "t.json", spans)), Progress())
    inside = in_step(found, {0: (1500, 7000)})
    assert (inside.duration_ns.tolist(), inside.exposed_ns.tolist()) == ([9000], [2500])
    assert [one.tolist() for one in exposed_stretches(inside, 0)] == [[1500, 5000], [2000, 7000]]
    assert len(in_step(found, {0: (12_000, 13_000)})) == 0

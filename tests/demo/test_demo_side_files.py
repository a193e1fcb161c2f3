import numpy as np

from npuscope.model import side_tables
from npuscope.model.timeline import Meaning, Role, Window


def test_the_side_files_agree_with_each_other_and_with_the_trace(open_capture, demo_folder):
    capture = open_capture(demo_folder)
    blocks = capture.table(side_tables.ALLOCATIONS)
    allocated, reserved = (
        capture.counter_items(track.id, Window(0, 1 << 62))
        for meaning in (Meaning.ALLOCATED, Meaning.RESERVED)
        for track in capture.tracks
        if track.meaning == meaning
    )
    time_ns = allocated.time_ns[:, None]
    alive = (blocks["start_ns"] <= time_ns) & (time_ns < blocks["end_ns"])
    assert len(time_ns) == 2 * len(blocks["name"]) + 1
    assert (alive @ blocks["size_bytes"] == allocated.last - allocated.last[0]).all()
    assert (reserved.last >= allocated.last).all()

    (track,) = [one for one in capture.tracks if one.role is Role.COLLECTIVE]
    start_ns, duration_ns, name_ids, _ = capture.row_columns(track.id, 0)
    vendor = capture.table(side_tables.VENDOR_COLLECTIVES)
    assert vendor["name"].tolist() == capture.strings(name_ids)
    assert (vendor["elapse_ns"] == duration_ns).all()
    assert np.abs(vendor["start_ns"] - start_ns).max() <= 250
    assert (vendor["idle_ns"] > 0).all()

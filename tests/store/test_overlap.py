from hypothesis import given, settings
from hypothesis import strategies as st

from npuscope.model.timeline import first_slice_id
from tests.support.sheets import kernel_row, write_sheet

WORK = st.tuples(st.integers(0, 99), st.integers(0, 13), st.booleans())


@settings(max_examples=25)
@given(work=st.lists(WORK, max_size=40))
def test_the_lanes_hold_exactly_their_instants(tmp_path, open_capture, work):
    work = [(50, 3, False), (250, 3, True), *work]  # both kinds, and an end after the carrier's
    rows = [
        kernel_row("k", 1000 * (start + 1), 1000 * length, "COMMUNICATION" if talks else "AI_CORE")
        for start, length, talks in work
    ]
    rows.append(kernel_row("hcomAicpuKernel", 1000 * (min(work)[0] + 1), 200_000))
    write_sheet(tmp_path / "kernel_details.csv", rows)
    capture = open_capture(tmp_path / "kernel_details.csv")

    computing, talking = (
        {
            at
            for start, length, talks in work
            if talks is kind
            for at in range(start, start + length)
        }
        for kind in (False, True)
    )
    span = range(min(work)[0], max(start + length for start, length, _ in work))
    first_ns = int(capture.kernels.numbers("start_ns")[0]) - 1000 * span[0]
    found = {}
    for track in (track for track in capture.tracks if track.is_computed):
        start_ns, duration_ns, _, _ = capture.row_columns(track.id, 0)
        found[track.name] = [
            at
            for start, length in zip(
                (start_ns - first_ns) // 1000, duration_ns // 1000, strict=True
            )
            for at in range(start, start + length)
        ]
        (section,) = capture.sections(first_slice_id(track.id, 0))
        assert section.fields[0][0] == "Definition"
    assert found == {
        "Computing": sorted(computing),
        "Communication": sorted(talking),
        "Exposed communication": sorted(talking - computing),
        "Free": sorted(set(span) - computing - talking),
    }
    assert capture.summary.slices == len(rows)

import json
import shutil

import pytest

import npuscope
from npuscope.cli.main import main
from tests.support.exports import write_both
from tests.support.traces import complete, write_trace
from tests.support.windows import write_capture


def info(capsys, *words):
    assert main(["info", "--json", *map(str, words)]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_other_source_can_be_asked_for(tmp_path, capsys):
    folder = write_both(tmp_path)
    for words, source, kernels in (((), "database", 1), (("--source", "text"), "text", 3)):
        told = info(capsys, folder, *words)
        assert (told["ranks"][0]["source"], told["kernels"]) == (source, kernels)
        assert f"The {source} export was read" in told["notes"][0]
    with npuscope.open(folder, source="text") as profile:
        assert len(profile.kernels()) == 3
    with pytest.raises(npuscope.InputError, match="has no database export"):
        npuscope.open(write_capture(tmp_path, 1), source="database")
    with pytest.raises(ValueError, match="database"):
        npuscope.open(folder, source="csv")


def test_text_stands_in_unless_the_database_was_asked_for(tmp_path, capsys):
    folder = write_both(tmp_path, broken=True)
    told = info(capsys, folder)
    assert told["kernels"] == 3
    assert "because the database cannot be" in told["warnings"][0]
    assert not info(capsys, folder, "--source", "text")["warnings"]
    assert main(["info", str(folder), "--source", "database"]) == 1


def test_runs_and_exports_count_from_the_newest(tmp_path, capsys):
    for run in (1, 2):
        output = tmp_path / f"PROF_{run}_2026010{run}000000_x" / "mindstudio_profiler_output"
        for export in (1, 2):
            events = [complete("a", n * 10, 1) for n in range(10 * run + export)]
            write_trace(output / f"msprof_2026020{export}000000.json", events)
    assert info(capsys, tmp_path, "--run", 1)["slices"] == 22
    assert info(capsys, tmp_path, "--run", 2, "--export", 2)["slices"] == 11
    assert main(["kernels", str(tmp_path)]) == 1
    assert "--run N" in capsys.readouterr().err
    for option in ("--run", "--export"):
        assert main(["info", str(tmp_path), option, "3"]) == 1
        assert "Choose one of these" in capsys.readouterr().err


def test_a_graph_in_an_archive_is_linked_to_its_profile(tmp_path):
    write_capture(tmp_path / "in")
    graph = 'graph { name: "g" op { name: "MatMul_1" type: "MatMul" } }'
    (tmp_path / "in" / "ge_proto_00001_graph_0_Build.txt").write_text(graph)
    archive = shutil.make_archive(str(tmp_path / "sent"), "gztar", tmp_path / "in")
    told = npuscope.open_graph(archive).info()
    assert told["file"].startswith(archive)
    assert told["matched_kernels"] == 1


def test_a_broken_profile_beside_a_graph_is_a_warning(tmp_path):
    (tmp_path / "ge_proto_00001_graph_0_Build.txt").write_text('graph { op { name: "a" } }')
    assert not npuscope.open_graph(tmp_path).info()["warnings"]
    (tmp_path / "trace_view.json").touch()
    assert "trace_view.json is empty" in npuscope.open_graph(tmp_path).info()["warnings"][0]

import csv

import pytest
from PySide6.QtCore import QPoint, Qt

from npuscope.ui.graph import search
from npuscope.ui.search import Query
from tests.support.graph_text import GraphDef, Op, write_model
from tests.support.pages import click_text
from tests.support.windows import save_as
from tests.ui.graph.test_graph_panel import LEFT, User

OPS = [
    Op("x", "Data"),
    Op("conv", "Conv2D", ["x:0"], {"_datadump_original_op_names": ["bn_1"], "mode": "SAME"}),
    Op("small", "Conv2D", ["conv:0"]),
    Op("relu", "Relu", ["small:0"]),
]
KERNELS = [("conv_MemSet", 9), ("conv", 5), ("small", 2), ("relu", 30)]


class Reader(User):
    @property
    def nodes(self):
        return self.space.panel("nodes").build()

    @property
    def names(self):
        return self.nodes.view.table.values("name")

    @property
    def chosen(self):
        return [self.names[first] for first, _ in self.nodes.view.selected_spans()]

    def click_row(self, name):
        view = self.nodes.view
        at = view.visualRect(view.items.index(self.names.index(name), 0)).center()
        self.qtbot.mouseClick(view.viewport(), LEFT, pos=at)
        self.wait()

    def follow(self, text):
        click_text(self.qtbot, self.space.panel("details").view, text)
        self.wait()


@pytest.fixture
def reader(qtbot, window, tmp_path):
    (tmp_path / "dump").mkdir()
    write_model(tmp_path / "dump" / "ge_proto_00000001_graph_0_Build.txt", [GraphDef("net", OPS)])
    made = Reader(qtbot, window)
    made.drop(tmp_path / "dump")
    return made


def test_the_table_leads_to_the_hottest_node_and_its_main_kernel(qtbot, reader, tmp_path):
    rows = [f"{at},2,{name},Op,AI_CORE,{100 * at},{us}" for at, (name, us) in enumerate(KERNELS, 1)]
    head = "Task ID,Stream ID,Name,Type,Accelerator Core,Start Time(us),Duration(us)"
    (tmp_path / "kernel_details.csv").write_text("\n".join([head, *rows, ""]))
    reader.drop(tmp_path / "kernel_details.csv")
    reader.space.bring("nodes")
    reader.wait()
    nodes = reader.nodes
    assert reader.names == ["relu", "conv", "small", "x"]
    assert nodes.view.table.values("device_ns") == [30_000, 14_000, 2_000, None]

    reader.press(Qt.Key.Key_Down, on=nodes.types)
    qtbot.mouseClick(nodes.hottest, LEFT)
    reader.wait()
    assert reader.names == ["conv", "small"]
    assert nodes.status.text() == "Nodes: 2, with 16 µs on the device"
    assert reader.chosen == reader.selected == ["conv"]
    assert reader.state.selection.kernel_row == 1
    reader.follow("conv_MemSet")
    assert reader.state.selection.kernel_row == 0
    assert reader.chosen == ["conv"]

    header = nodes.view.horizontalHeader()
    at = QPoint(header.sectionViewportPosition(2) + 10, 5)
    qtbot.mouseClick(header.viewport(), LEFT, pos=at)
    reader.wait()
    assert (reader.names, reader.chosen) == (["small", "conv"], ["conv"])
    out = tmp_path / "out.csv"
    nodes.view.export_action.trigger()
    save_as(qtbot, reader.window, out)
    written = csv.DictReader(out.read_text("utf-8-sig").splitlines())
    assert [(one["name"], one["fused_from"]) for one in written] == [
        ("small", ""),
        ("conv", "bn_1"),
    ]


def test_a_lone_graph_shares_the_selection_and_says_why_a_node_was_found(reader):
    assert reader.names == ["x", "conv", "small", "relu"]
    reader.click_row("small")
    assert reader.selected == ["small"]
    reader.follow("relu")
    assert reader.chosen == reader.selected == ["relu"]
    reader.click("conv")
    assert reader.chosen == ["conv"]
    for text, reason in (("BN_1", "fused from bn_1"), ("same", "mode = SAME")):
        reader.state.search.set_query(Query(text))
        reader.wait()
        assert [one.name for one in reader.panel.finder.hits] == ["conv"]
        assert reader.nodes.view.table.select("name", "match").tuples() == [("conv", reason)]
        keys = list(reader.nodes.view.exported.keys)
        assert keys.index("device_ns") < keys.index("host_ns") < keys.index("match")
        assert f"Found by\t{reason}" in reader.details


def test_the_details_name_the_node_that_has_a_fusions_kernel(reader, tmp_path):
    scope = {"fusion_scope": 1}
    ops = [
        Op("x", "Data"),
        Op("conv", "Conv2D", ["x:0"], scope),
        Op("relu", "Relu", ["conv:0"], scope),
    ]
    write_model(tmp_path / "fused.txt", [GraphDef("net", ops)])
    head = "Task ID,Stream ID,Name,Type,Accelerator Core,Start Time(us),Duration(us)"
    (tmp_path / "kernel_details.csv").write_text(f"{head}\n1,2,conv,Op,AI_CORE,100,5\n")
    reader.drop(tmp_path / "fused.txt")
    reader.drop(tmp_path / "kernel_details.csv")
    reader.space.bring("nodes")
    reader.wait()
    reader.click_row("relu")
    assert "No task of its own: fused with conv" in reader.details
    reader.click_row("x")
    assert "Device\tNo task\n" in reader.details


def test_the_picture_and_the_table_share_one_search(reader, monkeypatch):
    texts, matches = [], search.matches
    monkeypatch.setattr(search, "matches", lambda *given: texts.append(given[1]) or matches(*given))
    for text, names in (("relu", ["relu"]), ("absent", []), ("", [op.name for op in OPS])):
        reader.state.search.set_query(Query(text))
        reader.wait()
        assert reader.names == names
    assert texts == ["relu", "absent"]

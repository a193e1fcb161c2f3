"""What npuscope words is Chinese in the Chinese window, and what a capture words stays."""

import pytest

from npuscope.graph.execute.roles import ExeRole
from npuscope.model.fields import OwnLabel
from npuscope.model.timeline import ARGUMENTS, Meaning, Role, Section, Track
from npuscope.model.translation import in_language, say
from npuscope.ui.section_order import arranged_slice
from npuscope.ui.shell.language import Language, translated
from npuscope.ui.track_names import track_path
from tests.support.windows import action, drop, settle, write_capture
from tests.ui.graph.test_graph_panel import User, write_graph


@pytest.fixture(autouse=True)
def chinese(monkeypatch):
    monkeypatch.setenv("NPUSCOPE_LANGUAGE", "zh_CN")
    with translated(Language.SYSTEM):
        yield


@pytest.mark.parametrize(
    ("groups", "name", "role", "more", "shown"),
    [
        (
            ["Ascend Hardware (NPU 0)"],
            "Stream 2",
            Role.STREAM,
            {},
            "Ascend Hardware (NPU 0) › 流 2",
        ),
        (["Host"], "Thread 7 (Kernels)", Role.OPERATOR, {}, "主机 › 线程 7 (Kernels)"),
        (
            ["Host"],
            "Thread 7 memory events",
            Role.OTHER,
            {"thread": "1/7"},
            "主机 › 线程 7 内存事件",
        ),
        (["Group a1"], "Plane 3", Role.PLANE, {}, "通信组 a1 › 平面 3"),
        (
            ["Overlap (NPU 1)"],
            "Free",
            Role.OVERLAP,
            {"mirror": True, "meaning": Meaning.FREE},
            "掩盖分析 (NPU 1) › 空闲",
        ),
        (["Memory (12)"], "Stream 2", Role.OTHER, {"thread": "12/5"}, "Memory (12) › Stream 2"),
        (["Python"], "Stream {0}", Role.OPERATOR, {}, "Python › Stream {0}"),
    ],
)
def test_tracks(groups, name, role, more, shown):
    assert track_path(Track(0, tuple(groups), name, role, 1, 1, **more)) == shown


def test_labels_of_arguments():
    fields = ((OwnLabel("Size (bytes)"), "12"), (OwnLabel("Address"), "7"), ("Address", "8"))
    sections, _ = arranged_slice([Section("", ()), Section(ARGUMENTS, fields)])
    assert sections[1].fields == (("大小", "12 B"), ("地址", "7"), ("Address", "8"))


def test_roles_of_an_execute_graph():
    with in_language("zh_CN"):
        assert say(ExeRole.LAUNCH.value) == "下发"
        assert [role for role in ExeRole if say(role.value) == role] == []


def test_a_stage_of_progress(window):
    row = window.welcome.progress
    row.begin("run")
    window.opener.progressed.emit("Indexing", 0.5)
    assert "正在建立索引" in row.label.text()


def test_a_damaged_workspace(window, qtbot, tmp_path):
    path = tmp_path / "a.npuscope"
    path.write_text('{"format": "npuscope-workspace", "version": 1}')
    drop(window, path)
    settle(qtbot, window)
    assert window.failure.label.text().startswith(
        "工作区 a.npuscope 已损坏：其中未指明采集数据或图。"
    )


def test_a_failed_query(window, qtbot, tmp_path):
    drop(window, write_capture(tmp_path))
    settle(qtbot, window)
    window.panels.bring("sql")
    panel = window.panels.panel("sql").build()
    panel.editor.setPlainText("SELECT * FROM absent")
    panel.run_action.trigger()
    settle(qtbot, window)
    assert panel.notice.text().startswith("查询失败：no such table: absent。可用的表有 ")


def test_graph_edits(window, qtbot, tmp_path):
    user = User(qtbot, window)
    user.drop(write_graph(tmp_path / "dump"))
    user.choose_in_menu("tail", "旁路(B)")
    assert action(window, "撤销(U) 旁路 tail").isEnabled()
    user.state.message.emit("input has no data output 3. Choose one from 0 to 1.")
    assert window.statusBar().currentMessage() == "input 没有数据输出 3。请在 0 到 1 之间选择。"

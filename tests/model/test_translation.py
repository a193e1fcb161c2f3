"""Chinese below the window: remarks, and reports."""

import html
import re
import runpy
from pathlib import Path

import pytest

import npuscope
from npuscope.cli.main import main
from npuscope.model.receipt import Remark
from npuscope.model.translation import in_language, restate
from tests.support.windows import write_capture

TOOL = runpy.run_path(str(Path(__file__).parents[2] / "packaging/translations.py"))


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("Rows without a rank were skipped", "已跳过没有 Rank 的行"),
        ("Only the first 200 facts of Idle are shown", "只显示 Idle 的前 200 条信息"),
        ("Unknown tables are not shown: {0} <b>.", "不显示未知的表：{0} <b>。"),
        (
            "A side file was left out: a.db is empty. Export or copy the capture again.",
            "已略过附属文件：a.db 是空的。请重新导出或拷贝采集数据。",
        ),
        ("Rows without a rank were skipped (3 in all)", "已跳过没有 Rank 的行 (3 in all)"),
        ("Leave the stage out. Then go home.", "请不要指定阶段。 Then go home."),
        ("No release ever wrote this", "No release ever wrote this"),
    ],
)
def test_a_remark_is_translated_and_its_values_stay(english, chinese):
    with in_language("zh_CN"):
        assert restate(english) == chinese
    assert restate(english) == english


def test_a_remark_keeps_its_count_and_place():
    remark = Remark("Rows without a rank were skipped", 1200, "line 7 of a.csv")
    with in_language("zh_CN"):
        assert str(remark) == "已跳过没有 Rank 的行 (共 1,200 处; 首次位于 a.csv 第 7 行)"


def test_every_template_finds_its_own_translation():
    values = [f"value{number}" for number in range(9)]
    words = TOOL["read"](TOOL["CATALOGUE"])
    pairs = {key[1]: text for key, text in words.items() if key[0] == TOOL["REMARKS"]}
    assert len(pairs) > 200
    with in_language("zh_CN"):
        found = {english: restate(english.format(*values)) for english in pairs}
    assert found == {english: text.format(*values) for english, text in pairs.items()}


def test_a_chinese_report_has_no_english_sentence(tmp_path, demo_folder):
    page = tmp_path / "a.html"
    assert main(["report", str(demo_folder), "-o", str(page), "--language", "zh_CN"]) == 0
    head, body = page.read_text("utf-8").split("<body>")
    assert '<html lang="zh-CN">' in head
    assert "<h3>诊断</h3>" in body
    assert re.findall(r"\b(?:the|of|is|and|was) [^<]*", html.unescape(body)) == []


def test_a_chinese_report_leaves_the_results_in_english(tmp_path, demo_folder):
    with npuscope.open(demo_folder) as profile:
        profile.report(tmp_path / "chinese.html", language="zh_CN")
        profile.report(tmp_path / "english.html")
        results = repr([profile.findings(), profile.gaps(), profile.steps(), profile.info()])
    assert not re.search(
        "[\u4e00-\u9fff]", results + (tmp_path / "english.html").read_text("utf-8")
    )


def test_a_name_from_the_capture_is_not_translated(tmp_path):
    folder = write_capture(tmp_path).rename(tmp_path / "Findings")
    with npuscope.open(folder) as profile:
        profile.report(tmp_path / "a.html", language="zh_CN")
        with pytest.raises(ValueError, match="one of en, zh_CN, not 'fr'"):
            profile.report(tmp_path / "a.html", language="fr")
    assert "Findings</h2>" in (tmp_path / "a.html").read_text("utf-8")

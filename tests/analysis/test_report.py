import re
from html.parser import HTMLParser

import pytest

import npuscope
from npuscope.cli.main import main
from npuscope.model.columns import Column, Unit
from npuscope.model.errors import Cancelled
from npuscope.model.files import OutputFile
from npuscope.model.progress import Progress
from npuscope.model.table import Table
from npuscope.model.units import short_duration, short_size
from npuscope.output import html
from npuscope.output.colours import PART_COLOURS
from npuscope.report.captures import write_report
from npuscope.report.charts import Bar, bars
from tests.support.memory import write_memory
from tests.support.traces import complete, write_trace
from tests.support.windows import write_capture


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.texts = set(), set(), []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes.update(attrs)

    def handle_data(self, data):
        self.texts.append(data)


def test_the_demos_report_has_the_apis_figures_and_loads_nothing(tmp_path, demo_folder):
    with npuscope.open(demo_folder) as profile:
        profile.report(tmp_path / "r.html")
        expected = {
            "Synthetic: no device recorded these times.",
            short_duration(profile.steps()[0]["free_ns"]),
            profile.gaps(top=1)[0]["explanation"],
            profile.findings()[0]["summary"],
            profile.kernels(by="type", kind="compute")[0]["type"],
            short_duration(max(one["exposed_ns"] for one in profile.communication())),
            f"Peak: {short_size(profile.memory()[0]['allocated_bytes'])}",
        }
    page = Page(tmp_path / "r.html")
    assert expected <= set(page.texts)
    assert not page.tags & {"script", "link", "img", "iframe"}
    assert all(value[0] == "#" for key, value in page.attributes if key in ("href", "src"))


@pytest.mark.parametrize("name", ["<b>x</b>", "</svg><script>", '"><b a="'])
def test_capture_text_stays_text(tmp_path, name):
    trace = write_memory(tmp_path / "t.json", [(name, 64, 100, 200, 0)], kernel=name)
    assert main(["report", str(trace), "-o", str(tmp_path / "r.html")]) == 0
    page = Page(tmp_path / "r.html")
    assert page.texts.count(name) >= 3  # chart, kernel table, allocations
    assert not page.tags & {"b", "script"}


def test_tables_shorten_names_and_leave_out_empty_columns():
    name = "void (anonymous namespace)::reduce<float, 16>(float*, int)"
    shown = Table.of_rows(
        [Column(key, key.title(), Unit.TEXT) for key in ("name", "input_shapes", "group")],
        [(name, "32,64;64,8;;", None), ("C" * 400, "", None)],
    )
    markup = html.table(shown).markup
    assert re.findall(r">([^<]+)</td>", markup) == ["reduce", "[32, 64] × [64, 8]", "C" * 70 + "…"]
    assert 'title="void (anonymous namespace)::reduce&lt;float, 16&gt;(float*, int)"' in markup


@pytest.mark.parametrize("label", ["设备侧等待", "长" * 40])
def test_a_chinese_label_has_room_beside_its_bar(label):
    markup = bars("", [Bar(label, [1], "")]).markup
    ((right_px, shown),) = re.findall(r'<text x="([\d.]+)"[^>]*"end">([^<]+)', markup)
    assert float(right_px) >= 13 * len(shown)  # each is as wide as the font is high


def test_each_rank_has_a_section(tmp_path):
    for rank in (0, 1):
        write_capture(tmp_path / "run", rank)
    assert main(["report", str(tmp_path / "run"), "-o", str(tmp_path / "r.html")]) == 0
    titles = {text[:6] for text in Page(tmp_path / "r.html").texts if text.startswith("Rank ")}
    assert titles == {"Rank 0", "Rank 1"}


@pytest.mark.parametrize(
    ("source", "target", "cause"),
    [
        ("t.json", "r.json", "ends in .html"),
        ("t.html", "t.html", "is an input"),
        ("t.json", "gone/r.html", "cannot be written"),
    ],
)
def test_a_bad_target_is_refused(tmp_path, capsys, source, target, cause):
    trace = write_trace(tmp_path / source, [complete("a", 0, 5)])
    before = trace.read_bytes()
    assert main(["report", str(trace), "-o", str(tmp_path / target)]) == 1
    assert cause in capsys.readouterr().err
    assert (list(tmp_path.iterdir()), trace.read_bytes()) == ([trace], before)


def test_cancelling_keeps_the_older_report(tmp_path, open_capture):
    capture = open_capture(write_trace(tmp_path / "t.json", [complete("a", 0, 5)]))
    (path := tmp_path / "r.html").write_text("older")
    progress = Progress(lambda stage, _: stage == "Memory" and progress.cancel())
    with pytest.raises(Cancelled):
        write_report([capture], OutputFile(path), progress)
    assert path.read_text("utf-8") == "older"


def test_computing_communication_and_idle_have_the_windows_colours(tmp_path, demo_folder):
    run = str(demo_folder)
    assert main(["compare", run, run, "--report", str(tmp_path / "r.html")]) == 0
    text = (tmp_path / "r.html").read_text(encoding="utf-8")
    colours = dict(re.findall(r"--(c\d): (#\w+)", text))
    legend = re.findall(r'<i class="(c\d)"></i>([^<]+)', text)[:3]
    assert [(title.split()[0], colours[key]) for key, title in legend] == list(
        zip(("Computing", "Exposed", "Idle"), PART_COLOURS, strict=True)
    )

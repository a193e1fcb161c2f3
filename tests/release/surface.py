"""Lists what programs can rely on, one fact a line, by using npuscope as they do.

To record a release, run this on it: python -m tests.release.surface > tests/release/NAME.txt
"""

import contextlib
import gzip
import inspect
import io
import json
import re
import shutil
import tempfile
from pathlib import Path

import npuscope
from npuscope.cli.main import main
from npuscope.demo import demo_capture
from npuscope.model.progress import Progress

CASES = Path(__file__).parents[1] / "cases"
_VARIABLE = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)
_OF_CONTEXT = """node_name node_type compute_node_info kernel_name kernel_type extend_info
compute_node_input_num compute_node_output_num input_desc output_desc ir_input_instance_info
ir_output_instance_info dynamic_input_desc required_input_desc optional_input_desc
dynamic_input_slot dynamic_output_slot attrs"""
_QUESTIONS = (
    "info DEMO",
    "kernels DEMO",
    *(f"kernels DEMO --by {by}" for by in ("type", "name", "shape", "core")),
    "steps DEMO",
    "gaps DEMO --top 30",
    "ranks DEMO",
    "ranks SUMMARY",
    *(f"compare DEMO DEMO --by {by}" for by in ("type", "name", "shape", "operator")),
    "graph DEMO",
    "graph DEMO --node NODE",
    "cache",
)


def printed(*words):
    out = io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(out):
        main(list(map(str, words)))
    return "".join(line for line in out.getvalue().splitlines(True) if not is_remark(line))


def is_remark(line):
    return line.startswith(("npuscope: note", "npuscope: warning"))


def calls(name, function):
    """A parameter keeps its place, its name and its default. A new one must have a default."""
    parameters = inspect.signature(function).parameters.values()
    needed = [one.name for one in parameters if one.default is one.empty]
    yield f"call {name} needs ({', '.join(needed)})"
    for at, one in enumerate(parameters):
        place = "by keyword" if one.kind is one.KEYWORD_ONLY else f"at {at}"
        if one.kind not in _VARIABLE:
            default = "" if one.default is one.empty else f"={one.default!r}"
            yield f"call {name} takes {one.name}{default} {place}"


def members(label, thing, names=None):
    for name in names or (one for one in dir(thing) if not one.startswith("_")):
        yield f"member {label}.{name}"
        if inspect.isroutine(member := getattr(thing, name)):
            yield from calls(f"{label}.{name}", member)


def fields(label, value):
    """Every field, at every depth, with each type that it has here."""
    if value is not None:
        yield f"json {label}: {type(value).__name__}"
    if isinstance(value, list):
        for item in value:
            yield from fields(f"{label}[]", item)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield f"json {label}.{key}"
            yield from fields(f"{label}.{key}", item)


def python_api(demo):
    for name in npuscope.__all__:
        thing = getattr(npuscope, name)
        yield f"name {name}"
        if inspect.isfunction(thing):
            yield from calls(name, thing)
        elif isinstance(thing, type) and issubclass(thing, Exception):
            yield from (f"error {name} is a {base.__name__}" for base in thing.__mro__[1:-2])
    with npuscope.open(demo) as profile:
        yield from members("Profile", profile)
        answers = ("info", "steps", "gaps", "findings", "operators", "communication", "memory")
        for name in answers:
            yield from fields(f"Profile.{name}()", getattr(profile, name)())
        for row in profile.sql("SELECT * FROM table_column"):
            yield "sql {table_name}.{name} {type}".format(**row)


def graph_api(document, node):
    yield from members("document", document)
    yield from members("graph", document.root, ("name", "nodes", "parent", "walk"))
    of_node = "name type graph subgraphs input_count output_count in_edges out_edges"
    yield from members("node", node, of_node.split())
    yield from members(
        "edge", node.in_edges[0], ["source", "output", "target", "input", "is_control"]
    )
    yield from members("context", document.kernel_context(node), _OF_CONTEXT.split())


def commands(places):
    overview = printed("--help")
    names = re.findall(r"(?m)^  (\w+) ", overview.partition("commands:")[2].partition("\n\n")[0])
    for name in ("", *names):
        text = printed(*name.split(), "--help")
        yield f"command npuscope {name}".strip()
        for line in re.findall(r"(?m)^  (-.*?)(?:  |$)", text):
            for flag in re.findall(r"(?:^|, )(--?[a-z-]+)", line):
                yield f"option {name} {flag}"
                choices = re.search(r"\{(.*?)\}", line)
                yield from (f"option {name} {flag} {one}" for one in _split(choices))
    for question in _QUESTIONS:
        words = [places.get(word, word) for word in question.split()]
        yield from fields(f"`{question}`", json.loads(printed(*words, "--json")))
        for at, key in enumerate(printed(*words, "--csv").partition("\n")[0].split(",")):
            yield f"csv `{question}` {at} {key}"
    refusal = printed("snapshot", "--demo", "-o", places["PICTURE"], "--view", "?")
    yield from (f"view {name}" for name in _split(re.search(r"Choose from (.*)\.", refusal)))


def _split(found):
    return re.split(", ?", found[1]) if found else []


def surface(folder):
    demo = shutil.copytree(demo_capture(Progress()), folder / "demo")
    document = npuscope.open_graph(demo)
    infos = ((node, document.node_info(node)) for node in document.root.walk())
    node = next(node for node, info in infos if info["device_ns"] and info["inputs"])
    summary = folder / "run.npusummary"
    summary.write_bytes(gzip.compress((CASES / "summary-1.json").read_bytes()))
    places = {"DEMO": demo, "SUMMARY": summary, "NODE": node.name, "PICTURE": folder / "no.png"}
    return {*python_api(demo), *graph_api(document, node), *commands(places)}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print("\n".join(sorted(surface(Path(scratch)))))

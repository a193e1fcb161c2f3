import contextlib
import random

import pytest

from npuscope.graph.definitions import Tensor, TensorDesc
from npuscope.graph.edit.editor import Editor
from npuscope.graph.formats import ge_proto, save_graph
from npuscope.model.errors import EditError, InputError
from npuscope.model.files import OutputFile
from tests.graph.test_readers import onnx_text
from tests.support.graph_files import (
    DESC,
    EVERY_KIND,
    MODEL,
    as_binary,
    as_om,
    as_text,
    attrs,
    everything,
    graph,
    op,
    read,
)  # fmt: skip
from tests.support.graphs import edges_of
from tests.support.systems import symlink


def random_model(rng):
    graphs = []
    for number in range(rng.randint(1, 4)):
        ops = []
        for position in range(rng.randint(2, 7)):
            name = "".join(rng.choices("a/:\"\\\n' 图{#", k=3)) + f"{number}.{position}"
            inputs = [f"{one['name']}:{rng.randrange(2)}" for one in ops if rng.random() < 0.3]
            inputs += [""] * rng.randrange(2)
            rng.shuffle(inputs)
            inputs += [f"{one['name']}:-1" for one in ops if rng.random() < 0.2]
            noise = attrs(
                bytes={"bt": rng.randbytes(9)},
                raw={"s": rng.randbytes(4)},
                x={"f": rng.uniform(-1e9, 1e9)},
            )
            values = rng.sample(EVERY_KIND + noise, 3)
            descs = [rng.choice([DESC, {}, {"shape": {}}]) for _ in range(2)]
            ops.append(
                op(name, *inputs, attr=values, output_desc=descs, id=position, subgraph_name=[])
            )
        if graphs:
            rng.choice(rng.choice(graphs)["op"])["subgraph_name"].append(f"g{number}")
        rng.shuffle(ops)
        graphs.append(graph(f"g{number}", *ops, attr=rng.sample(EVERY_KIND, 2)))
    return {"name": "m", "graph": graphs, "attr": rng.sample(EVERY_KIND, 2)}


def edit(model, rng):
    editor = Editor(model)
    for _ in range(6):
        if not (nodes := list(model.walk())):
            return
        node, other = rng.choices(nodes, k=2)
        with contextlib.suppress(EditError):
            match rng.randrange(6):
                case 0 if node.graph is not model.root:
                    editor.bypass(node)
                case 1:
                    editor.insert_after((node, 0), "Cast")
                case 2:
                    editor.replace(node, "New") if not node.subgraphs else None
                case 3:
                    editor.rewire((node, 0), (other, 1))
                case 4:
                    editor.move_node_to_graph(node, other.graph)
                case 5:
                    editor.copy_in_ctrl_edges(node, other)


@pytest.mark.parametrize("seed", range(45))
def test_save_and_read_change_nothing(tmp_path, monkeypatch, seed):
    monkeypatch.delattr(ge_proto, "parse_file")  # what is saved must suit the index
    rng = random.Random(seed)
    model = read(tmp_path / "source", (as_text, as_binary, as_om)[seed % 3](random_model(rng)))
    if seed % 2:
        edit(model, rng)
    notes = save_graph(model, OutputFile(tmp_path / "saved"))
    assert len(notes) == (seed % 3 == 2)  # the other partition of an .om
    again = read(tmp_path / "saved")
    assert everything(again) == everything(model)
    assert not again.receipt.warnings


def test_weights_are_left_out_and_that_is_said(tmp_path):
    model = read(tmp_path / "source", onnx_text())
    assert save_graph(model, OutputFile(tmp_path / "saved")) == [
        "Weight data was left out (4 bytes)."
    ]
    again = read(tmp_path / "saved")
    assert again.root.nodes[0].definition.attr("value") == Tensor(TensorDesc(dtype="DT_FLOAT"))
    assert edges_of(again) == edges_of(model) and len(again.detached) == 1


def test_a_name_that_an_edit_made_ambiguous_is_changed(tmp_path):
    ops = op("a"), op("a", output_desc={}), op("b", "a:0"), op("gone")
    model = read(
        tmp_path / "source", as_text({"graph": graph("g", *ops, output=["gone:0", "b:0"])})
    )
    _, second, consumer, gone = model.root.nodes
    Editor(model).rewire((consumer, 0), (second, 0))
    Editor(model).remove(gone)
    said = " ".join(save_graph(model, OutputFile(tmp_path / "saved")))
    assert "renamed" in said and "name no node" in said
    again = read(tmp_path / "saved")
    assert edges_of(again) == ["a_20>b0"]
    assert again.root.definition.describe().fields == {"output": ("b:0",)}


@pytest.mark.parametrize("is_linked", [False, True])
def test_the_source_is_never_written_and_failures_are_messages(tmp_path, is_linked):
    model = read(source := tmp_path / "source", as_om(MODEL))
    target = symlink(tmp_path / "link", source) if is_linked else source
    with pytest.raises(InputError, match="never changed"):
        save_graph(model, OutputFile(target))
    with pytest.raises(InputError, match="cannot be written"):
        save_graph(model, OutputFile(tmp_path / "no" / "folder"))
    assert (tmp_path / "source").read_bytes() == as_om(MODEL)

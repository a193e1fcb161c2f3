"""Synthetic stages of one compilation."""

from tests.support.graph_text import GraphDef, Op, tensor_desc, write_model

ORIGINS = "_datadump_original_op_names"


def write_stage(folder, number, stage, ops, graph_id=1):
    folder.mkdir(exist_ok=True)
    path = folder / f"ge_proto_{number:08}_graph_{graph_id}_{stage}.txt"
    write_model(path, [GraphDef("net", ops)])
    return path


def block_ops(blocks, is_built):
    """Each block has five nodes at both stages. Building fuses its bn, and adds a Cast."""
    ops = []

    def add(name, type_, inputs, dtype, **attrs):
        def desc(port):
            private = {"origin_format": "NCHW", "_datadump_origin_name": f"{name}:{port}"}
            text = tensor_desc(dtype, (1, 64, 56, 56), private)
            return f"{text}      data_offset: {len(ops) * 512}\n" if is_built else text

        if is_built:
            attrs |= {"_fe_imply_type": 6, "imply_type": 1, f"{name}_pattern": "Opaque"}
        ins = [desc(port) for port in range(len(inputs))]
        attrs["_topo_index"] = len(ops)
        ops.append(Op(name, type_, [f"{one}:0" for one in inputs], attrs, ins, [desc(0)]))
        return name

    last, dtype = None, "DT_FLOAT16" if is_built else "DT_FLOAT"
    for at in range(blocks):
        weight = add(f"b{at}/w", "Const", [], "DT_FLOAT")
        fused = {ORIGINS: [f"b{at}/conv", f"b{at}/bn"]} if is_built else {}
        if is_built:
            weight = add(f"trans_Cast_{at}", "Cast", [weight], dtype, dst_type=1)
        inputs = [last, weight] if last else [weight]
        last = add(f"b{at}/conv", "Conv2D", inputs, dtype, strides=[1, 1, 1, 1], **fused)
        if not is_built:
            last = add(f"b{at}/bn", "BatchNorm", [last], dtype, epsilon=0.5)
        last = add(f"b{at}/relu", "Relu", [last], dtype)
        last = add(f"b{at}/pool", "Pooling", [last], "DT_FLOAT", mode=int(is_built and not at))
    return ops


def write_dump(folder, blocks=2):
    return [
        write_stage(folder, 1, "PreRunBegin", block_ops(blocks, is_built=False)),
        write_stage(folder, 9, "Build", block_ops(blocks, is_built=True)),
    ]

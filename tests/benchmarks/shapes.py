"""Synthetic traces that are hard to draw, each in its own way."""

import random

from npuscope.model.units import decimal
from tests.support.traces import EPOCH_NS

_SECOND_NS = 10**9


def _slice(name, start_ns, duration_ns, tid=1, category="synthetic", args=""):
    times = f'"ts":"{decimal(EPOCH_NS + start_ns)}","dur":{decimal(duration_ns)}'
    rest = f'{times},"args":{{{args}}}' if args else times
    return f'{{"ph":"X","name":"{name}","cat":"{category}","pid":1,"tid":{tid},{rest}}}'


def mixed(rng):
    """Ordinary work: eight threads of operators, each with two children."""
    for tid in range(8):
        at_ns = 0
        for _ in range(42_000):
            length_ns = rng.randrange(3000, 90_000)
            yield _slice(f"op_{chr(97 + rng.randrange(26))}", at_ns, length_ns, tid)
            for part in (0, 1):
                yield _slice("call", at_ns + part * length_ns // 2, length_ns // 3, tid)
            at_ns += length_ns + rng.randrange(20_000)


def burst(rng):
    """Two million slices within a second, in the middle of a quiet hour."""
    for tid in range(8):
        for second in range(0, 3601, 10):
            yield _slice("tick", second * _SECOND_NS, 1000, tid)
        first_ns = 1800 * _SECOND_NS + 10_000
        for n in range(250_000):
            yield _slice("busy", first_ns + n * 4000, rng.randrange(100, 3900), tid)


def tracks(rng):
    for tid in range(5000):
        for n in range(200):
            yield _slice("work", n * 5_000_000 + rng.randrange(10**6), rng.randrange(10**6), tid)


def deep(rng):
    for stack in range(2000):
        for depth in range(500):
            start_ns = stack * 2_000_000 + depth * 1000
            yield _slice(f"frame_{depth}", start_ns, 1_500_000 - depth * 2000 - rng.randrange(900))


def names(rng):
    for n in range(3_000_000):
        yield _slice(f"name_{rng.getrandbits(60):x}", n // 8 * 5000, rng.randrange(4900), n % 8)


def counter(rng):
    yield _slice("whole", 0, 5 * _SECOND_NS)
    for n in range(5_000_000):
        time = f'"ts":"{decimal(EPOCH_NS + n * 1000)}"'
        yield f'{{"ph":"C","name":"noise","pid":1,{time},"args":{{"v":{rng.random():.4f}}}}}'


def kernels(rng):
    """A million kernels, for the table."""
    yield '{"ph":"M","name":"process_name","pid":2,"args":{"name":"Ascend Hardware"}}'
    types = ("MatMul", "Add", "Cast", "Softmax", "LayerNorm", "TransData", "Mul", "Gelu")
    for n in range(1_000_000):
        name, core = f"{rng.choice(types)}_{n % 5000}", rng.choice(("AI_CORE", "AI_VECTOR_CORE"))
        times = f'"ts":"{decimal(EPOCH_NS + n * 50_000)}","dur":{decimal(rng.randrange(49_000))}'
        args = f'"args":{{"Task Type":"{core}"}}'
        yield f'{{"ph":"X","name":"{name}","pid":2,"tid":2,{times},{args}}}'


def steps(rng):
    """Ten thousand steps of twenty GPU kernels, for the lists of steps."""
    for step in range(10_000):
        first_ns = step * 2_000_000
        yield _slice(f"ProfilerStep#{step}", first_ns, 1_990_000, category="user_annotation")
        for n in range(20):
            at_ns, link = first_ns + n * 90_000, f'"correlation":{step * 20 + n + 1}'
            name = f"gemm_{n}" if n else "ncclDevKernel_AllReduce"
            yield _slice("aten::mm", at_ns + 1000, 9000, category="cpu_op")
            yield _slice("cudaLaunchKernel", at_ns + 2000, 5000, 1, "cuda_runtime", link)
            device = f'{link},"device":1,"stream":7'
            yield _slice(name, at_ns + 9000, rng.randrange(40_000, 80_000), 7, "kernel", device)


SHAPES = {one.__name__: one for one in (mixed, burst, tracks, deep, names, counter, kernels, steps)}


def write_shape(name, folder):
    path = folder / f"synthetic_{name}.json"
    if not path.exists():
        events = SHAPES[name](random.Random(0))
        draft = path.with_suffix(".part")
        with draft.open("w") as file:
            file.write("[" + next(events))
            file.writelines("," + event for event in events)
            file.write("]")
        draft.rename(path)
    return path

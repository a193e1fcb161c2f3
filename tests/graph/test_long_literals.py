import random

from npuscope.graph.formats.text import parse, with_short_literals


def test_a_long_literal_means_the_same_when_cut():
    rng = random.Random(0)
    pieces = [rb"\000", rb"\\", rb"\"", rb"\x41", rb"\3", b"z", b"1"]
    for count in (0, 10, 70_000, 100_000):
        literal = b"".join(rng.choices(pieces, k=count))
        text = b'key: "a"\nvalue {\n  bt: "%b"\n  s: \'\\n\'\n}\n' % literal
        cut = with_short_literals(text)
        assert (cut != text) == (count > 10)
        assert parse(cut) == parse(text)

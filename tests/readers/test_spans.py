import random

import numpy as np
import pytest

from npuscope.readers.spans import Spans, distinct


@pytest.mark.parametrize("seed", range(10))
def test_distinct_texts_equal_a_dictionary(seed):
    rng = random.Random(seed)
    longest = [0, 8, 16, 33, 200][seed % 5]
    texts = []
    for _ in range(rng.choice([1, 2000])):
        text = bytearray(b"a" * rng.randint(0, longest))
        for at in rng.choices(range(len(text)), k=rng.randrange(3)) if text else ():
            text[at] = rng.choice(b"b \xe1")
        texts.append(bytes(text))
    different, code = Spans.of(texts).distinct()
    found = different.texts()
    assert found == list(dict.fromkeys(texts))
    assert [found[at] for at in code] == texts


def test_a_hash_depends_on_nothing_but_its_text():
    texts = [bytes(range(1, size)) for size in range(1, 100)]
    alone = [Spans.of([text]).hashes()[0] for text in texts]
    assert Spans.of(texts).hashes().tolist() == alone


def test_texts_that_differ_in_little_have_different_hashes():
    texts = [b"%08d%08d" % (a, b) for a in range(300) for b in range(300)]
    texts += [b"%032d%032d%032d" % (0, a, b) for a in range(200) for b in range(200)]
    assert len(np.unique(Spans.of(texts).hashes())) == len(texts)


def test_no_keys():
    assert [len(part) for part in distinct(np.empty(0, np.uint64))] == [0, 0]

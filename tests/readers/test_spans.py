import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from npuscope.readers.spans import Spans, distinct


@st.composite
def near_twin(draw):
    """Long runs of one letter, so that texts differ in a byte or two, at any place."""
    runs = draw(st.lists(st.integers(0, 70), min_size=1, max_size=3))
    return draw(st.sampled_from([b"b", b" ", b"\xe1"])).join(b"a" * size for size in runs)


@given(st.lists(near_twin(), min_size=1), st.sampled_from([1, 2, 200]))
def test_distinct_texts_equal_a_dictionary(texts, repeats):
    texts = texts * repeats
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

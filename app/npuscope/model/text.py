"""Text from a capture, made fit to show and to sort."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

_DIGITS = re.compile(r"[0-9]+")
# C0 and C1 controls, line separators, the marks that reverse text, and lone surrogates.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")

# A signature, unlike `aten::mm`, `net.py(3): f` or `Memcpy HtoD (Pinned -> Device)`.
_SIGNATURE = re.compile(r"void \S+.*[(<]|\w+::[\w:]+[(<]|\w*[Kk]ernel\w*\([A-Za-z]|\w+\([^()]*\*")
_TOKEN = re.compile(r"\w+(?:::)?|[<>(){}]")
_MANGLED_TOKEN = re.compile(r"[ST][0-9A-Z]*_|L[a-z]n?[0-9]+E|E[0-9]+E|([0-9]{1,4})")
# Kernels that run whatever their template is given, and what in it does not tell which work.
_GENERIC = re.compile(
    r".*elementwise.*|reduce_kernel|multi_tensor_apply_kernel|Kernel[0-9]?|device_kernel"
)
_FILLER = re.compile(
    r"[0-9_].*|gpu_\w*kernel\w*|[AB]?(Unary|Binary)(Op\w*)?Functor|ReduceOp|func_wrapper_t|"
    r"\w*Metadata|enable_\w+|[Aa]rray|B?Float[0-9]\w*|Half|complex|OpaqueType|operator|"
    r"void|bool|char|short|int|long|float|double|signed|unsigned|const|true|false"
)
_DIMENSIONS = re.compile(r"(-?[0-9]+(, ?-?[0-9]+)*)?")


def printable(text: str) -> str:
    """One line, with each control character spelled as its escape."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def width_of(text: str) -> int:
    """In the cells of a terminal."""
    if text.isascii():
        return len(text)
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)


def natural_key(text: str) -> str:
    """Puts `Stream 2` before `Stream 10`."""
    return _DIGITS.sub(lambda digits: digits[0].zfill(24), text)


@lru_cache(maxsize=4096)
def short_name(name: str) -> str:
    """A C++ function, mangled or not, by its bare name. Any other name stays as it is.

    A generic kernel keeps its functor: `vectorized_elementwise_kernel<CUDAFunctor_add>`.
    """
    if name.startswith("_Z"):
        words = list(_mangled_words(name))
    else:
        words = _signature_words(name) if _SIGNATURE.match(name) else []
    if not words:
        return name
    function, *template = words
    functor = next((word for word in template if not _FILLER.fullmatch(word)), None)
    return f"{function}<{functor}>" if functor and _GENERIC.fullmatch(function) else function


def _signature_words(signature: str) -> list[str]:
    """The function's name, then the names in its template arguments, without namespaces."""
    words: list[str] = []
    brackets = angles = 0
    for token in _TOKEN.findall(signature.replace("(anonymous namespace)::", "")):
        if token == "(" and words and not brackets and not angles:
            break
        if token in "(){}":
            brackets += 1 if token in "({" else -1
        elif brackets or token.endswith("::"):
            continue
        elif token in "<>":
            angles += 1 if token == "<" else -1
        elif angles:
            words.append(token)
        else:
            words = [token]  # what came before was the return type
    return words


def _mangled_words(symbol: str) -> Iterator[str]:
    """The same of an Itanium symbol, in which each name follows its length."""
    at = 0
    while found := _MANGLED_TOKEN.search(symbol, at):
        at = found.end() + int(found[1] or 0)
        is_namespace = "N" in symbol[: found.start()] and symbol[at : at + 1].isdigit()
        if found.end() < at <= len(symbol) and not is_namespace:
            yield symbol[found.end() : at]


def shapes_text(shapes: str) -> str:
    """`4096,2048;6144,2048` as `[4096, 2048] × [6144, 2048]`. Other text stays as it is."""
    tensors = [one.strip(' "') for one in shapes.split(";")]
    if not all(map(_DIMENSIONS.fullmatch, tensors)):
        return shapes
    while tensors and not tensors[-1]:  # scalars and options, which shift no tensor's place
        tensors.pop()
    return " × ".join(f"[{one.replace(' ', '').replace(',', ', ')}]" for one in tensors)


def first_lines(problems: Sequence[str], most: int = 3) -> str:
    left = len(problems) - most
    return "\n".join([*problems[:most], *([f"… (+{left})"] if left > 0 else [])])


def first_names(names: Iterable[object], shown: int = 4) -> str:
    """Such as "a, b, c, d and 2 more"."""
    every = sorted(map(str, names))
    more = len(every) - shown
    return ", ".join(every[:shown]) + (f" and {more} more" if more > 0 else "")

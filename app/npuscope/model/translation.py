"""Translation for the layers that know no Qt. All is English outside `in_language`."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib.resources import files
from xml.etree import ElementTree

LANGUAGES = ("en", "zh_CN")
WORDS, REMARKS = "npuscope", "remarks"
"""The catalogue's contexts: what is looked up, and what finished text is matched against."""

_HOLE = re.compile(r"\{\d*\}")
_LONGEST_REMARK = 2000
_MOST_NESTED = 6
_language = ContextVar("language", default="en")


def translatable(text: str) -> str:
    """Returns a literal as it is, and has it listed for a later `tr` or `say`."""
    return text


@contextmanager
def in_language(language: str) -> Iterator[None]:
    """For this thread. Nothing that is stored may be made inside it."""
    if language not in LANGUAGES:
        raise ValueError(f"The language is one of {', '.join(LANGUAGES)}, not {language!r}.")
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def say(text: str, *values: object) -> str:
    """`text` in the current language, formatted with the values if there are any."""
    translation = _catalogue(_language.get(), WORDS).get(text, text)
    return translation.format(*values) if values else translation


def restate(remark: str, depth: int = _MOST_NESTED) -> str:
    """Translates a finished warning, note or refusal by the template that it was made from.

    What fills the template stays, unless it is a remark itself. So does what fits no template.
    """
    if not depth or len(remark) > _LONGEST_REMARK:
        return remark
    for pattern, translation in _templates(_language.get()):
        if found := pattern.fullmatch(remark):
            values = [restate(value, depth - 1) for value in found.groups()]
            return translation.format(*values)
    # Remarks are also joined, and followed by a count.
    if found := re.fullmatch(r"(.+[.?])( )([A-Z].*)|(.+\))(, )(.+)|(.+)( )(\(.*\))", remark):
        head, space, tail = filter(None, found.groups())
        return restate(head, depth - 1) + space + restate(tail, 1)
    return remark


def restate_as(text: str, templates: Sequence[str]) -> str:
    """For words too common to be remarks: by the first of these `translatable`s that fits."""
    for template in templates:
        if found := _pattern(template).fullmatch(text):
            return say(template, *found.groups())
    return text


@cache
def _catalogue(language: str, context: str) -> dict[str, str]:
    if language == "en":
        return {}
    file = files("npuscope_resources") / "translations" / f"npuscope_{language}.ts"
    messages = ElementTree.fromstring(file.read_bytes()).iterfind(f"*[name='{context}']/message")
    pairs = ((one.findtext("source", ""), one.findtext("translation")) for one in messages)
    return {english: translation for english, translation in pairs if translation}


@cache
def _templates(language: str) -> list[tuple[re.Pattern[str], str]]:
    """Those with the most words first, so that the closest fit wins."""
    pairs = sorted(_catalogue(language, REMARKS).items(), key=lambda pair: -len(pair[0]))
    return [(_pattern(english), translation) for english, translation in pairs]


def _pattern(template: str) -> re.Pattern[str]:
    """Its groups are atomic, so that no text can make a match slow."""
    first, *others = map(re.escape, _HOLE.split(template))
    inner = "".join(f"(?>(.*?){words})" for words in others[:-1])
    return re.compile(first + inner + (f"(.*){others[-1]}" if others else ""), re.DOTALL)

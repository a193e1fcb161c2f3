"""Puts the sentences of an analysis into the window's language."""

from npuscope.analysis.findings.finding import Phrase
from npuscope.model.text import printable
from npuscope.ui.translation import tr

_VALUE_CHARACTERS = 90


def worded(phrase: Phrase) -> str:
    def shown(value: object) -> object:
        if isinstance(value, Phrase):
            return worded(value)
        if not isinstance(value, str):
            return value
        return printable(value[:_VALUE_CHARACTERS]) + "…" * (len(value) > _VALUE_CHARACTERS)

    return tr(phrase.template).format_map({k: shown(v) for k, v in phrase.values.items()})

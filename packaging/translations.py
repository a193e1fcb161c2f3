"""Brings the translation files up to date with the source: `python packaging/translations.py`.

Run it, translate what it lists (in Qt Linguist, or in the .ts file itself), and run it again.
"""

import ast
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[1]
CATALOGUE = ROOT / "resources/npuscope_resources/translations/npuscope_zh_CN.ts"
CONTEXT, REMARKS = "npuscope", "remarks"
WORDED = {
    **dict.fromkeys(("tr", "say", "translatable", "OwnLabel", "own_labels"), (0,)),
    **dict.fromkeys(("progress.report", "self._progress.report"), (0,)),
    "Column": (1, 3, 4),
    "PanelEntry": (1,),
}
"""The calls that take English words, and which of their arguments those are. Keywords count too."""
REMARKED = re.compile(
    r".*/npuscope/(readers|store|run|workers|model/(files|sqlite)|ui/shell/workspace"
    r"|analysis/(sql/query|search)|graph/(formats|timing|launch|edit|execute/(groups|tables)))\b"
)
"""The modules whose sentences are warnings, notes and refusals."""
REFUSING = ("InputError", "FileKind")
"""The calls that word a refusal in the other modules."""
SENTENCE = re.compile(
    r"(?=[A-Z{])(?![A-Z]{4})(.*?(?<!\S)[a-z]+\b){3}|(line|byte) \{|(an?|its?|plain|binary|, and) "
    r"|[A-Z]\w* .*\b[a-z]+\b.*\.( \{\d\})?$",
    re.DOTALL,
)
"""Three words that are not SQL; a place in a file; a part of a sentence; or a whole one."""


def source_files() -> list[Path]:
    return sorted((ROOT / "app").rglob("*.py"))


def extract(catalogue: Path, sources: list[Path]) -> None:
    """Adds the new strings of `sources` to a .ts file, and drops those that are gone."""
    options = ["-locations", "none", "-no-obsolete", "-disable-heuristic", "similartext"]
    languages = ["-source-language", "en", "-target-language", "zh_CN"]
    with tempfile.TemporaryDirectory() as folder:
        marked = Path(folder, "marked.py")
        texts = {CONTEXT: english(sources), REMARKS: remarks(sources)}
        lines = (f"QT_TRANSLATE_NOOP({key!r}, {text!r})\n" for key in texts for text in texts[key])
        marked.write_text("".join(lines), "utf-8")
        _run("lupdate", marked, *options, *languages, "-ts", catalogue)


def english(sources: list[Path]) -> list[str]:
    """The literals that the window translates."""
    values = []
    for node in (node for file in sources for node in ast.walk(ast.parse(file.read_bytes()))):
        if isinstance(node, ast.Call) and (places := WORDED.get(ast.unparse(node.func))):
            values += [one for at, one in enumerate(node.args) if at in places]
            values += [keyword.value for keyword in node.keywords]
    values += [label for one in values if isinstance(one, ast.Dict) for label in one.values]
    literals = (one.value for one in values if isinstance(one, ast.Constant))
    return sorted({text for text in literals if isinstance(text, str) and text})


def remarks(sources: list[Path]) -> list[str]:
    """The sentences that are kept in English, and translated as they are shown."""
    texts = {text for file in sources for part in _remarked(file) for text in _templates(part)}
    return sorted(filter(SENTENCE.match, texts))


def _remarked(file: Path) -> list[ast.AST]:
    tree = ast.parse(file.read_bytes())
    if REMARKED.match(file.as_posix()):
        return [tree]
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    return [call for call in calls if ast.unparse(call.func) in REFUSING]


def _templates(node: ast.AST) -> Iterator[str]:
    """Each string, with `{0}`, `{1}` and so on for the values of an f-string."""
    match node:
        case ast.Expr(ast.Constant()):
            pass  # a docstring
        case ast.Call(function) if ast.unparse(function) in WORDED:
            pass
        case ast.Constant(str(text)):
            yield text
        case ast.JoinedStr(parts):
            numbers = iter(range(len(parts)))
            yield "".join(
                str(part.value) if isinstance(part, ast.Constant) else f"{{{next(numbers)}}}"
                for part in parts
            )
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _templates(child)


def compile_to(compiled: Path, catalogue: Path) -> None:
    _run("lrelease", catalogue, "-qm", compiled)


def read(catalogue: Path) -> dict[tuple[str, str], str]:
    """The translation of each (context, English text); empty where it is unfinished."""
    return {
        (context.findtext("name", ""), message.findtext("source", "")): (
            ""
            if message.find("translation[@type]") is not None
            else message.findtext("translation/numerusform") or message.findtext("translation", "")
        )
        for context in ElementTree.parse(catalogue).iter("context")
        for message in context.iter("message")
    }


def _run(tool: str, *arguments: str | Path) -> None:
    # What pyside6-TOOL runs. On Windows, that launcher is not always beside Python.
    program = f"from PySide6.scripts.pyside_tool import {tool}; {tool}()"
    subprocess.run([sys.executable, "-c", program, "-silent", *arguments], check=True)


def main() -> int:
    extract(CATALOGUE, source_files())
    compile_to(CATALOGUE.with_suffix(".qm"), CATALOGUE)
    missing = [key for key, translation in read(CATALOGUE).items() if not translation]
    for context, text in missing:
        print(f"Untranslated in {context}: {text!r}")
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())

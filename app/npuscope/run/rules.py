"""The user's own rules for the roles of kernels. docs/definitions.md gives the format."""

import json
import tomllib
from collections.abc import Sequence
from pathlib import Path

import msgspec

from npuscope.model.errors import InputError
from npuscope.model.files import FileKind, OutputFile
from npuscope.model.folders import config_folder
from npuscope.model.kernels import KernelRole, KernelRule

Target = tuple[str, str]
"""The key of a kernel column, and a shell pattern for it."""

_MAX_BYTES = 1 << 20
_HELP = f"""# Rules for the roles of kernels. The first that fits decides.
# Roles: {", ".join(KernelRole)}. Patterns: name, type, operator.
#
# [[kernel]]
# name = "my_all_reduce_*"
# role = "collective"
"""


class _File(msgspec.Struct, forbid_unknown_fields=True):
    kernel: list[KernelRule] = []


def own_rules_file() -> Path:
    """Its rules always apply, in the window, the commands and the API alike."""
    return config_folder() / "rules.toml"


def load_rules(files: Sequence[Path]) -> tuple[KernelRule, ...]:
    """In order of precedence: those of these files, and then the user's own."""
    own = [own_rules_file()] if own_rules_file().is_file() else []
    return tuple(rule for file in (*files, *own) for rule in _parse(_read(file), file))


def is_rules_file(path: Path) -> bool:
    return path.suffix.lower() == ".toml" and not path.is_dir()


def rule_text(rule: KernelRule) -> str:
    patterns = ", ".join(f"{key} = {pattern}" for key, pattern in rule.patterns.items())
    return f"{patterns}: {rule.role}"


def treat_as(role: KernelRole | None, targets: Sequence[Target]) -> None:
    """Puts rules first among the user's own. Without a role, takes such rules out again."""
    text = _own_text()
    for target in targets:
        for other in KernelRole:
            text = text.replace(_entry(target, other), "")
        if role is not None:
            text = _entry(target, role) + text
    _write_own(text)


def editable_rules_file() -> Path:
    """The user's own file. A new one explains the format."""
    if not own_rules_file().exists():
        _write_own(_HELP)
    return own_rules_file()


def _entry(target: Target, role: KernelRole) -> str:
    key, pattern = target
    # JSON's strings are TOML's too, but for the one control character that JSON leaves bare.
    quoted = json.dumps(pattern, ensure_ascii=False).replace("\x7f", "\\u007f")
    return f'[[kernel]]\n{key} = {quoted}\nrole = "{role}"\n\n'


def _own_text() -> str:
    file = own_rules_file()
    text = _read(file) if file.is_file() else _HELP
    _parse(text, file)
    return text


def _write_own(text: str) -> None:
    file = own_rules_file()
    _parse(text, file)  # rules that were written as one inline array cannot be added to
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{file.parent} cannot be made: {error.strerror}.") from error
    with OutputFile(file).drafted(FileKind("a file of rules")) as draft:
        draft.write_text(text, "utf-8")


def _read(file: Path) -> str:
    try:
        with file.open(encoding="utf-8-sig") as stream:
            text = stream.read(_MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"The rules in {file} cannot be read: {error.strerror}.") from error
    except ValueError as error:
        raise InputError(f"The rules in {file} are not UTF-8. Save them as that.") from error
    if len(text) > _MAX_BYTES:
        raise InputError(f"{file} is larger than 1 MB, which is the limit for a file of rules.")
    return text


def _parse(text: str, file: Path) -> list[KernelRule]:
    try:
        return msgspec.convert(tomllib.loads(text), _File).kernel
    except (ValueError, RecursionError) as error:
        roles = ", ".join(KernelRole)
        raise InputError(
            f"The rules in {file} are wrong: {error}. Each is [[kernel]], with a role ({roles}) "
            "and a pattern for its name, type or operator."
        ) from error

"""The user's own rules for the roles of kernels. docs/kernels.md gives the format."""

import glob
import json
import tomllib
from collections.abc import Sequence
from pathlib import Path

import msgspec

from npuscope.model.errors import InputError
from npuscope.model.files import FileKind, OutputFile
from npuscope.model.folders import config_folder
from npuscope.model.kernels import KernelRole, KernelRule

_MAX_BYTES = 1 << 20


class _File(msgspec.Struct, forbid_unknown_fields=True):
    kernel: list[KernelRule] = []


def own_rules_file() -> Path:
    """Its rules always apply, in the window, the commands and the API alike."""
    return config_folder() / "rules.toml"


def load_rules(files: Sequence[Path]) -> tuple[KernelRule, ...]:
    """In order of precedence: those of these files, and then the user's own."""
    own = [own_rules_file()] if own_rules_file().is_file() else []
    return tuple(rule for file in (*files, *own) for rule in _parse(_read(file), file))


def treat_as(kernel_name: str, role: KernelRole) -> None:
    """Adds a rule for exactly this name to the user's own, where it comes first."""
    file = own_rules_file()
    text = _read(file) if file.is_file() else ""
    _parse(text, file)
    # JSON's strings are TOML's too, but for the one control character that JSON leaves bare.
    name = json.dumps(glob.escape(kernel_name), ensure_ascii=False).replace("\x7f", "\\u007f")
    rule = f'[[kernel]]\nname = {name}\nrole = "{role}"\n\n'
    for other in KernelRole:
        text = text.replace(rule.replace(f'role = "{role}"', f'role = "{other}"'), "")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{file.parent} cannot be made: {error.strerror}.") from error
    with OutputFile(file).drafted(FileKind("a file of rules")) as draft:
        draft.write_text(rule + text, "utf-8")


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

"""The step that a question is about."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class InferredStep:
    """The index does not know it, so it names its own rows of the kernel table."""

    name: str
    rows: range


Scope = str | InferredStep | None
"""A marked step by its name, an inferred one, or the whole capture."""

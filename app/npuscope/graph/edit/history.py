"""Atomic steps, with undo and redo."""

from collections.abc import Iterator
from contextlib import contextmanager

from npuscope.graph.edit.journal import Change
from npuscope.graph.model import Model
from npuscope.model.errors import EditError


class EditHistory:
    """A model has one history at most: a step can be undone only from the state that it left."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._done: list[Change] = []
        self._undone: list[Change] = []
        self._open: list[Change] = []

    @property
    def undo_count(self) -> int:
        return len(self._done)

    @property
    def undo_label(self) -> str | None:
        """What `undo` would take back, or None."""
        return self._done[-1].label if self._done else None

    @property
    def redo_label(self) -> str | None:
        return self._undone[-1].label if self._undone else None

    @property
    def labels(self) -> list[str]:
        """Of the steps that stand, the oldest first."""
        return [change.label for change in self._done]

    @contextmanager
    def unedited(self) -> Iterator[None]:
        """Inside, a walk finds the file's nodes and edges. The model is locked: only read it.

        `Node.graph` and `Graph.parent` stay as edited: the window reads them without the lock.
        """
        back = Change("")
        with self._model.lock:
            try:
                for change in reversed([*self._done, *self._open]):
                    back.restore_contents(change)
                yield
            finally:
                back.flip()

    def undo(self) -> None:
        self._shift(self._done, self._undone, "undo")

    def redo(self) -> None:
        self._shift(self._undone, self._done, "redo")

    @contextmanager
    def group(self, label: str) -> Iterator[None]:
        """Make the edits inside one step. An exception that leaves it takes them all back."""
        with self._step(label):
            yield

    @contextmanager
    def _step(self, label: str) -> Iterator[Change]:
        with self._model.lock:
            change = Change(label)
            self._open.append(change)
            try:
                yield change
            except BaseException:
                change.flip()
                raise
            finally:
                self._open.pop()
            if self._open:
                self._open[-1].absorb(change)
            elif change:
                self._done.append(change)
                self._undone.clear()

    def _shift(self, source: list[Change], target: list[Change], verb: str) -> None:
        with self._model.lock:
            if self._open:
                raise EditError(f"A group of edits is open. Leave it, then {verb}.")
            if not source:
                raise EditError(f"There is nothing to {verb}.")
            source[-1].flip()
            target.append(source.pop())

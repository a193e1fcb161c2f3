"""The causes of idle gaps, and the words for them."""

from collections.abc import Mapping
from enum import StrEnum

from npuscope.model.words import QT_TRANSLATE_NOOP


class Cause(StrEnum):
    LATE_LAUNCH = "late_launch"
    TASK_QUEUE = "task_queue"
    SYNCHRONISATION = "synchronisation"
    COPY = "copy"
    GC = "gc"
    COMPILATION = "compilation"
    DEVICE_WAIT = "device_wait"
    UNKNOWN = "unknown"

    @property
    def code(self) -> int:
        """Its place in `CAUSES`."""
        return CAUSES.index(self)


CAUSES = tuple(Cause)

TITLES: Mapping[Cause, str] = {
    Cause.LATE_LAUNCH: QT_TRANSLATE_NOOP("Gaps", "Launched late"),
    Cause.TASK_QUEUE: QT_TRANSLATE_NOOP("Gaps", "Task queue"),
    Cause.SYNCHRONISATION: QT_TRANSLATE_NOOP("Gaps", "Synchronisation"),
    Cause.COPY: QT_TRANSLATE_NOOP("Gaps", "Copy"),
    Cause.GC: QT_TRANSLATE_NOOP("Gaps", "Python GC"),
    Cause.COMPILATION: QT_TRANSLATE_NOOP("Gaps", "Compilation"),
    Cause.DEVICE_WAIT: QT_TRANSLATE_NOOP("Gaps", "Waiting on the device"),
    Cause.UNKNOWN: QT_TRANSLATE_NOOP("Gaps", "Unknown"),
}

DEFINITIONS: Mapping[Cause, str] = {
    Cause.LATE_LAUNCH: QT_TRANSLATE_NOOP(
        "Gaps", "The host had not yet issued the next kernel, and no other cause explains why."
    ),
    Cause.TASK_QUEUE: QT_TRANSLATE_NOOP(
        "Gaps", "The next kernel was in the task queue, and not yet launched."
    ),
    Cause.SYNCHRONISATION: QT_TRANSLATE_NOOP(
        "Gaps", "The host waited for the device to finish, so nothing was queued behind."
    ),
    Cause.COPY: QT_TRANSLATE_NOOP("Gaps", "The next kernel waited for a memory copy."),
    Cause.GC: QT_TRANSLATE_NOOP("Gaps", "Python's garbage collector held up the host."),
    Cause.COMPILATION: QT_TRANSLATE_NOOP(
        "Gaps", "The host was compiling an operator or loading a kernel."
    ),
    Cause.DEVICE_WAIT: QT_TRANSLATE_NOOP(
        "Gaps", "The next kernel was launched in time, but the device had not started it."
    ),
    Cause.UNKNOWN: QT_TRANSLATE_NOOP(
        "Gaps", "The capture does not record when the next kernel was launched."
    ),
}

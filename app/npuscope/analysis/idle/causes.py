"""The causes of a gap, with their titles and rules."""

from enum import StrEnum

from npuscope.model.translation import QT_TRANSLATE_NOOP


class Cause(StrEnum):
    """A cause's code is its place here."""

    LATE = "launched_late"
    QUEUE = "task_queue"
    DEVICE = "device_wait"
    GC = "python_gc"
    COMPILATION = "compilation"
    COPY = "copy"
    SYNCHRONISATION = "synchronisation"
    UNKNOWN = "unknown"

    @property
    def code(self) -> int:
        return list(Cause).index(self)


TITLES: dict[str, str] = {
    Cause.LATE: QT_TRANSLATE_NOOP("Columns", "Launched late"),
    Cause.QUEUE: QT_TRANSLATE_NOOP("Columns", "Task queue"),
    Cause.DEVICE: QT_TRANSLATE_NOOP("Columns", "Waiting on the device"),
    Cause.GC: QT_TRANSLATE_NOOP("Columns", "Python GC"),
    Cause.COMPILATION: QT_TRANSLATE_NOOP("Columns", "Compilation"),
    Cause.COPY: QT_TRANSLATE_NOOP("Columns", "Copy"),
    Cause.SYNCHRONISATION: QT_TRANSLATE_NOOP("Columns", "Synchronisation"),
    Cause.UNKNOWN: QT_TRANSLATE_NOOP("Columns", "Unknown"),
}
DEFINITIONS = {
    Cause.LATE: QT_TRANSLATE_NOOP(
        "Gaps", "The longest part of the gap passed before the host had handed over the kernel."
    ),
    Cause.QUEUE: QT_TRANSLATE_NOOP(
        "Gaps", "The longest part of the gap lay between the enqueue and the end of the launch."
    ),
    Cause.DEVICE: QT_TRANSLATE_NOOP(
        "Gaps", "The longest part of the gap passed after the kernel had been launched."
    ),
    Cause.GC: QT_TRANSLATE_NOOP(
        "Gaps", "Python's garbage collector ran for at least half of the gap, before the launch."
    ),
    Cause.COMPILATION: QT_TRANSLATE_NOOP(
        "Gaps", "An operator was compiled or loaded for at least half of the gap."
    ),
    Cause.COPY: QT_TRANSLATE_NOOP(
        "Gaps", "A copy ran for at least half of the gap, on the device or the launching thread."
    ),
    Cause.SYNCHRONISATION: QT_TRANSLATE_NOOP(
        "Gaps",
        "Waiting for the device, and up to 1 ms of catching up after that, took at least half of "
        "the gap.",
    ),
    Cause.UNKNOWN: QT_TRANSLATE_NOOP(
        "Gaps",
        "The capture does not say when the kernel was launched, or the gap is shorter than the "
        "skew between the clocks.",
    ),
}

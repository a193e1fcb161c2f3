"""The causes of a gap, with their titles and rules."""

from enum import StrEnum

from npuscope.model.translation import translatable


class Cause(StrEnum):
    """A cause's code is its place here."""

    LATE = "launched_late"
    QUEUE = "task_queue"
    DEVICE = "device_wait"
    GC = "python_gc"
    COMPILATION = "compilation"
    DATA_LOADING = "data_loading"
    COPY = "copy"
    SYNCHRONISATION = "synchronisation"
    UNKNOWN = "unknown"

    @property
    def code(self) -> int:
        return list(Cause).index(self)


TITLES: dict[str, str] = {
    Cause.LATE: translatable("Launched late"),
    Cause.QUEUE: translatable("Task queue"),
    Cause.DEVICE: translatable("Waiting on the device"),
    Cause.GC: translatable("Python GC"),
    Cause.COMPILATION: translatable("Compilation"),
    Cause.DATA_LOADING: translatable("Data loading"),
    Cause.COPY: translatable("Copy"),
    Cause.SYNCHRONISATION: translatable("Synchronisation"),
    Cause.UNKNOWN: translatable("Unknown"),
}
DEFINITIONS = {
    Cause.LATE: translatable(
        "The longest part of the gap passed before the host had handed over the kernel."
    ),
    Cause.QUEUE: translatable(
        "The longest part of the gap lay between the enqueue and the end of the launch."
    ),
    Cause.DEVICE: translatable(
        "The longest part of the gap passed after the kernel had been launched."
    ),
    Cause.GC: translatable(
        "Python's garbage collector ran for at least half of the gap, before the launch."
    ),
    Cause.COMPILATION: translatable(
        "An operator was compiled or loaded for at least half of the gap."
    ),
    Cause.DATA_LOADING: translatable(
        "The host waited for the DataLoader for at least half of the gap."
    ),
    Cause.COPY: translatable(
        "A copy ran for at least half of the gap, on the device or the launching thread."
    ),
    Cause.SYNCHRONISATION: translatable(
        "Waiting for the device, and up to 1 ms of catching up after that, took at least half of "
        "the gap."
    ),
    Cause.UNKNOWN: translatable(
        "The capture does not say when the kernel was launched, or the gap is shorter than the "
        "skew between the clocks."
    ),
}

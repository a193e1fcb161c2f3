"""What the window calls a step."""

from collections.abc import Callable

from npuscope.model.scope import InferredStep, Scope
from npuscope.model.text import printable
from npuscope.model.timeline import Phase
from npuscope.store.timeline_data import TimelineData
from npuscope.ui.translation import tr

_NAME_CHARACTERS = 20


def with_batch(title: str, phase: str | None, batch_size: int | None) -> str:
    """As in "Step 3 (decode, batch 8)"."""
    phases: dict[str | None, str] = {
        Phase.PREFILL: tr("prefill"),
        Phase.DECODE: tr("decode"),
        Phase.MIXED: tr("prefill and decode"),
    }
    batch = None if batch_size is None else tr("batch {0:,}").format(batch_size)
    words = ", ".join(filter(None, (phases.get(phase), batch)))
    return f"{title} ({words})" if words else title


def in_scope(step: Scope) -> str:
    """As in "idle for 3 ms in step 7"."""
    if step is None:
        return tr("in the whole capture")
    if isinstance(step, InferredStep):
        return tr("in inferred step {0}").format(step.name)
    return tr("in step {0}").format(printable(step[:_NAME_CHARACTERS]))


def scope_title(capture: TimelineData | None, step: str | InferredStep) -> str:
    if isinstance(step, InferredStep):
        return tr("Inferred step {0}").format(step.name)
    return step_titles(capture)(step)


def step_titles(capture: TimelineData | None) -> Callable[[str], str]:
    """Gives a step's entry in a list, by its name."""
    batches = {one.name: (one.phase, one.batch_size) for one in (capture.steps if capture else ())}
    return lambda name: step_title(name, *batches.get(name, ()))


def step_title(name: str, phase: str | None = None, batch_size: int | None = None) -> str:
    return with_batch(tr("Step {0}").format(printable(name[:_NAME_CHARACTERS])), phase, batch_size)

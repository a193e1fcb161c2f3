"""Takes the modules of a GE graph's kernels from the name scopes of its nodes."""

from functools import cache

import numpy as np

from npuscope.model.columns import Texts
from npuscope.model.modules import SEPARATOR, ModelPhase, ModuleSource, scopes_of
from npuscope.readers.meaning.modules import OPAQUE_MODULE, SUBTASK, scope_place
from npuscope.store.build.kernel_rows import KernelRows


def add_scopes(kernels: KernelRows) -> None:
    name, module = kernels.texts("name"), kernels.texts("module")
    is_open = module.where(lambda path: not path or OPAQUE_MODULE.search(path))
    has_scopes = name.where(lambda one: scopes_of(one) and not SUBTASK.search(one))
    if not len(rows := np.flatnonzero(is_open & has_scopes)):
        return
    pairs, at = np.unique(module.codes[rows] << 32 | name.codes[rows], return_inverse=True)
    place, phases, paths = cache(scope_place), [], []
    for pair in pairs.tolist():
        phase, modules = place(tuple(scopes_of(name.values[pair & 0xFFFFFFFF])))
        # A node outside all scopes can be of any pass.
        phases.append(phase if modules or phase is not ModelPhase.FORWARD else ModelPhase.OTHER)
        outer = module.values[pair >> 32]
        paths.append(SEPARATOR.join(filter(None, (outer, *modules))) if modules else "")
    phase_of, path_of = Texts.of(map(str, phases))[at], Texts.of(paths)[at]
    # Scopes mark only the later passes, so the lack of a mark does not overrule the host.
    known = ~phase_of.where((ModelPhase.FORWARD, ModelPhase.OTHER).__contains__)
    if not (by_host := kernels.texts("phase")).where(ModelPhase.BACKWARD.__eq__).any():
        known |= by_host[rows].where(ModelPhase.OTHER.__eq__)
    kernels.set_texts("phase", rows[known], phase_of[known])
    known = path_of.where(bool)
    kernels.set_modules(rows[known], path_of[known], ModuleSource.SCOPE)

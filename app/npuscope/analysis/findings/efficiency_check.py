"""The check for operators that run far below the chip's limit."""

import numpy as np

from npuscope.analysis.efficiency.measure import efficiency
from npuscope.analysis.efficiency.operators import NEAR_SHARE
from npuscope.analysis.findings import advice
from npuscope.analysis.findings.finding import Evidence, Phrase
from npuscope.analysis.findings.work import CannotCheck, Measure, Work, heaviest
from npuscope.model.text import shapes_text
from npuscope.model.translation import translatable
from npuscope.model.units import short_duration

_LOW_SHARE = 0.4
_MOST_KERNELS_FOR_SOURCE = 20_000
"""The findings show when a capture opens, so they must not wait for a scan of a large one."""

_SUMMARY = translatable(
    "Operators that reach under 40% of their limit ran for {total}. At 60%, they would save "
    "{gain}. {name} has most to gain."
)
_OPERATOR = translatable("{gain} from {name}, at {share:.0%} of its limit: {shapes}")
_NO_SHAPES = translatable("The kernels' shapes were not recorded.")
_UNKNOWN = translatable("No operator has both a FLOP count and a limit that are certain.")


def far_below_peak(work: Work) -> Measure:
    kernels = work.capture.kernels
    if {"input_shapes", "work_shapes"} <= kernels.empty_keys:
        raise CannotCheck(_NO_SHAPES)
    reads_source = len(kernels) <= _MOST_KERNELS_FOR_SOURCE
    found = efficiency(work.capture, work.progress, work.step, reads_source=reads_source)
    certain = [(one, share) for one in found.operators if (share := one.roof_share)]
    if not certain:
        raise CannotCheck(_UNKNOWN)
    slow = [(one, share) for one, share in certain if share < _LOW_SHARE and not one.is_short]
    groups, group_of_kernel = [one.group for one, _ in slow], found.group_of_kernel
    chosen = work.is_compute & np.isin(group_of_kernel, groups)
    alone_ns = np.bincount(
        group_of_kernel[chosen], work.alone_ns(chosen)[chosen], max(groups, default=0) + 1
    )
    gains_ns = np.array(
        [alone_ns[one.group] * (1 - share / NEAR_SHARE) for one, share in slow], np.int64
    )
    best = heaviest(gains_ns)

    def evidence(at: int) -> Evidence:
        one, share = slow[at]
        values = {
            "gain": short_duration(int(gains_ns[at])),
            "name": one.signature.operator,
            "share": share,
            "shapes": shapes_text(";".join(one.signature.input_shapes.split(";")[:3])),
        }
        row = one.longest_row
        start_ns, end_ns = int(work.start_ns[row]), int(work.end_ns[row])
        return Evidence(Phrase(_OPERATOR, values), start_ns, end_ns, row)

    values = {
        "total": short_duration(int((work.end_ns - work.start_ns)[chosen].sum())),
        "gain": short_duration(int(gains_ns.sum())),
        "name": slow[best[0]][0].signature.operator if best else "",
    }
    summary = Phrase(_SUMMARY, values)
    return Measure(
        int(gains_ns.sum()), summary, lambda: tuple(map(evidence, best)), advice.BELOW_PEAK
    )

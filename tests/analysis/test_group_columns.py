import random
from collections import Counter

import numpy as np
import pytest

from npuscope.analysis.kernels.columns import Kernels
from npuscope.analysis.kernels.groups import group_kernels
from tests.support.kernel_sheets import random_kernels, write_kernels


def test_groups_sum_up_their_kernels_columns(tmp_path, open_capture):
    rows = random_kernels(random.Random(1), 200)
    kernels = Kernels(open_capture(write_kernels(tmp_path, rows)).kernels)
    keys = ("core", "aic_mac_ratio")
    groups = group_kernels(kernels, np.arange(len(rows)), "name", keys)
    for group, longest in zip(groups.table.records(), groups.longest_rows, strict=True):
        own = [row for row in rows if row["name"] == group["name"]]
        assert rows[longest] == max(own, key=lambda row: row["duration_ns"])
        known = [row for row in own if row["aic_mac_ratio"] is not None]
        busy_ns = sum(row["aic_mac_ratio"] * row["duration_ns"] for row in known)
        mean = busy_ns / sum(row["duration_ns"] for row in known)
        assert group["aic_mac_ratio"] == pytest.approx(mean)
        cores = Counter()
        for row in own:
            cores[row["core"]] += row["duration_ns"]
        assert group["core"] == " | ".join(sorted(cores, key=lambda core: (-cores[core], core)))
    assert not len(group_kernels(kernels, np.arange(0), "name", keys).table)

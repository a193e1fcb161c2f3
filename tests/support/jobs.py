"""A synthetic Ascend job with tensor, pipeline and data parallel groups, and planted faults."""

import json
import random
from collections import defaultdict
from itertools import count, pairwise, product

from npuscope.readers.meaning.collectives import group_hash
from tests.support.traces import EPOCH_NS, complete, flow, named, write_trace

MS = 1_000_000
COMPUTE_NS, FAULT_NS, MICRO_BATCHES, STEPS = 10 * MS, 20 * MS, 2, 3
GRADIENT_NS, GRADIENT_MB = 4 * MS, 80


class Job:
    """Every collective ends when its last rank has joined it and the data has moved."""

    def __init__(self, tp, pp, dp, seed=0, late=None, stage=None, link=None, loader=None, **more):
        self.extra_ns = more.get("extra_ns", lambda rank, step: 0)
        self.faults = late, stage, link, loader
        self.rng, self.ids = random.Random(seed), count(1)
        self.ranks = range(tp * pp * dp)
        self.stages = [self.ranks[at * tp * dp : (at + 1) * tp * dp] for at in range(pp)]
        self.groups = {
            "tp": [self.ranks[at : at + tp] for at in self.ranks[::tp]],
            "dp": [own[at::tp] for own, at in product(self.stages, range(tp))],
            "pp": [self.ranks[at :: tp * dp] for at in self.stages[0]],
        }
        self.now_ns = [0] * len(self.ranks)
        self.clocks_ns = [EPOCH_NS + self.rng.randrange(10**9) for _ in self.ranks]
        self.events = [
            [*named(1, "Python"), *named(2, "Ascend Hardware", {5: "Stream 5"}), *named(3, "HCCL")]
            for _ in self.ranks
        ]
        self.matrix = [defaultdict(lambda: {"collective": {}}) for _ in self.ranks]
        self.numbers = defaultdict(count)
        for step in range(1, more.get("steps", STEPS) + 1):
            self._step(step)

    def write(self, folder, ranks=None, with_groups=True):
        for rank in self.ranks if ranks is None else ranks:
            own = folder / f"rank{rank}_ascend_pt"
            lanes, groups = {}, {}
            for tid, (name, every) in enumerate(self.groups.items()):
                (members,) = (one for one in every if rank in one)
                lanes[tid] = f"Group {_key(name, members)} Communication"
                groups[_key(name, members)] = {"group_name": name, "global_ranks": list(members)}
            events = self.events[rank] + named(3, "HCCL", lanes)
            write_trace(own / "ASCEND_PROFILER_OUTPUT/trace_view.json", events)
            matrix = json.dumps(self.matrix[rank])
            (own / "ASCEND_PROFILER_OUTPUT/communication_matrix.json").write_text(matrix)
            facts = {"distributed_args": {"world_size": len(self.ranks)}}
            facts |= {"parallel_group_info": groups} if with_groups else {}
            (own / "profiler_metadata.json").write_text(json.dumps(facts))
        return folder

    def _step(self, step):
        late, slow_stage, link, loader = self.faults
        begun_ns = list(self.now_ns)
        for rank in self.ranks:
            waiting_ns = 100_000 + 3 * FAULT_NS * (rank == loader or loader == "all")
            self._slice(rank, "enumerate(DataLoader)#_Iter.__next__", waiting_ns, cat="cpu_op")
            self.now_ns[rank] += waiting_ns
        for _, (stage, ranks) in product(range(MICRO_BATCHES), enumerate(self.stages)):
            for rank in ranks:
                extra_ns = FAULT_NS * (rank == late or stage == slow_stage) + self.extra_ns(
                    rank, step
                )
                self._compute(rank, round(COMPUTE_NS * self.rng.uniform(0.97, 1.03)) + extra_ns)
            for members in self.groups["tp"]:
                if members[0] in ranks:
                    self._meet("allReduce", "tp", members, members, MS // 2)
            for members in self.groups["pp"] if stage + 1 < len(self.stages) else ():
                self._meet("batchSendRecv", "pp", members, members[stage : stage + 2], MS // 4)
        for members in self.groups["dp"]:
            links = {
                ends: GRADIENT_NS + FAULT_NS * (link == (members[ends[0]], members[ends[1]]))
                for ends in pairwise([*range(len(members)), 0])
            }
            self._meet("allReduce", "dp", members, members, max(links.values()))
            for (source, target), ns in links.items():
                moved = {"Transport Type": "HCCS", "Transit Size(MB)": GRADIENT_MB}
                name = f"allreduce-total@{group_hash(_key('dp', members))}"
                own = self.matrix[members[source]][f"step{step}"]["collective"]
                own[name] = {f"{source}-{target}": moved | {"Transit Time(ms)": ns / MS}}
        for name in ("tp", "pp"):  # the gradient's norm
            for members in self.groups[name]:
                self._meet("allReduce", name, members, members, 20_000)
        for rank, start_ns in enumerate(begun_ns):
            length_ns, at_ns = self.now_ns[rank] - start_ns, self.clocks_ns[rank] + start_ns
            self.events[rank].append(
                complete(f"ProfilerStep#{step}", at_ns, length_ns, cat="cpu_op")
            )
            self.now_ns[rank] += 1000

    def _slice(self, rank, name, duration_ns, pid=1, tid=1, **fields):
        at_ns = self.clocks_ns[rank] + self.now_ns[rank]
        self.events[rank].append(one := complete(name, at_ns, duration_ns, pid, tid, **fields))
        return one

    def _compute(self, rank, duration_ns):
        operator = self._slice(rank, "aten::mm", 1000, cat="cpu_op")
        kernel = self._slice(rank, "MatMul", duration_ns, 2, 5, args={"Task Type": "AI_CORE"})
        self.events[rank] += flow("async_npu", next(self.ids), operator, kernel)
        self.now_ns[rank] += duration_ns

    def _meet(self, operation, group, members, ranks, transfer_ns):
        if len(ranks) < 2:
            return
        end_ns, key = max(self.now_ns[rank] for rank in ranks) + transfer_ns, _key(group, members)
        for rank in ranks:
            name = f"hcom_{operation}__{group_hash(key)[-3:]}_{next(self.numbers[key, rank])}_1"
            operator = self._slice(rank, "c10d::collective", 1000, cat="cpu_op")
            tid = list(self.groups).index(group)
            kernel = self._slice(rank, name, end_ns - self.now_ns[rank], 3, tid)
            self.events[rank] += flow("async_npu", next(self.ids), operator, kernel)
            self.now_ns[rank] = end_ns


def _key(name, members):
    return f"group_{name}_{members[0]}"

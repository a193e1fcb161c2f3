"""Times `readers/chrome/fields.py` against plain msgspec structs, on the chunks of a trace.

Both give the same columns: the lane, name, start and duration of every event. Neither reads `args`.
For the allocator that workers have, set the `MALLOC_` variables of `npuscope/workers.py`.
"""

import argparse
import sys
import time
from itertools import islice
from operator import attrgetter
from pathlib import Path

import msgspec
import numpy as np

from npuscope.model.arrays import codes, numbering
from npuscope.model.receipt import Receipt
from npuscope.readers.chrome.chunks import TraceFile
from npuscope.readers.chrome.events import Event
from npuscope.readers.chrome.fields import fields_in
from npuscope.readers.decimals import micros_to_ns, spans_to_ns
from npuscope.readers.spans import distinct, joint_hashes

AIM = 1.5
_LANE = ("ph", "pid", "tid", "cat")
_decode = msgspec.json.Decoder(list[Event]).decode


def by_fields(data):
    fields = fields_in(data)
    lane = distinct(joint_hashes(*(fields[key].hashes() for key in _LANE)))[1]
    name = fields["name"].distinct()[1]
    timed = np.flatnonzero(fields["ph"].equal(b'"X"'))
    times = (fields["ts"], fields.at("dur", timed))
    return lane, name, *(spans_to_ns(one.unquoted())[0] for one in times)


def by_structs(data):
    events = _decode(b"[%s]" % data.strip(b" \t\r\n,"))
    lane = codes(numbering(), map(attrgetter(*_LANE), events), len(events))
    name = codes(numbering(), [one.name for one in events], len(events))
    times = ([one.ts for one in events], [one.dur for one in events if one.ph == "X"])
    return lane, name, *(micros_to_ns(b",".join(one), len(one))[0] for one in times)


def best_of_three(read, data):
    times_s = []
    for _ in range(3):
        start_s = time.process_time()
        columns = read(data)
        times_s.append(time.process_time() - start_s)
    return min(times_s), columns


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trace", type=Path, help="undamaged, and of 10 MB or more")
    parser.add_argument("--chunks", type=int, default=12)
    options = parser.parse_args()
    with options.trace.open("rb") as file:
        chunks = TraceFile(options.trace, file, Receipt()).chunks()
        texts = [one.read() for one in islice(chunks, options.chunks) if not one.last]
    if not texts:
        parser.error("the trace is too small")
    fields_s = structs_s = 0.0
    for data in texts:
        own_s, own = best_of_three(by_fields, data)
        plain_s, plain = best_of_three(by_structs, data)
        assert all(map(np.array_equal, own, plain))
        fields_s, structs_s = fields_s + own_s, structs_s + plain_s
    ratio = structs_s / fields_s
    print(f"{len(texts)} chunks: fields {fields_s:.2f} s, structs {structs_s:.2f} s of CPU")
    print(f"fields.py is {ratio:.2f} times as fast; the aim is {AIM}")
    return ratio < AIM


if __name__ == "__main__":
    sys.exit(main())

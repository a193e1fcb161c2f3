"""What later layers may ask of `readers.meaning`, mostly of text that the index does not hold."""

from npuscope.readers.meaning.activities import ROLES_WITH_ACTIVITIES as ROLES_WITH_ACTIVITIES
from npuscope.readers.meaning.activities import most_telling_frame as most_telling_frame
from npuscope.readers.meaning.allocators import ge_blocks as ge_blocks
from npuscope.readers.meaning.chips import CUBE_CORES as CUBE_CORES
from npuscope.readers.meaning.chips import CUBE_COUNTERS as CUBE_COUNTERS
from npuscope.readers.meaning.chips import CUBE_FLOPS_PER_CYCLE as CUBE_FLOPS_PER_CYCLE
from npuscope.readers.meaning.chips import USUAL_CUBE_COUNTS as USUAL_CUBE_COUNTS
from npuscope.readers.meaning.chips import gpu_named as gpu_named
from npuscope.readers.meaning.chips import npu_with as npu_with
from npuscope.readers.meaning.chips import pipe_of as pipe_of
from npuscope.readers.meaning.collectives import group_hash as group_hash
from npuscope.readers.meaning.collectives import is_pipeline_group as is_pipeline_group
from npuscope.readers.meaning.collectives import numbers_in as numbers_in
from npuscope.readers.meaning.collectives import operation_of as operation_of
from npuscope.readers.meaning.work import count_work as count_work
from npuscope.readers.meaning.work import host_weight as host_weight

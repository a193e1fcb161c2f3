"""What later layers may ask of `readers.meaning`, mostly of text that the index does not hold."""

from npuscope.readers.meaning.activities import ROLES_WITH_ACTIVITIES as ROLES_WITH_ACTIVITIES
from npuscope.readers.meaning.activities import most_telling_frame as most_telling_frame
from npuscope.readers.meaning.allocators import ge_blocks as ge_blocks
from npuscope.readers.meaning.collectives import group_hash as group_hash
from npuscope.readers.meaning.collectives import is_pipeline_group as is_pipeline_group
from npuscope.readers.meaning.collectives import numbers_in as numbers_in
from npuscope.readers.meaning.collectives import operation_of as operation_of

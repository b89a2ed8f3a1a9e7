"""The invented datasets and illustrative runs that a first start opens on."""

from sqlsight.sample.files import Sample, write_sample
from sqlsight.sample.table_qa import write_table_sample

__all__ = ["Sample", "write_sample", "write_table_sample"]

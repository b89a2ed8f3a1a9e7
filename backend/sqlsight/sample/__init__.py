"""The invented dataset and illustrative runs that a first start opens on."""

from sqlsight.sample.files import Sample, write_sample

__all__ = ["Sample", "write_sample"]

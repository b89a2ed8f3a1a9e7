"""The marks that programs and people write for a missing value."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sqlsight.tables.encoded import Mask, matches

# Missing only among numbers, dates and booleans: elsewhere NA may be Namibia.
MISSING = (
    r"(?i)n/?a|n\.a\.|nan|nat|null|none|nil|missing|<na>|\\N|[?.\-\x{2013}\x{2014}]+|#[A-Z/0]+[!?]?"
    r"|Err:\d{3}|0000-00-00( 00:00:00)?"
)
_ALWAYS = ("NULL", r"\N", "<NA>", "#N/A")


def missing_among_text(texts: pa.Array, shown: set[str]) -> Mask:
    """Only what a program writes. R's NA counts if `shown` by other columns, unless among like codes."""
    marks = list(_ALWAYS)
    if "NA" in shown and pc.sum(matches(texts, "[A-Z]{2}")).as_py() == 1:
        marks.append("NA")
    return np.asarray(pc.is_in(texts, value_set=pa.array(marks, texts.type)), np.bool_)

"""Text without the differences that nobody can see."""

import unicodedata
from typing import Literal

import pyarrow as pa
import pyarrow.compute as pc

from sqlsight.tables.encoded import every

_PADDING = " \t\r\n\0\ufeff\u200b\u3000"


def tidy_name(header: str) -> str:
    return " ".join(unicodedata.normalize("NFC", header).replace("\0", "").split()).strip(_PADDING)


def tidy_texts(texts: pa.Array) -> pa.Array:
    """Null where blank."""
    # A no-break space looks like a space in a question, and no model could then match the value.
    tidied = _normalised(pc.utf8_trim(pc.replace_substring(texts, "\xa0", " "), _PADDING), "NFC")
    return pc.if_else(pc.equal(tidied, ""), None, tidied)


def folded(texts: pa.Array) -> pa.Array:
    """Full-width digits become plain ones. A raised one is a power or a footnote, and no further digit."""
    if every(pc.string_is_ascii(texts)):
        return texts
    return _normalised(pc.replace_substring_regex(texts, r"\p{No}", "^"), "NFKC")


def _normalised(texts: pa.Array, form: Literal["NFC", "NFKC"]) -> pa.Array:
    foreign = pc.invert(pc.string_is_ascii(texts))
    changed = [unicodedata.normalize(form, text) for text in texts.filter(foreign).to_pylist()]
    return pc.replace_with_mask(texts, foreign, pa.array(changed, texts.type)) if changed else texts

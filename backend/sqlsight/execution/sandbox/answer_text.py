"""A value as the text of a typed answer: True, 3.5, Paris, ["a", "b"]."""

import json
from collections.abc import Iterable, Mapping
from numbers import Number

import numpy as np
import pandas as pd


def answer_text(value: object) -> str:
    """Every collection becomes a whole list: pandas and NumPy would print an index, or leave items out."""
    if isinstance(value, pd.DataFrame):
        value = value.iloc[:, 0] if value.shape[1] == 1 else value.itertuples(index=False, name=None)
    if isinstance(value, pd.Series | pd.Index):
        # The array yields each float32 as one, where the series would widen 0.1 to 0.10000000149.
        value = value.array
    if isinstance(value, np.ndarray) and not value.ndim:
        value = value[()]
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_item(key)}: {_item(item)}" for key, item in value.items()) + "}"
    if isinstance(value, Iterable) and not isinstance(value, str | bytes):
        return "[" + ", ".join(map(_item, value)) + "]"
    if isinstance(value, np.datetime64):
        value = pd.Timestamp(value)
    if isinstance(value, np.floating):
        value = float(str(value))
    return "nan" if value is pd.NA or value is pd.NaT else str(value)


def _item(value: object) -> str:
    text = answer_text(value)
    is_collection = isinstance(value, Iterable) and not isinstance(value, str | bytes)
    is_missing = value is None or value is pd.NA or value is pd.NaT
    if is_collection or is_missing or isinstance(value, Number | np.bool_):
        return text
    return json.dumps(text, ensure_ascii=False)

"""How messages quote what is in a file."""

from collections.abc import Iterable

NO_LITE = "--lite is for DataBench as it is published."
MISALIGNED = "The file is misaligned, or for another dataset."
DATASET_FIRST = "The dataset comes first, then the predictions."


def quoted(value: object) -> str:
    """Short, and with control characters spelt out."""
    text = str(value)
    return repr(text if len(text) <= 80 else text[:77] + "...")


def listed(values: Iterable[object]) -> str:
    names = [quoted(value) for value in values]
    return ", ".join(names[:8]) + (f" and {len(names) - 8:,} more" if len(names) > 8 else "")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def count_mismatch(source: object, predictions: int, questions: int) -> str:
    return f"{source} has {counted(predictions, 'prediction')} for {counted(questions, 'question')}."

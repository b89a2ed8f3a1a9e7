"""What each run is called."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from sqlsight.errors import InputError
from sqlsight.formats.wording import quoted

Predictions = Sequence[str | Path] | Mapping[str, str | Path | Sequence[str]]


class Source(NamedTuple):
    name: str | None
    """Only where the user gave one."""
    origin: Path | Sequence[str]


def list_sources(predictions: Predictions) -> list[Source]:
    if isinstance(predictions, Mapping):
        return [
            Source(_checked(name), Path(origin).expanduser() if isinstance(origin, str | Path) else origin)
            for name, origin in predictions.items()
        ]
    return [_source(it) if isinstance(it, str) else Source(None, it.expanduser()) for it in predictions]


def _source(argument: str) -> Source:
    """Only text is read as NAME=FILE. An uploaded file's path could otherwise name any other file."""
    name, equals, file = argument.partition("=")
    # Checkpoints are often called `lr=0.1.txt`: a file that exists is never split.
    if equals and not os.path.exists(argument) and os.path.exists(os.path.expanduser(file)):  # noqa: PTH110, PTH111
        return Source(_checked(name), Path(file).expanduser())
    return Source(None, Path(argument).expanduser())


def _checked(name: str) -> str:
    if not name.strip() or not name.isprintable():
        raise InputError(f"{quoted(name)} cannot name a run. Use printable text.")
    return name.strip()


def name_files(paths: Sequence[Path]) -> list[str]:
    """Each file's stem, with as many of its folders as tell it from the others."""
    full = [Path(os.path.abspath(path)) for path in paths]  # noqa: PTH100 (a link keeps its own name)
    stems = Counter(path.with_suffix("") for path in set(full))
    parts = [(path if stems[path.with_suffix("")] > 1 else path.with_suffix("")).parts for path in full]
    names = []
    for own in parts:
        others = [other for other in parts if other != own]
        depth = next(n for n in range(1, len(own) + 1) if all(other[-n:] != own[-n:] for other in others))
        names.append(os.fsencode("/".join(own[-depth:])).decode(errors="replace"))
    return names

"""What some queries read, views included."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlsight.evaluation.verification.certainty import UnverifiableError
from sqlsight.evaluation.workspace import Workspace
from sqlsight.execution.generated.blueprint import Blueprint, Shape
from sqlsight.sql.cues import Cues
from sqlsight.sql.lexer import tokenize
from sqlsight.sql.resolved import selects_in
from sqlsight.sql.volatility import is_volatile


class Reach(NamedTuple):
    tables: list[Shape]
    views: list[str]
    """Their definitions."""
    words: set[str]
    """Every token, in lower case."""
    cues: Cues


def reach_of(golds: Sequence[str], prediction: str, blueprint: Blueprint, workspace: Workspace) -> Reach:
    pending, selects, names, words = [*golds, prediction], [], dict[str, None](), set[str]()
    for sql in pending:
        tokens, analysis = tokenize(sql), workspace.resolve(sql)
        if analysis is None or is_volatile(tokens):
            raise UnverifiableError
        # The star of count(*) reads no column.
        words.update(
            it.unquoted.lower() for at, it in enumerate(tokens) if tokens[at - 1].text + it.text != "(*"
        )
        selects.append(analysis.select)
        for name in (it.name for select in selects_in(analysis.select) for it in select.sources):
            if name in blueprint.views and name not in names:
                pending.append(_query_of(blueprint.views[name]))
            names[name] = None
    if not blueprint.unbuildable.isdisjoint(names) or any(
        it.startswith(("sqlite_", "pragma_")) for it in words
    ):
        raise UnverifiableError
    return Reach(
        [table for name, table in blueprint.tables.items() if name in names],
        [view for name, view in blueprint.views.items() if name in names],
        words,
        Cues(selects[: len(golds)], selects[len(golds) :]),
    )


def _query_of(view: str) -> str:
    return view[next(it.end for it in tokenize(view) if it.text.lower() == "as") :]

"""Five made-up models. Each writes SQL in a style of its own, and has its own favourite mistakes."""

import re
from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

Columns = Sequence[Sequence[str]]
"""The column names of each of the database's tables."""
Mistake = Callable[[str, Columns, Random], str]

_KEYWORD = re.compile(r"\b(?:SELECT|FROM|WHERE|JOIN|GROUP BY|ORDER BY|HAVING|LIMIT|AND|DISTINCT)\b", re.I)
_CLAUSE = re.compile(r" (?=FROM |WHERE |JOIN |GROUP BY |ORDER BY )", re.I)
_SELECTED = re.compile(r'\b([A-Za-z_]\w*)(?="?\)?\s*(?:,|FROM\b))', re.I)


def _swap(pattern: str, *replacements: str) -> Mistake:
    compiled = re.compile(pattern, re.I)
    return lambda sql, _, chance: compiled.sub(chance.choice(replacements), sql, count=1)


def _wrong_column(sql: str, tables: Columns, chance: Random) -> str:
    def sibling(match: re.Match[str]) -> str:
        having = [names for names in tables if match[1].lower() in map(str.lower, names)]
        return chance.choice(chance.choice(having or tables))

    return _SELECTED.sub(sibling, sql, count=1)


def _extra_column(sql: str, tables: Columns, chance: Random) -> str:
    near = [names for names in tables if any(f'"{name}"' in sql for name in names)]
    return sql.replace(" FROM ", f", {chance.choice(chance.choice(near or tables))} FROM ", 1)


SCHEMA: Sequence[Mistake] = (
    _wrong_column,
    _extra_column,
    _swap(r'(?<=SELECT )"\w+", ', ""),
    _swap(r"(?<=FROM )(\"?\w+)", r"\1s", r"\1_info"),
)
VALUES: Sequence[Mistake] = (
    _swap(r"(?<=[=<>] )\s*(\d+)", r"\g<1>0", "1"),
    _swap(r"(?<== )'([^']*)'", r"'\1 '", r"'the \1'", "'value'"),
    _swap(r"(?<=LIMIT )\d+", "10"),
)
LOGIC: Sequence[Mistake] = (
    _swap(r" [<>]=? ", " > ", " < ", " >= ", " = "),
    _swap(r"\b(?:MAX|MIN|SUM|AVG)(?=\()", "COUNT", "SUM", "MAX"),
    _swap(r" (?:AND|OR) ", " AND ", " OR "),
    _swap(r"\b(?:UNION|EXCEPT|INTERSECT)\b", "UNION", "INTERSECT"),
    _swap(r"\b(?:ASC|DESC)\b", "ASC", "DESC"),
)
OMISSIONS: Sequence[Mistake] = (
    _swap(r"DISTINCT ", ""),
    _swap(r" ORDER BY [^()]*$", ""),
    _swap(r" HAVING .*$", ""),
    _swap(r" WHERE [^()]*$", ""),
    _swap(r"\bNOT ", ""),
)
EVERY_KIND = (*SCHEMA, *VALUES, *LOGIC, *OMISSIONS)


class MockModel(NamedTuple):
    style: Callable[[str], str]
    error_rate: float
    favourites: Sequence[Mistake]

    def answer(self, gold: str, tables: Columns, difficulty: float, chance: Random) -> str:
        """`difficulty`, from 0 to 2, makes the models tend to fail on the same questions."""
        attempts = 6 if chance.random() < self.error_rate * difficulty else 0
        mistakes = chance.choices([*self.favourites * 3, *EVERY_KIND], k=attempts)
        changed = (sql for mistake in mistakes if (sql := mistake(gold, tables, chance)) != gold)
        return self.style(next(changed, gold))


# No style leaves a query as the gold or another model writes it, so nothing can be scored once for two.
MODELS = {
    "careful": MockModel(lambda sql: f"```sql\n{_CLAUSE.sub(chr(10), sql)}\n```", 0.15, LOGIC),
    "lower_case": MockModel(lambda sql: _KEYWORD.sub(lambda it: it[0].lower(), sql), 0.25, VALUES),
    "indented": MockModel(lambda sql: _CLAUSE.sub("\n  ", sql) + ";", 0.3, OMISSIONS),
    "title_case": MockModel(lambda sql: _KEYWORD.sub(lambda it: it[0].title(), sql), 0.4, SCHEMA),
    "hasty": MockModel(lambda sql: _CLAUSE.sub("  ", sql), 0.55, EVERY_KIND),
}

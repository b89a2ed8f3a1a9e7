"""The subset of SQL that Spider's official evaluator understands, read the way it reads it.

A leaderboard's exact match depends on what that evaluator rejects and on where it stops reading,
which a parser of all SQL cannot tell. Each quirk here is deliberate.
"""

import re
from collections.abc import Callable, Container
from functools import cache
from typing import NamedTuple, TypeVar

from sqlsight.sql.catalog import Catalog
from sqlsight.sql.clauses import Clauses, Condition, Conditions, Output

T = TypeVar("T")

# It splits words as English prose is split, so `a=1` and `a+b` are single words.
_WORD = re.compile(
    r"""[<>!]\s*=(?=[\s(]|$) | [;@#$%&?!*()\[\]{}<>] | `+ | -- | [,:](?!\d) | \.$
      | (?: "[^"]*" | [,:](?=\d) | -(?!-) | \.(?!$) | [^\s;@#$%&?!*()\[\]{}<>`,:."-] )+""",
    re.VERBOSE,
)
_STRING = re.compile(r'"[^"]*"')
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?")
_END = ""
_AGGREGATES = frozenset({"max", "min", "count", "sum", "avg"})
_OPERATORS = frozenset({"not", "between", "=", ">", "<", ">=", "<=", "!=", "in", "like", "is", "exists"})
_SET_OPERATORS = frozenset({"intersect", "union", "except"})
_CLAUSE_STARTS = _SET_OPERATORS | {"select", "from", "where", "group", "order", "limit", _END}
_LIST_ENDS = _CLAUSE_STARTS | {")", ";"}
_JOIN_WORDS = frozenset({"join", "on", "as"})
_CONDITION_ENDS = _LIST_ENDS | _JOIN_WORDS
_OPERAND_ENDS = _CLAUSE_STARTS | _JOIN_WORDS | {",", ")", "and"}


class _OutsideGrammarError(Exception):
    pass


class _Term(NamedTuple):
    text: str
    aggregates: int


class _Context(NamedTuple):
    tables: list[str]
    """Where a bare column is looked for."""
    nested: bool = False
    """A subquery keeps its DISTINCT, and its columns get no stand-ins."""
    in_from: bool = False
    """A subquery in FROM keeps its values too."""


class SpiderGrammar:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        # A key joins the first group that it touches; two groups that it links are not merged.
        groups: list[set[str]] = []
        for pair in catalog.key_pairs:
            touched = next((group for group in groups if group & pair), None)
            if touched is None:
                groups.append(set(pair))
            else:
                touched |= pair
        self._stand_ins = catalog.first_of_each(groups)
        self.parse = cache(self._parse)

    def _parse(self, sql: str) -> Clauses | None:
        """None where the official parser fails."""
        sql = sql.replace("'", '"').strip()
        if sql.count('"') % 2:
            return None
        words = [word if word[0] == '"' else "".join(word.lower().split()) for word in _WORD.findall(sql)]
        try:
            return _Parser(words, self._catalog, self._stand_ins).query(_Context([]))
        except (_OutsideGrammarError, RecursionError):
            return None


def _require(holds: object) -> None:
    if not holds:
        raise _OutsideGrammarError


class _Parser:
    def __init__(self, words: list[str], catalog: Catalog, stand_ins: dict[str, str]) -> None:
        self._words = [*words, _END]
        self._seek(0)
        self._catalog = catalog
        self._stand_ins = stand_ins
        self._outer_tables: list[str] | None = None
        # Aliases have no scope: the last definition anywhere in the text wins.
        self._aliases = {self._words[at + 1]: words[at - 1] for at, word in enumerate(words) if word == "as"}
        _require(_END not in self._aliases and self._aliases.keys().isdisjoint(catalog.tables))

    def query(self, outer: _Context) -> Clauses:
        """Whatever follows the last clause that it understands is ignored."""
        bracketed = self._accept("(")
        start, context = self._at, outer._replace(tables=[])
        _require("from" in self._words[start:])
        self._seek(self._words.index("from", start) + 1)
        tables, joins = self._from(context)
        if not context.nested and self._outer_tables is None:
            self._outer_tables = context.tables
        after_from = self._at
        self._seek(start)
        select = self._select(context)
        self._seek(after_from)

        where = self._conditions(context) if self._accept("where") else Conditions()
        group = self._keys("group", lambda: self._column_term(context))
        having = self._conditions(context) if self._accept("having") else Conditions()
        directions = ["asc"] if self._next == "order" else []
        order = self._keys("order", lambda: self._sort_key(context, directions))
        if limit := self._accept("limit"):
            self._take()
        self._skip_semicolons()
        self._close(bracketed)
        self._skip_semicolons()
        set_operator = self._accept_any(_SET_OPERATORS)
        return Clauses(
            select=select,
            tables=tables,
            joins=joins,
            where=where,
            group=tuple(key.text for key in group),
            having=having,
            order=tuple(key.text for key in order),
            direction=directions[-1] if directions else None,
            limit=limit,
            key_aggregates=sum(key.aggregates for key in group + order),
            set_operator=set_operator,
            next_branch=self.query(outer) if set_operator else None,
        )

    def _select(self, context: _Context) -> tuple[Output, ...]:
        _require(self._accept("select"))
        outputs = [Output(None, "distinct")] if self._accept("distinct") and context.nested else []
        while self._next not in _CLAUSE_STARTS:
            outputs.append(Output(self._accept_any(_AGGREGATES), self._expression(context).text))
            self._accept(",")
        return tuple(outputs)

    def _from(self, context: _Context) -> tuple[tuple[str, ...], Conditions]:
        tables, joins = [], Conditions()
        while self._next != _END:
            bracketed = self._accept("(")
            if self._next == "select":
                tables.append(str(self.query(context._replace(nested=True, in_from=True))))
            else:
                self._accept("join")
                table = self._table(self._take())
                if self._accept("as"):
                    self._take()
                tables.append(table)
                context.tables.append(table)
            if self._accept("on"):
                on = self._conditions(context)
                joins = Conditions(joins.tests + on.tests, joins.connectors + on.connectors)
            self._close(bracketed)
            if self._next in _LIST_ENDS:
                break
        return tuple(tables), joins

    def _keys(self, keyword: str, read_key: Callable[[], T]) -> list[T]:
        keys = []
        if self._accept(keyword):
            _require(self._accept("by"))
            while self._next not in _LIST_ENDS:
                keys.append(read_key())
                if not self._accept(","):
                    break
        return keys

    def _sort_key(self, context: _Context, directions: list[str]) -> _Term:
        key = self._expression(context)
        if direction := self._accept_any(("asc", "desc")):
            directions.append(direction)
        return key

    def _conditions(self, context: _Context) -> Conditions:
        tests, connectors = [], []
        while self._next != _END:
            tests.append(self._condition(context))
            if self._next in _CONDITION_ENDS:
                break
            if connector := self._accept_any(("and", "or")):
                connectors.append(connector)
        return Conditions(tuple(tests), tuple(connectors))

    def _condition(self, context: _Context) -> Condition:
        left = self._expression(context).text
        negated, operator = self._accept("not"), self._take()
        _require(operator in _OPERATORS)
        operands = [self._operand(context)]
        if operator == "between":
            _require(self._accept("and"))
            operands.append(self._operand(context))
        return Condition(negated, operator, left, tuple(kept for kept in operands if kept is not None))

    def _operand(self, context: _Context) -> str | None:
        bracketed = self._accept("(")
        if self._next == "select":
            subquery = self.query(context._replace(nested=True))
            self._close(bracketed)
            return str(subquery)
        if _STRING.fullmatch(self._next):
            value = self._take()
        elif _NUMBER.fullmatch(self._next):
            value = str(float(self._take()))
        else:
            # A column swallows what follows it, an OR and its condition included. Brackets never fit.
            _require(not bracketed and self._next not in _AGGREGATES)
            value = self._column_term(context).text
            while self._next not in _OPERAND_ENDS:
                self._take()
        self._close(bracketed)
        return value if context.in_from else None

    def _expression(self, context: _Context) -> _Term:
        bracketed = self._accept("(")
        term = self._column_term(context)
        if operator := self._accept_any(("-", "+", "*", "/")):
            right = self._column_term(context)
            term = _Term(f"{term.text} {operator} {right.text}", term.aggregates + right.aggregates)
        self._close(bracketed)
        return term

    def _column_term(self, context: _Context) -> _Term:
        bracketed = self._accept("(")
        if aggregate := self._accept_any(_AGGREGATES):
            _require(self._accept("("))
            bracketed = True
        distinct = "distinct " if self._accept("distinct") and context.nested else ""
        column = distinct + self._column(self._take(), context)
        self._close(bracketed)
        return _Term(f"{aggregate}({column})", 1) if aggregate else _Term(column, 0)

    def _column(self, word: str, context: _Context) -> str:
        if word == "*":
            return word
        qualifier, dot, name = word.rpartition(".")
        candidates = [self._table(qualifier)] if dot else context.tables
        table = next((table for table in candidates if name in self._catalog.tables[table]), None)
        _require(table)
        column = f"{table}.{name}"
        # Every branch of a set operation takes its stand-ins from the first branch's tables.
        if not context.nested and table in (self._outer_tables or ()):
            return self._stand_ins.get(column, column)
        return column

    def _table(self, word: str) -> str:
        table = self._aliases.get(word, word)
        _require(table in self._catalog.tables)
        return table

    def _seek(self, at: int) -> None:
        self._at, self._next = at, self._words[at]

    def _take(self) -> str:
        word = self._next
        _require(word != _END)
        self._seek(self._at + 1)
        return word

    def _accept(self, word: str) -> bool:
        if self._next != word:
            return False
        self._seek(self._at + 1)
        return True

    def _accept_any(self, words: Container[str]) -> str | None:
        return self._take() if self._next in words else None

    def _close(self, bracketed: bool) -> None:
        _require(not bracketed or self._accept(")"))

    def _skip_semicolons(self) -> None:
        while self._accept(";"):
            pass

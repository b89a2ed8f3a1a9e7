"""The rows of one generated database. Few values and few rows make duplicates, ties and strays common."""

from itertools import islice
from random import Random

from sqlsight.execution.generated.blueprint import Field, Link, Shape
from sqlsight.execution.generated.domains import Value
from sqlsight.execution.generated.plan import Choices, Plan
from sqlsight.execution.generated.script import Contents

_TABLE_SIZES = (2, 3, 4, 5, 6, 8)
_VARIETIES = (1, 2, 2, 3, 4, 8)
_PASSING_SHARES = (0.3, 0.6, 0.8, 1.0)
_NULL_SHARES = (0, 0, 0.2, 0.5)


class Drawing:
    """Some rows may break a constraint, and are then left out by `Scratch`."""

    def __init__(self, plan: Plan, random: Random) -> None:
        self._plan, self._random = plan, random
        self._columns: dict[Field, list[Value]] = {}
        self._begun: set[Field] = set()
        most = random.choice(_TABLE_SIZES)
        self._sizes = {it.name: most - int(random.random() * (most - most // 3)) for it in plan.tables}
        for it in plan.tables:
            # A table that no query reads needs no invented rows.
            if it not in plan.read and plan.real_sizes[it.name] > 1:
                self._sizes[it.name] = min(self._sizes[it.name], plan.real_sizes[it.name])
        self._crowded = False
        if plan.counts and plan.read and random.random() < 0.5:
            self._reach(random.choice(plan.counts))

    def contents(self, tables: list[Shape]) -> Contents:
        """Columns are drawn when they are first needed, which for most of a table's ancestors is never."""
        contents = {}
        for table in tables:
            # A key that runs out of parents is shorter than the other columns.
            rows = zip(*(self._column(Field(table.name, it)) for it in table.columns), strict=False)
            contents[table.name] = list(rows if table.name in self._plan.repeat_rows else dict.fromkeys(rows))
        return contents

    def _reach(self, count: int) -> None:
        """About as many rows as a query counts to: either all in one group, or in as many groups."""
        random = self._random
        self._crowded = random.random() < 0.6
        for table in self._sizes:
            if not self._crowded:
                self._sizes[table] = count + random.randint(1, 2)
            elif random.random() < 0.6:
                self._sizes[table] = count + random.choice((-1, 0, 0, 1, 1, 2))

    def _column(self, field: Field) -> list[Value]:
        if field not in self._columns:
            # Where keys lead round to the column itself, it has to start with values of its own.
            link = None if field in self._begun else self._plan.link_from.get(field)
            self._begun.add(field)
            if link:
                self._follow(link)
            if field not in self._columns:
                self._columns[field] = self._own(self._plan.choices[field], self._sizes[field.table])
        return self._columns[field]

    def _follow(self, link: Link) -> None:
        random, size = self._random, self._sizes[link.table]
        parents = zip(*(self._column(Field(link.parent, it)) for it in link.targets), strict=False)
        keys = [key for key in dict.fromkeys(parents) if None not in key]
        fields = [Field(link.table, it) for it in link.columns]
        choices = [self._plan.choices[it] for it in fields]
        if not keys or any(it.is_key for it in choices):
            picked = random.sample(keys, min(size, len(keys)))
        elif random.random() < 0.5 and not self._crowded:
            picked = random.choices(keys, k=size)
        else:
            picked = self._from_few(keys, size)
        for at, field in enumerate(fields):
            self._columns.setdefault(field, self._with_nulls(choices[at], [key[at] for key in picked]))

    def _own(self, choices: Choices, size: int) -> list[Value]:
        ordinary = choices.ordinary[:size]
        if not choices.matters:
            return ordinary
        random = self._random
        if choices.is_key:
            return self._with_nulls(choices, self._distinct(choices, ordinary))
        cells = self._from_few(choices.varied, size) if random.random() < 0.8 else ordinary
        if borrowed := self._borrowed(choices):
            cells = self._mixed(self._from_few(borrowed, size), cells, 0.7)
        if choices.failing:
            cells = self._mixed(random.choices(choices.failing, k=size), cells, 0.6)
        if choices.passing:
            share = 1.0 if self._crowded and random.random() < 0.7 else random.choice(_PASSING_SHARES)
            cells = self._mixed(self._from_few(choices.passing, size), cells, share)
        return self._with_nulls(choices, cells)

    def _distinct(self, choices: Choices, ordinary: list[Value]) -> list[Value]:
        random = self._random
        aimed = [it for it in choices.passing if random.random() < 0.85]
        aimed += (it for it in choices.failing + self._borrowed(choices) if random.random() < 0.4)
        random.shuffle(aimed)
        cells = list(islice(dict.fromkeys(aimed + ordinary), max(len(ordinary), min(len(set(aimed)), 4))))
        random.shuffle(cells)
        return cells

    def _borrowed(self, choices: Choices) -> list[Value]:
        """From a column that a query holds this one against."""
        if not choices.partners:
            return []
        cells = self._columns.get(self._random.choice(choices.partners), ())
        return [it for it in map(choices.domain.adopt, cells) if it is not None]

    def _from_few(self, values: list[Value], size: int) -> list[Value]:
        random = self._random
        if self._crowded:
            variety = 1 if random.random() < 0.65 else 4 * size
        else:
            variety = random.choice(_VARIETIES) * (1 + size // 9)
        return random.choices(random.choices(values, k=variety), k=size)

    def _mixed(self, special: list[Value], cells: list[Value], share: float) -> list[Value]:
        chance = self._random.random
        return [it if chance() < share else cell for it, cell in zip(special, cells, strict=False)]

    def _with_nulls(self, choices: Choices, cells: list[Value]) -> list[Value]:
        if choices.domain.nullable and (share := self._random.choice(_NULL_SHARES)):
            return self._mixed([None] * len(cells), cells, share)
        return cells

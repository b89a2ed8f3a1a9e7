"""A foreign key as tests follow it."""

from sqlsight.checklist.draw import Draw, Subject
from sqlsight.checklist.english import is_quoted
from sqlsight.checklist.fields import Field
from sqlsight.tables.encoded import Link
from sqlsight.tables.names import singular

NO_LINK = "it needs two tables that a key links"


class Join:
    def __init__(self, child: Subject, link: Link) -> None:
        self.link, self.child, self.parent = link, child, child.neighbours[link.parent]
        self.key = child.field(link.column).qualified(link.child)
        self.target = self.parent.field(link.target).qualified(link.parent)
        self.sql = f"JOIN {self.parent.sql} ON {self.key.sql} = {self.target.sql}"
        self.matched = link.parent_rows >= 0
        words = self.parent.words
        self.noun = f"{words} row" if is_quoted(words) else singular(words)
        """What one row of the parent is called."""
        is_only_way = (
            sum({it.child, it.parent} == {link.child, link.parent} for it in child.source.links) == 1
        )
        self.via = "" if is_only_way else f" Match them on the {self.key.words} column of {child.the}."
        self.unmatched = "" if self.matched.all() else f" Leave out rows with no matching {self.noun}."

    def parent_field(self, draw: Draw, *, label: bool = False) -> Field:
        """One that only a join can give. A label tells the parent's rows apart, as far as any column does."""
        fields = [it for it in self.parent.fields if it.is_label and it.column is not self.link.target]
        if label:
            names = [it for it in fields if it.kind == "text" and not it.column.missing]
            fields = [it for it in names if "name" in it.words or "title" in it.words] or names or fields
        return draw.one(fields, "the linked tables hold nothing but keys")

    def from_child(self, field: Field) -> Field:
        """ "Its stadium's capacity", but "its stadium's name" for a column called `stadium_name`."""
        seen = field.seen_from(self.link, f"its {self.noun}'s")
        seen.words = self.short(field)
        seen.owner = "its" if seen.words == self.noun else seen.owner
        return seen

    def short(self, field: Field) -> str:
        rest = field.words.removeprefix(f"{self.noun} ")
        return field.words if any(it.words == rest for it in self.parent.fields) else rest


def any_join(draw: Draw) -> Join:
    return Join(draw.subject, draw.one(draw.subject.links, NO_LINK))

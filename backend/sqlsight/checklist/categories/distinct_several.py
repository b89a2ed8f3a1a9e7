"""The different combinations of two or three columns."""

from sqlsight.checklist.draw import Draw, Test
from sqlsight.checklist.shapes import distinct, repeating


def distinct_several(draw: Draw) -> Test:
    fields = [repeating(draw)]
    for _ in range(draw.in_turn((1, 1, 2))):
        fields.append(repeating(draw, *fields))
    return distinct(draw.subject, sorted(fields, key=draw.subject.fields.index), [])

"""Reads a file's questions, in whichever format they come."""

from sqlsight.errors import InputError
from sqlsight.formats.datasets.bird import read_bird
from sqlsight.formats.datasets.databench import is_competition, read_competition
from sqlsight.formats.datasets.gold_lines import read_gold_lines
from sqlsight.formats.datasets.own_table import read_own_table
from sqlsight.formats.datasets.questions import QuestionSet
from sqlsight.formats.datasets.results import read_results
from sqlsight.formats.datasets.sparc import read_sparc
from sqlsight.formats.datasets.spider import read_spider
from sqlsight.formats.datasets.typed import has_typed_answers, read_typed
from sqlsight.formats.files.content import Content, Lines
from sqlsight.formats.options import ReadOptions
from sqlsight.formats.spreadsheet import is_export
from sqlsight.formats.wording import NO_LITE

# Each gives None for a table that is not its own; the last takes any.
TABLE_FORMATS = (read_results, read_sparc, read_spider, read_bird, read_own_table)


def read_question_set(content: Content, options: ReadOptions) -> QuestionSet:
    named = options.columns
    if not isinstance(content, Lines) and not is_export(content.header):
        if has_typed_answers(content, named):
            return read_typed(content, named, options.lite)
        if is_competition(content, named):
            return read_competition(content, named, options.lite)
    if isinstance(content, Lines):
        found = read_gold_lines(content)
    else:
        found = next(filter(None, (read(content, named) for read in TABLE_FORMATS)))
    if not found.questions:
        raise InputError(f"{content.path} is empty: it has no questions.")
    # Exported results have their answers already, but their code still needs the right tables.
    if options.lite and not found.questions[0].type:
        raise InputError(f"{content.path} has no lite version. {NO_LITE}")
    return found

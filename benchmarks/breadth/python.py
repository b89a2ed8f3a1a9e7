"""Whole Python processes, their imports included."""

from benchmarks.breadth.materials import TABLE, instant_model, typed_answers
from benchmarks.rows import Row


def _code(code: str) -> Row:
    return lambda bench: bench.python(code)


ROWS: dict[str, Row] = {
    "Evaluate": _code("sqlsight.evaluate(questions, runs[0]).to_pandas()"),
    "Verify": _code("sqlsight.evaluate(questions, runs[0], verify=True)"),
    "Compare": _code("sqlsight.evaluate(questions, runs).compare()"),
    "Report": _code("sqlsight.evaluate(questions, runs).write_report('report.html')"),
    "Generate": lambda it: it.python(f"sqlsight.generate({str(TABLE)!r}, size={it.size})"),
    "Predict": lambda it: it.python(f"sqlsight.predict(questions, {instant_model(it)!r}, 'python.jsonl')"),
    "Table QA": lambda it: it.python(f"sqlsight.evaluate(*{list(map(str, typed_answers(it)))}).summaries"),
    "Export to JSON Lines": _code("sqlsight.evaluate(questions, runs[0]).write('export.jsonl')"),
    "Slices": _code("sqlsight.evaluate(questions, runs[0], diagnose=False).slices"),
}

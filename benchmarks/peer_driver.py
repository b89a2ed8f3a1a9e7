"""Runs in the peer's environment: DATABASES TABLES_JSON PAIRS_JSON. Prints its verdicts as JSON.

Two shortcuts make the peer faster than it is as published: the rest of nl2sql360 is not imported,
and NLTK's sentence splitter, whose model is a separate download, is skipped.
"""

import json
import sys
from contextlib import redirect_stdout
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path


def main() -> None:
    databases, tables, pairs_file = sys.argv[1:]
    sys.path.append(str(Path(find_spec("nl2sql360").origin).parent / "evaluator"))
    parser = import_module("test_suite_sql_eval.process_sql")
    parser.word_tokenize = partial(parser.word_tokenize, preserve_line=True)
    evaluation = import_module("test_suite_sql_eval.evaluation")
    pairs = json.loads(Path(pairs_file).read_text())
    with redirect_stdout(sys.stderr):
        verdicts = evaluation.evaluate(
            golds=[f"{pair['gold']}\t{pair['database']}" for pair in pairs],
            preds=[pair["prediction"] for pair in pairs],
            db_dir=databases,
            etype="all",
            kmaps=evaluation.build_foreign_key_map_from_json(tables),
            plug_value=False,
            keep_distinct=False,
            progress_bar_for_each_datapoint=False,
        )
    print(json.dumps(verdicts))


if __name__ == "__main__":
    main()

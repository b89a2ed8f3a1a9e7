"""How often the first difference's family is one that NL2SQL-BUGs' annotators gave the query."""

import json
from itertools import chain
from pathlib import Path

import sqlsight
from benchmarks.inputs import DATA


def agreement_by_database(folder: Path) -> dict[str, list[bool]]:
    labels = folder / "wrong_queries.jsonl"
    families = [json.loads(line)["families"] for line in labels.read_text().splitlines()]
    hits: dict[str, list[bool]] = {}
    for record, labelled in zip(sqlsight.evaluate(labels), families, strict=True):
        first = [difference["family"] for difference in record["differences"][:1]]
        hits.setdefault(record["database"], []).append(any(family in labelled for family in first))
    return hits


def main() -> None:
    hits = agreement_by_database(DATA / "error-labels")
    for name, found in {**hits, "all": list(chain(*hits.values()))}.items():
        print(f"{name:26}{sum(found):4} of {len(found):3}  {sum(found) / len(found):.1%}")


if __name__ == "__main__":
    main()

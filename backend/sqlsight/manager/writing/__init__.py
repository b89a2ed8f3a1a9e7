"""Writes a dataset or a run under a new id. Nobody sees it until the catalogue names it."""

from collections.abc import Sequence
from datetime import UTC, datetime

from sqlsight.evaluation.verified import Verification
from sqlsight.insights.questions import question_columns
from sqlsight.manager.store import Store
from sqlsight.manager.store.encoding import encode_question, encode_result
from sqlsight.manager.store.entries import DatasetEntry, Score
from sqlsight.manager.store.files import Transfer
from sqlsight.manager.store.pages import to_json
from sqlsight.manager.store.sessions import Claim, new_id
from sqlsight.manager.writing.columns import run_columns
from sqlsight.manager.writing.snapshot import Snapshot
from sqlsight.manager.writing.tables import describe_database
from sqlsight.manager.writing.testimonies import witness_page
from sqlsight.metrics.statistics import Accuracy
from sqlsight.progress import Progress, reported
from sqlsight.records import Question, Result, Rules, ScoredRun
from sqlsight.result_records import review_note


def write_dataset(
    store: Store, claim: Claim, snapshot: Snapshot, name: str, note: str | None, progress: Progress
) -> DatasetEntry:
    dataset, questions, owner = snapshot.dataset, snapshot.dataset.questions, claim.hold(new_id())
    paths = {sha256: path for path, sha256 in snapshot.hashes.items()}
    transfer = Transfer("Storing databases", sum(path.stat().st_size for path in paths.values()), progress)
    files = [store.files.put(path, sha256, claim, transfer) for sha256, path in paths.items()]

    rows = reported(map(encode_question, questions), "Storing questions", len(questions), progress)
    store.pages.write_rows(owner, "questions", rows)
    store.pages.write(owner, "tables", (to_json(describe_database(dataset, it)) for it in snapshot.manifest))
    write_question_columns(store, owner, questions)
    store.pages.write(owner, "databases", [to_json(snapshot.manifest)])
    return DatasetEntry(
        id=owner,
        name=name,
        created=datetime.now(UTC),
        note=note or review_note(question.review for question in questions),
        benchmark=dataset.benchmark,
        questions=len(questions),
        fingerprint=snapshot.fingerprint,
        has_text=any(question.text for question in questions),
        files=files,
        table_qa=dataset.table_qa,
        lite=dataset.lite,
    )


def write_question_columns(store: Store, owner: str, questions: Sequence[Question]) -> None:
    texts = ["\n".join([question.text or "", *question.golds]).casefold() for question in questions]
    store.pages.write(owner, "search", [to_json(texts)])
    store.pages.write(owner, "columns", [to_json(question_columns(questions))])


def write_run(
    store: Store, claim: Claim, run: ScoredRun, questions: Sequence[Question], progress: Progress
) -> tuple[str, tuple[Score, ...]]:
    """Its id, and its score under each rule set."""
    owner = claim.hold(new_id())
    by_index = {result.index: result for result in run.results}
    results = [by_index.get(index) for index in range(len(questions))]
    rows = (result and encode_result(result) for result in results)
    store.pages.write_rows(owner, "results", reported(rows, f"Storing {run.name}", len(results), progress))
    texts = [result.prediction.casefold() if result else "" for result in results]
    store.pages.write(owner, "search", [to_json(texts)])
    return owner, write_run_columns(store, owner, questions, results, run.rules)


def write_run_columns(
    store: Store,
    owner: str,
    questions: Sequence[Question],
    results: Sequence[Result | None],
    rule_sets: Sequence[Rules],
) -> tuple[Score, ...]:
    """All that follows from the results, of which there is one per question. Returns the scores."""
    store.pages.write(owner, "witness", [witness_page(results, rule_sets)])
    for rules in rule_sets:
        store.pages.write(owner, f"columns/{rules}", [to_json(run_columns(questions, results, rules))])
    return tuple(_score(results, rules) for rules in rule_sets)


def _score(results: Sequence[Result | None], rules: Rules) -> Score:
    verdicts = [result.verdicts[rules] for result in results if result]
    execution = Accuracy.of(verdict.correct for verdict in verdicts)
    exact = Accuracy.of(verdict.clauses.exact for verdict in verdicts if verdict.clauses)
    verification = Verification.of(verdicts)
    return Score(
        rules,
        right=execution.right,
        scored=execution.scored,
        exact=exact.right,
        compared=exact.scored,
        format_errors=sum(verdict.status == "format_error" for verdict in verdicts),
        lucky=verification.lucky,
        unverified=verification.unverified,
    )

"""Scores one batch. It runs queries and code, so only workers call it."""

from collections.abc import Iterator

from sqlsight.evaluation.batch import Batch, Method, Scored
from sqlsight.evaluation.examiner import Examiner, rule_sets_for
from sqlsight.evaluation.workspace import Workspace
from sqlsight.execution.runner import QueryRunner, has_stuck_query
from sqlsight.records import Verdict


def score_batch(batch: Batch, method: Method) -> list[Scored]:
    """One for each answer, in the batch's order. It stops after a gold that leaves a query stuck."""
    is_typed = any(type for _, type in batch.answers)
    scored = list((_against_typed_golds if is_typed else _against_sql_golds)(batch, method))
    # Most verdicts are alike. As one object, they are sent once and held once.
    seen: dict[Verdict, Verdict] = {}
    for each in scored:
        each.verdicts.update({name: seen.setdefault(it, it) for name, it in each.verdicts.items()})
    return scored


def _against_sql_golds(batch: Batch, method: Method) -> Iterator[Scored]:
    with QueryRunner(method.options.timeout) as runner:
        rule_sets = rule_sets_for(Workspace(batch.database, runner), method)
        for (golds, _), answers in batch.answers.items():
            yield from map(Examiner(rule_sets, golds, method).score, answers)
            if has_stuck_query():
                return


def _against_typed_golds(batch: Batch, method: Method) -> Iterator[Scored]:
    from sqlsight.evaluation.answers import AnswerJudge, run_code

    rules, timeout = method.rules, method.options.timeout
    for (golds, type), answers in batch.answers.items():
        assert type, "a dataset's questions all have a type, or none has"
        judges = {name: AnswerJudge(name, golds[0], type, golds[1:]) for name in rules}
        for text, _, kind in answers:
            answer, output = run_code(text, batch.database, timeout) if kind == "code" else (text, None)
            verdicts = {name: judge.judge(answer) for name, judge in judges.items()}
            digest = judges[rules[0]].answer_digest(answer, verdicts[rules[0]])
            yield Scored(verdicts, output=output, answer_digest=digest)

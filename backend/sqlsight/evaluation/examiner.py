"""All that is made of an answer to an SQL gold: verdicts, verification, diagnosis and metrics."""

from collections.abc import Mapping, Sequence

from sqlsight.evaluation.batch import Answer, Method, Scored
from sqlsight.evaluation.diagnosis import Diagnoser
from sqlsight.evaluation.judge import Judge, Judgement, answer_digest, table_metrics
from sqlsight.evaluation.rules import RULE_SETS
from sqlsight.evaluation.rules.base import RuleSet
from sqlsight.evaluation.statement import Statement, read_statement
from sqlsight.evaluation.workspace import Workspace
from sqlsight.records import Diagnosis, Rules


def rule_sets_for(workspace: Workspace, method: Method) -> dict[Rules, RuleSet]:
    """A diagnosis and the metrics rest on the standard rules, whichever were asked for."""
    needed: Sequence[Rules] = [*method.rules, "standard"] if method.diagnose else method.rules
    return {name: RULE_SETS[name](workspace, method.options) for name in dict.fromkeys(needed)}


class Examiner:
    """Holds one question's golds under every rule set."""

    def __init__(self, rule_sets: Mapping[Rules, RuleSet], golds: Sequence[str], method: Method) -> None:
        self._method = method
        self.golds = [read_statement(text, method.options.dialect) for text in golds]
        self.judges = {name: Judge(rule_set, self.golds) for name, rule_set in rule_sets.items()}
        self._diagnoser = Diagnoser(rule_sets["standard"].workspace, self.golds) if method.diagnose else None

    def read(self, answer: Answer) -> Statement | None:
        """None for an answer that is a table."""
        if answer.kind == "rows":
            return None
        return read_statement(answer.prediction, self._method.options.dialect)

    def judge(self, answer: Answer, query: Statement | None) -> dict[Rules, Judgement]:
        if query is None:
            return {name: judge.judge_table(answer.prediction) for name, judge in self.judges.items()}
        return {
            name: judge.judge_query(query, one_per_line=answer.one_per_line)
            for name, judge in self.judges.items()
        }

    def diagnose(self, query: Statement | None, judgements: Mapping[Rules, Judgement]) -> Diagnosis | None:
        return self._diagnoser.diagnose(query, judgements["standard"]) if self._diagnoser and query else None

    def score(self, answer: Answer) -> Scored:
        rules, query = self._method.rules, self.read(answer)
        judgements = self.judge(answer, query)
        verdicts = {name: judgements[name].verdict for name in rules}
        diagnosis, standard = self.diagnose(query, judgements), judgements.get("standard")
        if self._method.options.verify:
            from sqlsight.evaluation.verification import verify

            verdicts = verify(verdicts, self.judges, query, answer.one_per_line)
        return Scored(
            verdicts,
            hardness=self.judges[rules[0]].hardness,
            diagnosis=diagnosis,
            metrics=standard and table_metrics(standard),
            gold_doubts=self._diagnoser.gold_doubts(standard) if self._diagnoser and standard else (),
            answer_digest=answer_digest(standard) if self._diagnoser and standard else None,
        )

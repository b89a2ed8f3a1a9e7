"""What `--verify` catches, what it must leave alone, and how long it takes."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from operator import itemgetter
from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory
from typing import NamedTuple

import sqlsight
from benchmarks.inputs import SPIDER
from benchmarks.scoring_speed import NEWER_FILES, ONE_FILE, peer_seconds, seconds
from benchmarks.variations import mutants, rewrites
from sqlsight.evaluation.judge import Judge
from sqlsight.evaluation.rules.standard import StandardRules
from sqlsight.evaluation.statement import read_statement
from sqlsight.evaluation.verification.certainty import UnverifiableError
from sqlsight.evaluation.verification.search import Search
from sqlsight.evaluation.workspace import Workspace
from sqlsight.execution.generated.original import original_of
from sqlsight.execution.runner import QueryRunner
from sqlsight.formats import ReadOptions, open_inputs
from sqlsight.records import Database, ScoringOptions

TRAINING_GOLDS = 500
TIMEOUT = 2
REFUTED = "refuted"


class Outcome(NamedTuple):
    kind: str
    gold: str
    variation: str
    on_real: bool
    finding: str


def golds_of(file: Path, databases: Path, most: int | None = None) -> dict[Database, list[str]]:
    with open_inputs(file, (), ReadOptions(databases)) as inputs:
        found = inputs.dataset.databases
        pairs = sorted(
            {(it.database, it.golds[0]) for it in inputs.dataset.questions if it.database in found}
        )
    golds = defaultdict(list)
    for name, gold in Random(0).sample(pairs, most) if most else pairs:
        golds[found[name]].append(gold)
    return golds


def finding(workspace: Workspace, gold: str, variation: str) -> str:
    try:
        with closing(Search(original_of(workspace.database), workspace, [gold], variation)) as search:
            if search.scratch.program(gold) == search.scratch.program(variation):
                return "compiled to the gold's program"
            if any(search.suspects()):
                return REFUTED
            return "differed only unfairly" if search.saw_a_difference else "never differed"
    except (UnverifiableError, TimeoutError):
        return "could not be tried"


def tally(outcomes: list[Outcome]) -> str:
    return ", ".join(f"{n:,} {name}" for name, n in Counter(it.finding for it in outcomes).most_common())


def vary(database: Database, golds: list[str]) -> list[Outcome]:
    return list(_vary(database, golds))


def _vary(database: Database, golds: list[str]) -> Iterator[Outcome]:
    with QueryRunner(TIMEOUT) as runner:
        workspace = Workspace(database, runner)
        rules = StandardRules(workspace, ScoringOptions(TIMEOUT))
        for text in golds:
            statement = read_statement(text, None)
            judge, gold = Judge(rules, [statement]), statement.query
            if not judge.runnable_golds:
                continue
            for kind, mutant in mutants(gold, workspace.catalog, Random(gold)):
                verdict = judge.judge_query(read_statement(mutant, None), one_per_line=False).verdict
                if verdict.status != "error":
                    yield Outcome(kind, gold, mutant, not verdict.correct, finding(workspace, gold, mutant))
            for rewrite in rewrites(gold):
                yield Outcome("rewrite", gold, rewrite, False, finding(workspace, gold, rewrite))


def report_variations(title: str, golds: dict[Database, list[str]]) -> None:
    with ProcessPoolExecutor() as pool:
        outcomes = [it for some in pool.map(vary, golds, golds.values()) for it in some]
    rewritten = [it for it in outcomes if it.kind == "rewrite"]
    mutated = [it for it in outcomes if it.kind != "rewrite"]
    print(f"\n{title}: {sum(map(len, golds.values())):,} golds on {len(golds)} databases")
    refuted = sum(it.finding == REFUTED for it in rewritten)
    print(f"Equivalent rewrites refuted: {refuted} of {len(rewritten):,} ({tally(rewritten)})")
    print(f"{'mutants told apart on':22}{'count':>7}{'real':>8}{'generated':>11}{'either':>8}")
    for kind in [*sorted({it.kind for it in mutated}), "all"]:
        told = [(it.on_real, it.finding == REFUTED) for it in mutated if kind in (it.kind, "all")]
        real, generated, either = (mean(map(pick, told)) for pick in (itemgetter(0), itemgetter(1), any))
        print(f"{kind:22}{len(told):7,}{real:8.1%}{generated:11.1%}{either:8.1%}")
    print(f"On generated databases: {tally(mutated)}")
    suspected = sum(it.finding == "never differed" and not it.on_real for it in mutated)
    print(f"Perhaps equivalent, having differed on no database at all, and counted as misses: {suspected:,}")


def main() -> None:
    results = sqlsight.evaluate(SPIDER / "dev.json", NEWER_FILES, verify=True, diagnose=False)
    print(f"{'run':22}{'passes':>7}{'lucky':>7}{'not tried':>11}")
    for name, it in results.summaries.items():
        print(
            f"{name:22}{it.overall.execution.right:7}{it.verification.lucky:7}{it.verification.unverified:11}"
        )

    report_variations("Spider dev", golds_of(SPIDER / "dev.json", SPIDER / "database"))
    training = golds_of(SPIDER / "train_spider.json", SPIDER / "train_database", TRAINING_GOLDS)
    report_variations("A sample of Spider's training set", training)

    with TemporaryDirectory() as folder:
        theirs = peer_seconds(Path(folder), [ONE_FILE])[ONE_FILE]
    command = [
        Path(sys.executable).with_name("sqlsight"),
        "evaluate",
        SPIDER / "dev.json",
        ONE_FILE,
        "--verify",
    ]
    ours = seconds(command, repeats=3)
    print(f"\nWith --verify {ours:.2f} s, official evaluator {theirs:.2f} s, ratio {ours / theirs:.2f}")


if __name__ == "__main__":
    main()

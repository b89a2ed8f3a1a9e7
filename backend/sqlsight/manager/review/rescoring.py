"""Brings a dataset's golds, and every run's results with them, up to its reviewer's decisions."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from sqlsight.manager.review.decisions import decided_changes, pending, read_decisions
from sqlsight.manager.review.revising import revised_run, score_again
from sqlsight.manager.store import Store
from sqlsight.manager.store.changes import Changes, GoldChange, differing
from sqlsight.manager.store.entries import DatasetEntry, Review, RunEntry
from sqlsight.manager.store.pages import to_json
from sqlsight.manager.store.sessions import Claim, new_id
from sqlsight.manager.writing import write_question_columns
from sqlsight.progress import Progress
from sqlsight.records import Question, Result


def apply_decisions(store: Store, dataset_id: str, progress: Progress) -> DatasetEntry:
    """Those made while it works are taken up together, in a further round."""
    dataset = store.catalogue.dataset(dataset_id)
    while pending(store, dataset, read_decisions(store, dataset)):
        with store.writing() as claim:
            dataset = store.catalogue.revise(dataset_id, Rescorer(store, claim, progress).as_decided)
    return dataset


@dataclass(frozen=True, slots=True)
class Rescorer:
    """Writes without publishing. Asked again after another came between, it scores nothing twice."""

    store: Store
    claim: Claim
    progress: Progress
    _scored: dict[tuple[str, int, GoldChange | None], Result] = field(default_factory=dict)

    def as_decided(self, dataset: DatasetEntry) -> DatasetEntry:
        before, after = self.store.changes(dataset), decided_changes(read_decisions(self.store, dataset))
        if before == after:
            return dataset
        questions = self._questions(dataset, after)
        runs = self._rescored(dataset, questions, dataset.runs, before, after)
        review = self._write_review(questions, after) if after else None
        self.claim.confirm()
        return replace(dataset, review=review, runs=runs)

    def joining(self, dataset: DatasetEntry, runs: Sequence[RunEntry]) -> Sequence[RunEntry]:
        """Runs that were scored on the original golds, as they score on the dataset's present ones."""
        changes = self.store.changes(dataset)
        if not changes:
            return runs
        rescored = self._rescored(dataset, self._questions(dataset, changes), runs, {}, changes)
        self.claim.confirm()
        return rescored

    def _questions(self, dataset: DatasetEntry, changes: Changes) -> list[Question]:
        return list(self.store.changed_questions(dataset, range(dataset.questions), changes))

    def _rescored(
        self,
        dataset: DatasetEntry,
        questions: Sequence[Question],
        runs: Sequence[RunEntry],
        before: Changes,
        after: Changes,
    ) -> tuple[RunEntry, ...]:
        indexes, wanted = differing(before, after), []
        for run in runs:
            unscored = [index for index in indexes if (run.id, index, after.get(index)) not in self._scored]
            if results := {it.index: it for it in self.store.results(dataset, run, unscored) if it}:
                wanted.append((run, results))
        for run, scored in score_again(self.store, dataset, questions, wanted, self.progress):
            self._scored.update(((run.id, it.index, after.get(it.index)), it) for it in scored.results)

        revised = []
        for done, run in enumerate(runs):
            self.progress("Storing the results", done, len(runs))
            found = {at: it for at in indexes if (it := self._scored.get((run.id, at, after.get(at))))}
            entry = revised_run(self.store, self.claim, dataset, questions, run, found) if found else run
            revised.append(replace(entry, before_review=(run.before_review or run.scores) if after else ()))
        return tuple(revised)

    def _write_review(self, questions: Sequence[Question], changes: Changes) -> Review:
        owner = self.claim.hold(new_id())
        self.store.pages.write(owner, "changes", [to_json(list(changes.items()))])
        write_question_columns(self.store, owner, questions)
        counts = Counter(change.action for change in changes.values())
        return Review(
            owner, corrected=counts["correct"], accepted=counts["accept"], excluded=counts["exclude"]
        )

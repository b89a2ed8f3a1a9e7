"""Tries a stored run's passes on generated databases."""

from dataclasses import replace

from sqlsight.manager.review.revising import revised_run, score_again
from sqlsight.manager.store import Store
from sqlsight.manager.store.changes import differing
from sqlsight.manager.store.entries import DatasetEntry, RunEntry
from sqlsight.progress import Progress
from sqlsight.records import Flag, Result, Verdict

_FINDINGS: set[Flag] = {"lucky_pass", "unverified"}


def needs_verifying(run: RunEntry) -> bool:
    """A run of format 1, of any kind, also has to be heard about the golds."""
    return not run.has_doubts or run.unverified


def verify_run(store: Store, run_id: str, progress: Progress) -> None:
    dataset, run = store.catalogue.run(run_id)
    changes, questions = store.changes(dataset), list(store.questions(dataset))
    stored = {
        it.index: it
        for it in store.results(dataset, run, range(dataset.questions))
        if it and (not run.has_doubts or any(verdict.correct for verdict in it.verdicts.values()))
    }
    [(_, tried)] = score_again(
        store, dataset, questions, [(run, stored)], progress, diagnose=not run.has_doubts
    )
    merged = (_merged(stored[it.index], it, doubts=not run.has_doubts) for it in tried.results)
    found = {it.index: it for it in merged if it != stored[it.index]}
    progress("Storing what was found", 0, None)

    with store.writing() as claim:

        def revise(current: DatasetEntry) -> DatasetEntry:
            # A question whose golds have changed meanwhile was verified when it was re-scored.
            outdated = set(differing(changes, store.changes(current)))
            replacements = {index: it for index, it in found.items() if index not in outdated}
            revised = revised_run(store, claim, current, questions, current.run_by_id(run_id), replacements)
            revised = replace(revised, options=tried.options, has_doubts=True)
            claim.confirm()
            return replace(current, runs=tuple(revised if it.id == run_id else it for it in current.runs))

        store.catalogue.revise(dataset.id, revise)


def _merged(stored: Result, tried: Result, *, doubts: bool) -> Result:
    """Only what is new is taken, so that no stored verdict changes."""
    if doubts:
        stored = replace(stored, gold_doubts=tried.gold_doubts, answer_digest=tried.answer_digest)
    if stored.kind != "sql":
        return stored
    verdicts = {rules: _refuted(it, tried.verdicts[rules]) for rules, it in stored.verdicts.items()}
    return replace(stored, verdicts=verdicts)


def _refuted(stored: Verdict, tried: Verdict) -> Verdict:
    # A pass that does not pass again, as when it times out on a busy machine, has not been tried.
    findings: tuple[Flag, ...] = tried.flags if tried.correct else ("unverified",)
    flags = tuple(flag for flag in findings if flag in _FINDINGS)
    if stored.correct and flags and _FINDINGS.isdisjoint(stored.flags):
        return replace(stored, flags=stored.flags + flags, counterexample=tried.counterexample)
    return stored

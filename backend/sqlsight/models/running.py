"""From a dataset and a model to a file of predictions."""

import json
from collections.abc import Mapping
from contextlib import closing, suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from sqlsight.errors import InputError
from sqlsight.formats import ReadOptions, read_runs
from sqlsight.formats.wording import quoted
from sqlsight.models.adapters import open_model
from sqlsight.models.dispatch import Dispatcher
from sqlsight.models.exchange import Model, NoReplyError, Reply, Request
from sqlsight.models.journal import Journal
from sqlsight.models.outcome import Outcome, explain
from sqlsight.models.prompts import Prompt, choose_prompt
from sqlsight.models.settings import ModelSettings
from sqlsight.models.subject import Subject, subjects_of
from sqlsight.progress import Progress, silent
from sqlsight.records import Dataset, PredictionKind

_COLUMNS: dict[PredictionKind, str] = {
    "sql": "prediction",
    "answer": "prediction",
    "rows": "rows",
    "code": "code",
}


def run_model(
    dataset: Dataset,
    settings: ModelSettings,
    output: Path,
    *,
    prompt: str | Path | None = None,
    limit: int | None = None,
    progress: Progress = silent,
) -> Outcome:
    """Asks those of the first `limit` questions that `output` does not answer yet."""
    if limit is not None and limit < 1:
        raise InputError(f"--limit must be 1 or more, and was given {limit}.")
    subjects = subjects_of(dataset)
    if not subjects:
        raise InputError("None of the dataset's tables was found, and a model needs them. Use --databases.")
    wanted = list(subjects)[:limit]
    progress("Preparing the model", 0, None)
    with closing(Journal(output)) as journal, closing(open_model(settings)) as model:
        chosen = choose_prompt(prompt, subjects.values(), reads_tables=model.reads_tables)
        interview = _Interview(dataset, subjects, settings, model, chosen, journal)
        interview.resume(progress)
        missing = [index for index in wanted if interview.must_ask(index)]
        reused = journal.records.keys() - missing
        # What failed before goes last, in case it fails again and stops the run.
        furthest = max(reused, default=0)
        missing.sort(key=lambda index: index < furthest)
        dispatcher = Dispatcher(model, interview.request, interview.keep, proven=bool(journal.records))

        def tick() -> None:
            settled = interview.kept + len(dispatcher.unanswered)
            progress(f"Asking {settings.label}", len(wanted) - len(missing) + settled, len(wanted))

        try:
            dispatcher.ask(missing, tick)
        except BaseException:
            # A stopped run must not leave a reply beside the one it replaces, nor hide why it stopped.
            with suppress(InputError, OSError):
                journal.tidy()
            raise
        journal.tidy()
        tick()
        runs = read_runs({output.stem: output}, dataset, ReadOptions(subset=True)) if journal.records else []
    errors = dict(sorted(dispatcher.unanswered.items()))
    return Outcome(
        path=output,
        run=runs[0] if runs else None,
        replies=journal.records,
        prompt=chosen.name,
        questions=len(dataset.questions),
        reused=len(reused),
        truncated=sum(bool(record.get("truncated")) for record in journal.records.values()),
        empty=sum(not record.get("reply", "").strip() for record in journal.records.values()),
        without_table=len(dataset.questions) - len(subjects),
        unanswered={index: str(error) for index, error in errors.items()},
        problems=explain(errors, dataset.table_qa),
    )


@dataclass
class _Interview:
    """One model under one prompt, and the record of what it said."""

    dataset: Dataset
    subjects: Mapping[int, Subject]
    settings: ModelSettings
    model: Model
    prompt: Prompt
    journal: Journal
    kept: int = 0

    def __post_init__(self) -> None:
        ids = {str(question.id) for question in self.dataset.questions if question.id is not None}
        self._ids_are_keys = len(ids) == len(self.dataset.questions)

    def request(self, index: int) -> Request:
        subject = self.subjects[index]
        return Request(self.prompt.write(subject), subject)

    def resume(self, progress: Progress) -> None:
        """Nothing in the file changes until all of it is known to be this run's."""
        fingerprints = self.journal.fingerprints()
        for done, (index, fingerprint) in enumerate(fingerprints.items()):
            progress("Checking earlier replies", done, len(fingerprints))
            if not self._would_ask(index, fingerprint):
                record = self.journal.records[index]
                raise InputError(
                    f"{self.journal.path} holds replies of {quoted(record.get('model'))} to the prompt "
                    f"{quoted(record.get('prompt'))}. The model, its settings, the prompt or the data differ "
                    f"now, first at index {index}. Name another file, or delete this one to start again."
                )
        self.journal.tidy()

    def must_ask(self, index: int) -> bool:
        """A reply that was cut off at another limit stays until a new one replaces it."""
        record = self.journal.records.get(index)
        if record is None:
            return True
        return bool(record.get("truncated")) and record.get("max_tokens") != self.settings.max_tokens

    def keep(self, index: int, request: Request, reply: Reply) -> None:
        question = self.dataset.questions[index]
        reading = self.prompt.read(reply.text if reply.answer is None else reply.answer)
        record = {
            # Readers pair by a dataset's own `index` column where it has one.
            "index": question.columns.get("index", index),
            "id": question.id if self._ids_are_keys else None,
            "database": question.database,
            "question": question.text,
            _COLUMNS[self.prompt.kind]: reading.prediction,
            "columns_used": reading.columns_used,
            "reply": reply.text,
            "truncated": reply.truncated,
            "latency": round(reply.latency, 3),
            "prompt_tokens": reply.prompt_tokens,
            "reply_tokens": reply.reply_tokens,
            "max_tokens": self.settings.max_tokens,
            "model": self.settings.label,
            "prompt": self.prompt.name,
        }
        self.journal.add(index, self._fingerprint(index, request), record)
        self.kept += 1

    def _would_ask(self, index: int, fingerprint: str) -> bool:
        try:
            return index in self.subjects and self._fingerprint(index, self.request(index)) == fingerprint
        except NoReplyError:
            return False

    def _fingerprint(self, index: int, request: Request) -> str:
        question = self.dataset.questions[index]
        asked = [self.model.identity, self.prompt.kind, index, question.id, question.database, request.text]
        return sha256(json.dumps(asked, sort_keys=True).encode()).hexdigest()[:24]

import shutil
import sqlite3
from contextlib import closing

import pytest

from sqlsight import evaluation
from sqlsight.errors import InputError, SetupError
from sqlsight.manager.errors import ConflictError
from sqlsight.manager.importing import ImportOptions, import_runs
from sqlsight.progress import silent
from sqlsight.records import Database, Dataset, ForeignKey, Question, Run, ScoringOptions
from tests.scoring_fixtures import make_database
from tests.store_fixtures import contents


class StopError(Exception):
    pass


def at_stage(wanted, action):
    """A Progress that acts once, when that stage begins."""
    pending = [action]

    def progress(stage, done, total):
        if stage == wanted and pending:
            pending.pop()()

    return progress


def stop():
    raise StopError


def run_names(store, name="pets"):
    return [run.name for run in store.catalogue.named(name).runs]


def add_a_pet(pets):
    make_database(pets.database, "INSERT INTO pet (name, kind) VALUES ('Polly', 'parrot')")


def test_records_come_back_equal(store, pets):
    columns = {"a.b": 10**30, "$where": {"\0": [1.5, None]}, "": "é\0\n\udc80", "_id": True}
    questions = (
        Question(
            "Wie viele? 🐕", ("SELECT 1", "SELECT count(*) FROM pet"), "$a.b", 2**70, "hint", 0, 0, columns
        ),
        Question(None, ("SELECT 2",), "absent", "x", None, 0, 1),
        Question("Unanswered", ("SELECT 3",), "$a.b"),
        Question("Long", ("SELECT nothing",), "$a.b"),
    )
    twin = shutil.copy(pets.database, pets.folder / "twin.sqlite")
    make_database(twin, "DELETE FROM pet WHERE id = 1")
    keys = (ForeignKey("pet", "owner_id", "owner", "id"),)
    dataset = Dataset(questions, {"$a.b": Database(pets.database, (twin,), keys)}, "bird")
    run = Run("$run.1", {0: "SELECT '\0'", 1: "", 3: "é" * 6_000_000})
    options = ImportOptions("$set.x", scoring=ScoringOptions(timeout=7))

    (scored,) = import_runs(store, dataset, [run], options).runs

    entry = store.catalogue.named("$set.x")
    (stored,) = entry.runs
    assert tuple(store.questions(entry)) == questions
    assert list(store.results(entry, stored, range(4))) == [*scored.results[:2], None, scored.results[2]]
    assert [score.rules for score in stored.scores] == ["standard", "bird"]
    assert (stored.options, stored.versions, stored.predictions) == (
        options.scoring,
        evaluation.versions(),
        3,
    )
    (database,) = store.databases(entry, ["$a.b", "absent"], silent).values()
    assert database.foreign_keys == keys
    assert [path.read_bytes() for path in (database.path, *database.suite)] == [
        pets.database.read_bytes(),
        twin.read_bytes(),
    ]


def test_spider_is_scored_under_both_rule_sets_with_the_chosen_one_first(bring_in, pets):
    (run,) = bring_in(pets.mixed, rules="spider").runs
    assert [(score.rules, score.right, score.scored) for score in run.scores] == [
        ("spider", 2, 4),
        ("standard", 1, 4),
    ]


def test_importing_again_adds_runs_to_the_same_dataset(store, bring_in, pets):
    first, second = bring_in(pets.mixed), bring_in(pets.perfect)
    assert second.id == first.id
    assert run_names(store) == ["mixed", "perfect"]


def test_a_run_is_overwritten_only_on_request_and_refused_before_scoring(store, bring_in, pets):
    old, other = bring_in(pets.mixed, pets.perfect).runs
    size = contents(store)
    with pytest.raises(ConflictError, match=r"already has the run mixed.*--replace"):
        bring_in(pets.mixed, progress=at_stage("Scoring", stop))
    new, kept = bring_in(f"mixed={pets.perfect}", replace=True).runs
    assert (new.name, new.scores[0].right, kept.id) == ("mixed", 4, other.id)
    assert new.id != old.id
    assert contents(store) == size


def test_a_different_dataset_never_costs_runs_that_were_not_given_again(store, bring_in, pets):
    old = bring_in(pets.mixed, pets.perfect)
    size = contents(store)
    add_a_pet(pets)
    with pytest.raises(ConflictError, match="other questions or databases"):
        bring_in(pets.mixed, pets.perfect)
    with pytest.raises(ConflictError, match="would lose the run perfect"):
        bring_in(pets.mixed, replace=True)
    assert store.catalogue.named("pets").id == old.id
    assert bring_in(pets.mixed, pets.perfect, replace=True).id != old.id
    assert contents(store) == size


@pytest.mark.parametrize("stage", ["Scoring", "Storing databases", "Storing questions", "Storing perfect"])
def test_an_interrupted_import_leaves_nothing(store, bring_in, pets, stage):
    with pytest.raises(StopError):
        bring_in(pets.mixed, pets.perfect, progress=at_stage(stage, stop))
    assert contents(store) == {}


def test_an_import_that_was_overtaken_joins_the_other(store, bring_in, pets):
    bring_in(pets.mixed, progress=at_stage("Storing mixed", lambda: bring_in(pets.perfect)))
    entry = store.catalogue.named("pets")
    assert run_names(store) == ["perfect", "mixed"]
    assert all(all(store.results(entry, run, range(4))) for run in entry.runs)
    assert set(store.mongo.pages.distinct("owner")) == {entry.id, *(run.id for run in entry.runs)}


def test_a_run_whose_name_was_taken_meanwhile_is_refused(store, bring_in, pets):
    with pytest.raises(ConflictError, match="already has"):
        bring_in(pets.mixed, progress=at_stage("Scoring", lambda: bring_in(f"mixed={pets.perfect}")))
    assert store.catalogue.named("pets").runs[0].scores[0].right == 4


def test_runs_for_a_dataset_deleted_meanwhile_are_refused(store, bring_in, pets):
    entry = bring_in()
    with pytest.raises(ConflictError, match="deleted"):
        bring_in(pets.mixed, progress=at_stage("Scoring", lambda: store.delete_dataset(entry.id)))
    assert contents(store) == {}


def test_a_file_is_stored_once_and_survives_while_an_import_leans_on_it(store, bring_in, pets):
    first = bring_in(name="first")
    second = bring_in(
        name="second", progress=at_stage("Storing questions", lambda: store.delete_dataset(first.id))
    )
    assert second.files == first.files
    path = store.databases(second, ["pets"], silent)["pets"].path
    assert path.read_bytes() == pets.database.read_bytes()
    store.delete_dataset(second.id)
    assert contents(store) == {}
    assert not path.exists()


def test_an_import_presumed_dead_publishes_nothing(store, bring_in, pets):
    with pytest.raises(SetupError, match="cleared away"):
        bring_in(pets.mixed, progress=at_stage("Storing mixed", lambda: store.mongo.claims.delete_many({})))
    assert contents(store) == {}


def test_a_process_on_another_machine_is_judged_by_its_heartbeat(store):
    store.mongo.sessions.update_one({"_id": "far"}, {"$currentDate": {"seen": True}}, upsert=True)
    store.mongo.claims.insert_one({"session": "far", "ids": ["theirs"]})
    store.pages.write("theirs", "questions", [b"[]"])
    store.sweep()
    assert contents(store) == {"pages": 1, "claims": 1}
    store.mongo.sessions.update_one({"_id": "far"}, [{"$set": {"seen": {"$subtract": ["$seen", 600_000]}}}])
    store.sweep()
    assert contents(store) == {}


def test_rows_still_in_a_live_write_ahead_log_are_stored(store, bring_in, pets):
    with closing(sqlite3.connect(pets.database, isolation_level=None)) as writer:
        writer.execute("PRAGMA journal_mode = WAL")
        writer.execute("INSERT INTO pet (name) VALUES ('Polly')")
        entry = bring_in(pets.mixed)
        assert bring_in(pets.perfect).id == entry.id
    with closing(sqlite3.connect(store.databases(entry, ["pets"], silent)["pets"].path)) as copy:
        assert copy.execute("SELECT count(*) FROM pet").fetchone() == (4,)


def test_a_database_that_changes_during_the_import_is_refused(store, bring_in, pets):
    with pytest.raises(InputError, match="changed during the import"):
        bring_in(pets.mixed, progress=at_stage("Scoring", lambda: add_a_pet(pets)))
    assert contents(store) == {}


def test_a_damaged_stored_file_is_never_handed_out(store, bring_in, pets):
    make_database(pets.database, "CREATE TABLE only_here (a)")
    entry = bring_in()
    store.mongo.databases.chunks.update_one({}, {"$set": {"data": bytes(pets.database.stat().st_size)}})
    with pytest.raises(SetupError, match="damaged"):
        store.databases(entry, ["pets"], silent)


@pytest.mark.parametrize("name", ["", "  ", "a\nb", "x" * 201, "\udc80"])
def test_unusable_names_are_refused(bring_in, name):
    with pytest.raises(InputError, match="cannot name a dataset"):
        bring_in(name=name)

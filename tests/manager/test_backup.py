import json
import signal
import stat
import tracemalloc
import zipfile
from contextlib import contextmanager
from hashlib import sha256

import bson
import pytest

from sqlsight.api.app import create_app
from sqlsight.errors import InputError, SetupError
from sqlsight.jobs.runner import Runner
from sqlsight.manager.backup.archive import MANIFEST, open_backup
from sqlsight.manager.backup.restoring import restore
from sqlsight.manager.backup.saving import back_up
from sqlsight.manager.errors import ConflictError
from sqlsight.manager.review.decisions import read_decisions, revise_decision, with_action
from sqlsight.manager.review.rescoring import apply_decisions
from sqlsight.manager.store import open_store
from sqlsight.manager.store.layout import COLLECTIONS, FORMAT, FORMAT_VERSION
from sqlsight.manager.store.migrations import STEPS
from sqlsight.progress import silent
from tests.manager import format_1
from tests.store_fixtures import PREDICTIONS

HALTING_RESTORE = """
import sys
from pymongo.collection import Collection
from sqlsight.cli import main

method, left = sys.argv.pop(1), [None]
real = getattr(Collection, method)

def halt_at_the_second(*arguments, **options):
    if left:
        left.pop()
    else:
        setattr(Collection, method, real)
        print("halted", flush=True)
        sys.stdin.readline()
    return real(*arguments, **options)

setattr(Collection, method, halt_at_the_second)
main()
"""


def held(mongo):
    return {name: sorted(map(bson.encode, mongo[name].find())) for name in COLLECTIONS if name != "settings"}


def bring_back(path, replace=False):
    with open_backup(path, silent) as archive, open_store() as store:
        restore(store, archive, silent, replace=replace)
        return held(store.mongo)


def write_backup(path, members, version):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
        checksums = {name: sha256(content).hexdigest() for name, content in members.items()}
        archive.writestr(MANIFEST, json.dumps({"format": version, "sha256": checksums}))
    return path


@pytest.fixture
def elsewhere(running_mongo, tmp_path, monkeypatch):
    """Selects another store, which is empty at first."""

    @contextmanager
    def select():
        with monkeypatch.context() as patch:
            patch.setenv("SQLSIGHT_HOME", str(tmp_path / "elsewhere"))
            patch.setenv("SQLSIGHT_MONGODB_URL", f"{running_mongo.url}/elsewhere")
            yield running_mongo.database.client.elsewhere

    running_mongo.database.client.drop_database("elsewhere")
    return select


@pytest.fixture
def saved(store, bring_in, pets, tmp_path):
    bring_in(pets.mixed)
    back_up(store, tmp_path / "saved", silent)
    return tmp_path / "saved"


def test_a_store_moves_to_a_separate_server_and_back(home, elsewhere, spawn, tmp_path):
    def sqlsight(*arguments):
        process = spawn("-m", "sqlsight", *arguments)
        return process.communicate()[1], process.returncode

    with open_store() as store:
        format_1.load(store.mongo)
        replies = home / "replies" / "a" / "b.jsonl"
        replies.parent.mkdir(parents=True)
        replies.write_text("paid for\n")
        assert sqlsight("backup", tmp_path / "there")[0].startswith("Wrote 3 datasets")
        before = held(store.mongo)
        store.delete_dataset(store.catalogue.named("pets").id)
        replies.unlink()
    assert stat.S_IMODE((tmp_path / "there").stat().st_mode) == 0o600

    with elsewhere() as other:
        assert sqlsight("restore", tmp_path / "there")[0].startswith("Restored table-qa-sample, pets, vet")
        assert held(other) == before
        assert other.pages.index_information()["owner_1_kind_1_number_1_part_1"]["unique"]
        assert sqlsight("backup", tmp_path / "back")[1] == 0

    said, status = sqlsight("restore", tmp_path / "back")
    assert (status, "2 datasets (table-qa-sample, vet). Use --replace" in said) == (2, True)
    assert bring_back(tmp_path / "back", replace=True) == before
    assert replies.read_text() == "paid for\n"


def test_an_older_format_is_migrated(elsewhere, tmp_path, monkeypatch):
    with elsewhere() as other:
        format_1.load(other)
        members = {f"{it}.bson": b"".join(other[it].find_raw_batches()) for it in COLLECTIONS}
        other.client.drop_database(other)
        seen = []
        monkeypatch.setitem(
            STEPS, "look", lambda store: seen.append(store.mongo.datasets.count_documents({}))
        )
        bring_back(write_backup(tmp_path / "old", members, 1))
        assert seen == [3]
        assert other.settings.find_one(FORMAT) == FORMAT | {"version": FORMAT_VERSION, "steps": list(STEPS)}
        with open_store() as store:
            runner = Runner(store)
            format_1.assert_served_as_before(create_app(runner).test_client())
            runner.trials.close()


def test_a_review_and_the_results_that_it_changed_are_kept(store, bring_in, pets, elsewhere, tmp_path):
    def reviewed(store):
        dataset = store.catalogue.named("pets")
        results = list(store.results(dataset, dataset.run("mixed"), range(4)))
        return read_decisions(store, dataset), list(store.questions(dataset)), results

    dataset = bring_in(pets.mixed)
    (question,) = store.questions(dataset, [2])
    revise_decision(store, dataset, 2, lambda it: with_action(it, question, "correct", PREDICTIONS[2]))
    apply_decisions(store, dataset.id, silent)
    assert reviewed(store)[2][2].verdicts["standard"].correct
    back_up(store, tmp_path / "saved", silent)
    with elsewhere():
        bring_back(tmp_path / "saved")
        with open_store() as restored:
            assert reviewed(restored) == reviewed(store)


def test_a_backup_is_of_one_moment_whatever_happens_meanwhile(store, bring_in, pets, elsewhere, tmp_path):
    dataset = bring_in(pets.mixed)
    before = held(store.mongo)

    def meddle(*_):
        if store.catalogue.find("pets"):
            store.delete_dataset(dataset.id)
            bring_in(pets.perfect, name="later")

    with store.writing() as claim:
        store.pages.write(claim.hold("unpublished"), "results", [b"[]"])
        assert back_up(store, tmp_path / "saved", meddle) == 1
    assert dataset.id not in store.mongo.pages.distinct("owner")
    with elsewhere():
        assert bring_back(tmp_path / "saved") == before


def test_no_cut_or_changed_byte_gives_other_contents(saved, tmp_path):
    def read(content):
        (tmp_path / "damaged").write_bytes(content)
        try:
            with open_backup(tmp_path / "damaged", silent) as archive:
                return {name: archive.read(name) for name in archive.namelist()}
        except InputError as error:
            return "Nothing was changed" in str(error) or "not a sqlsight backup" in str(error)

    whole = saved.read_bytes()
    intact = read(whole)
    for at in [*range(0, len(whole) - 700, 37), *range(len(whole) - 700, len(whole))]:
        assert read(whole[:at]) is True
        assert read(whole[:at] + bytes([whole[at] ^ 0x41]) + whole[at + 1 :]) in (True, intact)


def test_other_files_are_refused_by_name(tmp_path):
    newer = write_backup(tmp_path / "newer", {"future.bson": b""}, FORMAT_VERSION + 1)
    with pytest.raises(SetupError, match="from a newer sqlsight"), open_backup(newer, silent):
        pass
    with zipfile.ZipFile(tmp_path / "dataset.zip", "w") as archive:
        archive.writestr("dev.json", "[]")
    write_backup(tmp_path / "escaping", {"replies/../../x.jsonl": b""}, FORMAT_VERSION)
    for name, words in {
        "dataset.zip": "sqlsight import",
        "absent": "No such",
        "escaping": "not know",
    }.items():
        with pytest.raises(InputError, match=words), open_backup(tmp_path / name, silent):
            pass


def test_a_backup_replaces_only_a_backup_and_only_when_whole(store, saved, pets):
    def interrupt(*_):
        raise KeyboardInterrupt

    with pytest.raises(InputError, match="not a backup"):
        back_up(store, pets.dataset, silent)
    back_up(store, saved, silent)
    earlier = saved.read_bytes()
    with pytest.raises(KeyboardInterrupt):
        back_up(store, saved, interrupt)
    store.delete_dataset(store.catalogue.named("pets").id)
    with pytest.raises(InputError, match="store is empty"):
        back_up(store, saved, silent)
    assert (saved.read_bytes(), list(saved.parent.glob(".*"))) == (earlier, [])


def test_a_store_in_use_is_not_replaced(saved):
    with pytest.raises(ConflictError, match="Another sqlsight has the store open"):
        bring_back(saved, replace=True)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
@pytest.mark.parametrize("during", ["insert_many", "rename"])
def test_an_interrupted_restore_leaves_one_store_or_the_other(store, saved, elsewhere, spawn, during, ending):
    with elsewhere() as other:
        format_1.load(other)
        with open_store():
            before = held(other)
        restoring = spawn("-c", HALTING_RESTORE, during, "restore", saved, "--replace")
        assert restoring.stdout.readline() == "halted\n"
        restoring.send_signal(ending)
        restoring.wait()
        assert "Traceback" not in restoring.communicate()[1]
        with open_store():
            assert held(other) == (held(store.mongo) if during == "rename" else before)
        assert not any(name.startswith("restoring") for name in other.list_collection_names())


def test_memory_does_not_grow_with_the_databases(store, bring_in, elsewhere, tmp_path):
    store.mongo.datasets.update_one({"id": bring_in().id}, {"$push": {"files": "large"}})
    store.mongo.databases.chunks.insert_many(
        {"files_id": "large", "n": number, "data": bytes(2**20)} for number in range(150)
    )
    tracemalloc.start()
    try:
        back_up(store, tmp_path / "saved", silent)
        with elsewhere() as other, open_backup(tmp_path / "saved", silent) as archive, open_store() as target:
            restore(target, archive, silent, replace=False)
        assert tracemalloc.get_traced_memory()[1] < 100 * 2**20
    finally:
        tracemalloc.stop()
    assert other.databases.chunks.count_documents({"files_id": "large"}) == 150

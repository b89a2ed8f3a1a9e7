import sqlite3
from contextlib import closing

from sqlsight.manager.exports.filtering import Filters
from sqlsight.manager.exports.results import export_selected
from sqlsight.manager.review.verifying import verify_run
from sqlsight.progress import silent


def test_a_pass_that_does_not_pass_again_counts_as_not_tried(store, bring_in, pets):
    dataset = bring_in(pets.mixed)
    [run], [cached] = dataset.runs, store.databases(dataset, ["pets"], silent).values()
    with closing(sqlite3.connect(cached.path)) as database:
        for (table,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            database.execute(f"DROP TABLE {table}")

    verify_run(store, run.id, silent)
    cached.path.unlink()

    score = store.catalogue.run(run.id)[1].scores[0]
    assert score.unverified == score.right == run.scores[0].right > 0


def test_results_are_exported_from_a_store_whose_disk_is_nearly_full(
    store, bring_in, pets, tmp_path, monkeypatch
):
    dataset = bring_in(pets.mixed)
    monkeypatch.setattr("sqlsight.manager.mongodb.room.SPARE_BYTES", 2**62)
    assert export_selected(store, dataset, dataset.runs, None, Filters(), tmp_path / "results.csv") == 4

import os
from contextlib import suppress

import psutil

from sqlsight.jobs.board import INTERRUPTED
from sqlsight.jobs.runner import CRASHED
from sqlsight.manager.store import open_store
from sqlsight.manager.store.sweep import published
from tests.faults.served import assert_all_end
from tests.store_fixtures import contents, mongods, wait_for


def stuck_in_a_query(api, job):
    """The job's process, and then those that it has started."""

    def family():
        with suppress(psutil.Error):
            for worker in psutil.Process(api.process.pid).children():
                children = worker.children(recursive=True) if job in worker.cmdline() else []
                # Only one that has been given its work has a second thread.
                if any(child.num_threads() > 1 for child in children):
                    return [worker, *children]
        return None

    api.job_when(job, lambda it: it["stage"] == "Scoring")
    return wait_for(family)


def test_however_a_job_is_ended_its_processes_end_and_a_retry_succeeds(store, serve, pets):
    api = serve()
    job = api.start_import(upload := api.upload(pets, pets.endless), "pets")

    family = stuck_in_a_query(api, job)
    api(f"jobs/{job}/cancel", b"")
    assert api.ended(job)["state"] == "cancelled"
    assert_all_end(family)

    api(f"jobs/{job}/retry", b"")
    family = stuck_in_a_query(api, job)
    family[0].kill()
    assert api.ended(job)["error"] == CRASHED
    assert_all_end(family)

    api(f"jobs/{job}/retry", b"")
    stuck_in_a_query(api, job)
    family = psutil.Process(api.process.pid).children(recursive=True)
    api.process.kill()
    assert_all_end(family)

    api = serve()
    assert (api.ended(job)["error"], contents(store)) == (INTERRUPTED, {})
    api.put(upload, "run.txt", pets.mixed)
    api.retry(job)
    assert api.runs() == {"pets": [4]}
    api.stop()


def test_a_run_shows_only_once_published_and_is_then_not_imported_twice(store, serve, gates, pets):
    api = serve()
    gates.close("before publishing")
    job = api.start_import(api.upload(pets, pets.mixed), "pets")
    worker = gates.halted("before publishing")
    assert (api.runs(), "pages" in contents(store)) == ({}, True)
    worker.kill()
    assert api.ended(job)["error"] == CRASHED
    wait_for(lambda: contents(store) == {})

    gates.open("before publishing")
    gates.close("after publishing")
    api(f"jobs/{job}/retry", b"")
    gates.halted("after publishing")
    api.process.kill()
    api = serve()
    assert (api.ended(job)["error"], api.runs()) == (INTERRUPTED, {"pets": [4]})
    api.retry(job)
    assert api.runs() == {"pets": [4]}
    api.stop()


def test_mongod_is_killed_with_its_keeper_during_a_job(home, serve, gates, pets):
    api = serve()
    assert api.ended(api.start_import(api.upload(pets, pets.mixed), "first"))["state"] == "done"
    gates.close("before publishing")
    job = api.start_import(api.upload(pets, pets.perfect), "second")
    gates.halted("before publishing")
    annotations = f"runs/{api('datasets')[0]['runs'][0]['id']}/annotations"
    api(f"{annotations}/1", {"note": "acknowledged"}, "PATCH")

    (mongod,) = mongods(home)
    mongod.parent().kill()
    mongod.kill()
    assert_all_end([mongod])
    gates.open("before publishing")
    # It goes on if MongoDB is back before its next write.
    if error := api.ended(job)["error"]:
        assert "MongoDB stopped" in error
        api.retry(job)
    assert api.runs() == {"first": [4], "second": [4]}
    assert "acknowledged" in str(api(annotations))
    api.stop()
    assert mongods(home) == []
    with open_store() as store:
        store.sweep()
        assert set(store.mongo.pages.distinct("owner")) <= published(store.mongo)


def test_an_import_neither_waits_for_background_work_nor_yields_to_it(store, bring_in, serve, gates, pets):
    bring_in(pets.mixed, name="verified")
    gates.close("before revising")
    gates.close("before publishing")
    api = serve()
    verifying = gates.halted("before revising")
    job = api.start_import(api.upload(pets, pets.mixed), "pets")
    importing = gates.halted("before publishing")
    assert importing.nice() < verifying.nice() or verifying.nice() == 19
    assert os.getsid(importing.pid) == os.getsid(verifying.pid)  # Or niceness may count for nothing.
    gates.open("before publishing")
    assert (api.ended(job)["state"], verifying.is_running()) == ("done", True)
    api.stop()
    assert_all_end([verifying])

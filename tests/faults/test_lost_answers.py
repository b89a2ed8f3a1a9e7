import threading

from sqlsight.jobs.runner import Runner
from sqlsight.jobs.upload_import import UploadImport
from sqlsight.records import ScoringOptions
from tests.store_fixtures import wait_for


def test_a_job_that_was_stored_though_its_request_failed_is_run(store, monkeypatch):
    monkeypatch.setattr("sqlsight.jobs.runner.NOTICE_SECONDS", 0.05)
    request = UploadImport("pets", replace=False, subset=False, columns={}, scoring=ScoringOptions())
    with Runner(store) as runner:
        job = runner.board.add("import", "pets", "discarded", request.to_json(), None)
        (keeping_up := threading.Thread(target=runner.keep_up)).start()
        assert "Drop them again" in wait_for(lambda: runner.board.job(job.id).error)
    keeping_up.join()

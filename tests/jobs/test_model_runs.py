import json

import pytest

import sqlsight
from sqlsight.formats import write_dataset
from sqlsight.jobs.model_run import ModelRun, _journal
from tests.model_fixtures import failure
from tests.store_fixtures import QUESTIONS, wait_for

GOLDS = dict(QUESTIONS)
KEY = "sk-a-secret-of-some-length"


@pytest.fixture
def settings(tmp_path, monkeypatch, model_server):
    monkeypatch.setenv("SQLSIGHT_MODELS", str(tmp_path / "models.toml"))
    monkeypatch.setenv("PETS_KEY", KEY)
    model_server.answer = lambda request: f"Here you are:\n```sql\n{GOLDS[request.question]}\n```"
    return model_server.configure(tmp_path / "models.toml", key_env="PETS_KEY", retries=0, concurrency=1)


@pytest.fixture
def ask(client, bring_in, pets, settings):
    """Starts a job on a dataset that already has the run `mixed`."""
    dataset = bring_in(pets.mixed)
    return lambda **request: client.post(
        f"/api/datasets/{dataset.id}/model-runs", json={"name": "mine", "model": "local", **request}
    )


def ended(client, started):
    def finished():
        [job] = (it for it in client.get("/api/jobs").json if it["id"] == started.json["id"])
        return job["state"] not in ("queued", "running") and job

    return wait_for(finished)


def stored(client, name="mine"):
    runs = (run for dataset in client.get("/api/datasets").json for run in dataset["runs"])
    return next((run for run in runs if run["name"] == name), None)


def replies(client, run):
    return [json.loads(line) for line in client.get(f"/api/runs/{run['id']}/replies").text.splitlines()]


def asked(server):
    return [list(GOLDS).index(request.question) for request in server.requests]


def test_a_trial_is_stored_with_its_replies_and_can_be_continued(client, ask, model_server, store):
    job = ended(client, ask(limit=3))
    assert (job["state"], job["notes"]) == ("done", ["The stored run answers 3 of 4 questions."])
    assert stored(client)["predictions"] == 3

    assert ended(client, ask())["state"] == "done"
    run = stored(client)
    assert asked(model_server) == [0, 1, 2, 3]
    assert run["scores"][0]["execution"] == {"right": 4, "scored": 4}
    assert run["usage"].items() >= {"prompt": "sql", "prompt_tokens": 44, "reply_tokens": 28}.items()
    assert [line["prediction"] for line in replies(client, run)] == list(GOLDS.values())
    assert client.get(f"/api/runs/{run['id']}/replies/2").json["reply"].startswith("Here you are:")
    assert client.get(f"/api/runs/{run['id']}/replies/4").status_code == 404
    assert client.get(f"/api/runs/{stored(client, 'mixed')['id']}/replies").status_code == 404
    assert not list(store.home.glob("replies/*/*"))


def test_an_unanswered_question_is_left_out_until_a_retry_asks_it(client, ask, model_server):
    answer = model_server.answer
    model_server.answer = lambda request: failure(500) if "dogs" in request.question else answer(request)
    started = ask()
    job = ended(client, started)
    assert job["state"] == "failed"
    assert "1 question got no reply" in job["error"]
    assert stored(client)["scores"][0]["execution"] == {"right": 3, "scored": 3}

    model_server.answer, model_server.requests = answer, []
    assert ended(client, client.post(f"/api/jobs/{job['id']}/retry"))["state"] == "done"
    assert (asked(model_server), stored(client)["predictions"]) == ([2], 4)


def test_replies_outlast_a_dismissed_job_but_not_their_dataset(client, ask, model_server, store):
    model_server.script = ["SELECT 1", failure(401)]
    job = ended(client, ask())
    assert (job["state"], stored(client)) == ("failed", None)
    client.delete(f"/api/jobs/{job['id']}")

    model_server.script = [failure(401)]
    ended(client, ask())
    assert asked(model_server) == [0, 1, 1]
    client.delete(f"/api/datasets/{client.get('/api/datasets').json[0]['id']}")
    assert not list(store.home.glob("replies/*"))


def test_no_key_or_address_is_stored_shown_or_logged(client, ask, model_server, store, capfd):
    port = f":{model_server.server_port}"
    said = f"{KEY} is no good at 127.0.0.1{port}"
    model_server.script = [failure(401, said)]
    refused = ended(client, ask())
    assert refused["error"].startswith("The endpoint refused the key in PETS_KEY")
    model_server.script = [f"SELECT '{KEY}'", failure(500, said), failure(500, said)]
    assert "HTTP 500" in ended(client, ask(limit=2))["error"]

    documents = [list(store.mongo[name].find()) for name in ("jobs", "datasets", "pages")]
    everything = str([documents, client.get("/api/models").json, capfd.readouterr()])
    assert [secret for secret in (KEY, "127.0.0.1", port) if secret in everything] == []


def test_a_changed_model_does_not_add_to_the_old_ones_run(client, ask, model_server, settings):
    ended(client, ask(limit=1))
    model_server.configure(settings, model="another")
    error = ended(client, ask())["error"]
    assert error.startswith("The run mine holds replies")
    assert error.endswith("Give the new run another name.")
    assert asked(model_server) == [0]


@pytest.mark.parametrize(
    ("change", "status", "words"),
    [
        ({"model": "json:loads"}, 422, "no model called"),
        ({"prompt": "template.txt"}, 422, "no prompt called"),
        ({"name": "mixed"}, 409, "already has a run named mixed"),
        ({"limit": 0}, 422, "limit"),
    ],
)
def test_a_bad_request_is_refused_before_it_is_a_job(ask, change, status, words):
    reply = ask(**change)
    assert reply.status_code == status
    assert words in reply.json["message"]


def test_a_real_model_answers_generated_and_table_questions(client, bring_in, settings, tmp_path):
    pytest.importorskip("transformers")
    settings.write_text('[smol]\nmodel = "HuggingFaceTB/SmolLM2-135M-Instruct"\nmax_tokens = 16\n')
    (tmp_path / "fruit.csv").write_text("name,stock\nFig,4\nPlum,7\nKiwi,1\n")
    (tmp_path / "typed.csv").write_text(
        "question,answer,type,database\n"
        "Is there a Fig?,True,boolean,fruit\nWhat is the stock of Plum?,7,number,fruit\n"
    )
    checklist = sqlsight.generate(tmp_path / "fruit.csv", size=2, categories=["select_all", "order_by"])
    write_dataset(checklist, [], generated := tmp_path / "generated.zip")
    for name, questions in (("sql", generated), ("answer", tmp_path / "typed.csv")):
        dataset = bring_in(dataset=questions, name=name)
        started = client.post(f"/api/datasets/{dataset.id}/model-runs", json={"name": name, "model": "smol"})
        assert ended(client, started)["error"] is None
        run = stored(client, name)
        assert (run["kind"], run["scores"][0]["execution"]["scored"]) == (name, 2)
        assert all(line["reply"].strip() and line["reply_tokens"] for line in replies(client, run))
        shown = client.post(f"/api/runs/{run['id']}/instances", json={"indexes": [0, 1]}).json
        assert all(instance["prediction"]["sql"] for instance in shown)


def test_replies_left_by_another_attempt_do_not_displace_a_stored_run(client, ask, model_server, store):
    assert ended(client, ask(name="whole"))["state"] == "done"
    request, dataset = ModelRun("mine", "local", None, 1), store.catalogue.named("pets")
    _journal(store, dataset, request).touch()  # As a job leaves it that is cancelled at once.
    client.patch(f"/api/runs/{stored(client, 'whole')['id']}", json={"name": "mine"})
    assert ended(client, ask(limit=1))["state"] == "done"
    assert (stored(client)["predictions"], asked(model_server)) == (4, [0, 1, 2, 3])

import json
import zipfile

import pytest
from typer.testing import CliRunner

import sqlsight
from sqlsight.cli.app import app
from sqlsight.jobs.runner import Runner
from sqlsight.manager.maps import first_map
from sqlsight.manager.review import decisions
from sqlsight.manager.review.rescoring import apply_decisions
from sqlsight.manager.review.verifying import verify_run
from sqlsight.manager.store.catalogue import Catalogue
from sqlsight.progress import silent
from sqlsight.records import ScoringOptions
from tests.store_fixtures import PREDICTIONS, QUESTIONS, write_lines

CATS, DOGS = PREDICTIONS[2], QUESTIONS[2][1]
LUCKY = ["SELECT 3", QUESTIONS[1][1], CATS, QUESTIONS[3][1]]


@pytest.fixture
def by_hand(monkeypatch):
    """Jobs are listed but not run, so that a test can choose when their work is done."""
    monkeypatch.setattr(Runner, "_queue", lambda *_: None)


@pytest.fixture
def lucky(pets):
    return write_lines(pets.folder / "lucky.txt", LUCKY)


@pytest.fixture
def entry(by_hand, client, bring_in, pets, lucky):
    return bring_in(pets.mixed, lucky)


def info(client):
    return client.get("/api/datasets").json[0]


def decide(client, entry, index, action, status=200, **fields):
    reply = client.put(f"/api/datasets/{entry.id}/review/{index}", json={"action": action, **fields})
    assert reply.status_code == status, reply.json
    return reply.json


def queue(client, entry, name, state="open"):
    page = client.get(f"/api/datasets/{entry.id}/review?queue={name}&state={state}").json
    assert page["counts"][name][state] == len(page["items"])
    return [item["index"] for item in page["items"]]


def correct(client, run):
    found = client.get(f"/api/runs/{run.id}/columns").json["correct"]
    assert client.get(f"/api/runs/{run.id}/verdicts").json["correct"] == found
    return found


def instance(client, run, index):
    return client.post(f"/api/runs/{run.id}/instances", json={"indexes": [index]}).json[0]


def command(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)))
    assert result.exit_code == 0, result.exception
    return result.output


def test_suspicion_follows_the_runs_that_are_there(client, entry):
    mixed, lucky = entry.runs
    assert queue(client, entry, "golds") == [2]
    client.patch(f"/api/runs/{lucky.id}", json={"name": "other"})
    suspicion = instance(client, mixed, 2)["suspicion"]
    assert suspicion["agreeing"] == ["mixed", "other"]
    assert client.get(f"/api/datasets/{entry.id}/suspicion").json == {
        "scores": [0, 0, suspicion["score"], 0],
        "reason_names": ["no_run_passes", "runs_agree"],
        "reasons": [0, 0, 3, 0],
    }
    client.delete(f"/api/runs/{lucky.id}")
    assert instance(client, mixed, 2)["suspicion"]["agreeing"] == []


def test_decisions_rescore_every_run_and_can_be_taken_back(client, entry, store):
    mixed, lucky = entry.runs
    before = info(client)
    assert correct(client, mixed) == [1, 0, 0, 0]
    client.patch(f"/api/runs/{mixed.id}/annotations/2", json={"note": "mine"})
    assert decide(client, entry, 2, "correct", gold=CATS + " -- miaow")["pending"]
    decide(client, entry, 1, "accept", run=mixed.id)
    decide(client, entry, 3, "exclude")
    assert not decide(client, entry, 0, "keep", note="fine")["pending"]
    assert (queue(client, entry, "golds"), queue(client, entry, "golds", "decided")) == ([], [0, 3, 1, 2])
    assert (info(client)["review"]["pending"], correct(client, mixed)) == (3, [1, 0, 0, 0])

    apply_decisions(store, entry.id, silent)
    after = info(client)
    counts = {"corrected": 1, "accepted": 1, "excluded": 1, "decisions": 4, "pending": 0}
    assert after["review"].items() >= counts.items()
    assert after["revision"] != before["revision"]
    assert correct(client, mixed) == correct(client, lucky) == [1, 1, 1, -1]
    score = after["runs"][0]["scores"][0]
    assert (score["execution"], score["before_review"]) == (
        {"right": 3, "scored": 3},
        {"right": 1, "scored": 4},
    )
    shown = instance(client, mixed, 2)
    assert (shown["review"], shown["original_golds"]) == ("correct", [DOGS])
    assert instance(client, mixed, 3)["verdicts"][0]["status"] == "excluded"
    assert client.get(f"/api/runs/{mixed.id}/search?text=miaow").json["indexes"] == [2]
    assert client.get(f"/api/runs/{mixed.id}/annotations").json[0]["note"] == "mine"
    assert "reviewed golds: 1 corrected, 1 with an alternative, 1 excluded" in command("list")

    assert client.delete(f"/api/datasets/{entry.id}/review/3").json["decision"] is None
    apply_decisions(store, entry.id, silent)
    assert correct(client, mixed) == [1, 1, 1, 0]
    client.delete(f"/api/datasets/{entry.id}/review")
    apply_decisions(store, entry.id, silent)
    assert [run["scores"] for run in info(client)["runs"]] == [run["scores"] for run in before["runs"]]
    assert list(store.questions(store.catalogue.dataset(entry.id))) == list(store.questions(entry))


def test_a_gold_that_does_not_run_is_refused(client, entry):
    for sql, reason in [
        ("SELECT nobody FROM pet", "no such column"),
        ("DELETE FROM pet", ""),
        (" ", "empty"),
    ]:
        assert reason in decide(client, entry, 0, "correct", 422, gold=sql)["message"]
    assert "no such column" in decide(client, entry, 3, "accept", 422, run=entry.runs[0].id)["message"]
    decide(client, entry, 0, "accept", 422)
    decide(client, entry, 0, "keep", 422, gold="SELECT 1")
    decide(client, entry, 0, "accept", 404, run="none")
    decide(client, entry, 4, "keep", 404)
    assert info(client)["review"]["decisions"] == 0


def test_a_lucky_pass_is_shown_confirmed_and_accepted(client, entry, store, bring_in, lucky, tmp_path):
    run = entry.runs[1]
    assert (info(client)["runs"][1]["verification"], info(client)["runs"][1]["scores"][0]["lucky"]) == (
        "pending",
        None,
    )
    assert "not yet" in command("list")
    verify_run(store, run.id, silent)
    shown = info(client)["runs"][1]
    assert (shown["id"], shown["verification"], shown["scores"][0]["lucky"]) == (run.id, "verified", 1)
    assert correct(client, run) == [1, 1, 0, 1]
    assert "CREATE TABLE" in instance(client, run, 0)["verdicts"][0]["counterexample"]

    url = f"/api/runs/{run.id}/questions/0/trial"
    found = client.post(url, json={"counterexample": True}).json
    pets = sum(table["rows"]["length"] for table in found["tables"] if table["name"] == "pet")
    assert (found["verdict"]["correct"], found["gold"]["rows"][0]["cells"]) == (False, [str(pets)])
    mended = client.post(url, json={"counterexample": True, "prediction": "SELECT count(id) FROM pet"}).json
    assert mended["verdict"]["correct"]
    assert client.post(url.replace("/0/", "/1/"), json={"counterexample": True}).status_code == 404
    assert "Wrote 1 results" in command("export", "pets", "--flag=lucky_pass", "--output", tmp_path / "a.csv")
    assert "Wrote 2 results" in command("export", "pets", "--suspicion=0.1", "--output", tmp_path / "b.csv")

    assert queue(client, entry, "passes") == [0]
    assert not decide(client, entry, 0, "confirm")["pending"]
    assert (queue(client, entry, "passes"), queue(client, entry, "passes", "decided")) == ([], [0])
    bring_in(f"again={lucky}", scoring=ScoringOptions(verify=True))
    assert queue(client, entry, "passes") == [0]
    decide(client, entry, 0, "accept", run=run.id)
    assert queue(client, entry, "passes") == []
    apply_decisions(store, entry.id, silent)
    assert (queue(client, entry, "passes"), queue(client, entry, "passes", "decided")) == ([], [0])
    assert [it["scores"][0]["lucky"] for it in info(client)["runs"]] == [None, 0, 0]


def once(stage, action):
    """A progress callback that lets another writer come between."""
    actions = [action]
    return lambda now, *_: now.startswith(stage) and actions and actions.pop()()


def test_writers_that_come_between_lose_nothing(client, entry, store, bring_in, pets):
    mixed, lucky = entry.runs

    def review(index, gold):
        decide(client, entry, index, "correct", gold=gold)
        apply_decisions(store, entry.id, silent)

    verify_run(store, lucky.id, once("Storing", lambda: review(0, "SELECT 3")))
    assert instance(client, lucky, 0)["verdicts"][0]["flags"] == []
    assert "lucky_pass" in instance(client, mixed, 0)["verdicts"][0]["flags"]

    perfect = bring_in(pets.perfect, progress=once("Storing", lambda: review(2, CATS))).run("perfect")
    assert correct(client, perfect) == [1, 1, 0, 1]

    def import_and_decide():
        bring_in(f"late={pets.perfect}")
        decide(client, entry, 1, "exclude")

    decide(client, entry, 3, "exclude")
    final = apply_decisions(store, entry.id, once("Storing", import_and_decide))
    assert correct(client, final.run("late")) == correct(client, perfect) == [1, -1, 0, -1]
    assert final.run("late").before_review[0].right == 4
    assert final.run("lucky").options.verify


def test_an_earlier_revision_stays_readable_and_is_then_swept(client, entry, store):
    decide(client, entry, 0, "exclude")
    first = apply_decisions(store, entry.id, silent)
    decide(client, entry, 1, "exclude")
    apply_decisions(store, entry.id, silent)
    assert next(store.results(first, first.runs[0], [0])).verdicts["standard"].status == "excluded"
    store.mongo.datasets.update_one({}, {"$set": {f"retired.{first.latest}": entry.created}})
    store.sweep()
    assert first.latest not in store.mongo.pages.distinct("owner")
    assert "2 review decisions" in command("delete", "pets", "--yes")
    assert store.mongo.pages.count_documents({}) == store.mongo.decisions.count_documents({}) == 0


def test_decisions_follow_unchanged_golds_into_a_replacing_dataset(client, entry, bring_in, pets):
    decide(client, entry, 2, "correct", gold=CATS)
    decide(client, entry, 0, "exclude")
    questions = json.loads(pets.dataset.read_text())
    questions[0]["query"] = "SELECT count(id) FROM pet"
    pets.dataset.write_text(json.dumps(questions[::-1]))
    path = write_lines(pets.folder / "reversed.txt", PREDICTIONS[::-1])
    replaced = bring_in(f"mixed={path}", f"lucky={path}", replace=True)
    assert correct(client, replaced.runs[0]) == [0, 1, 0, 1]
    assert queue(client, replaced, "golds", "decided") == [1]


def verdicts(*inputs):
    records = sqlsight.evaluate(*inputs).records()
    return [(it["correct"], it["status"]) for it in records if it["run"] == "mixed"]


def test_the_corrected_dataset_is_read_back_with_the_same_verdicts(client, entry, pets, tmp_path):
    decide(client, entry, 0, "exclude", note="unclear")
    decide(client, entry, 1, "accept", run=entry.runs[0].id)
    decide(client, entry, 2, "correct", gold=CATS)
    expected = [(None, "excluded"), (True, "ok"), (True, "ok"), (False, "error")]
    for name, query in [("reviewed.zip", ""), ("original.zip", "?original=true")]:
        with client.get(f"/api/datasets/{entry.id}/export{query}") as reply:
            (tmp_path / name).write_bytes(reply.data)
    assert verdicts(tmp_path / "reviewed.zip", pets.mixed) == expected
    assert verdicts(tmp_path / "original.zip", pets.mixed) == verdicts(pets.dataset, pets.mixed)
    with zipfile.ZipFile(tmp_path / "reviewed.zip") as archive:
        record = list(map(json.loads, archive.read("review.jsonl").splitlines()))
    assert [(it["action"], it["note"]) for it in record] == [
        ("exclude", "unclear"),
        ("accept", None),
        ("correct", None),
    ]
    assert (record[2]["original_golds"], record[2]["golds"]) == ([DOGS], [CATS])

    path = pets.folder / "results.jsonl"
    assert "reviewed golds" in command("export", "pets", "--run=mixed", "--output", path)
    records = list(map(json.loads, path.read_text().splitlines()))
    assert [it["review"] for it in records] == ["exclude", "accept", "correct", None]
    assert records[2]["original_gold"] == DOGS
    assert verdicts(path) == expected


@pytest.mark.parametrize("extension", ["zip", "csv"])
def test_typed_answers_are_reviewed_too(by_hand, client, bring_in, tmp_path, extension):
    folder = tmp_path / "qa"
    folder.mkdir()
    (folder / "pets.csv").write_text("name\nRex\nTom\n")
    golds = [("number", "2"), ("list[category]", '["Rex"]'), ("boolean", "True")]
    rows = [{"question": type, "answer": gold, "type": type, "table": "pets"} for type, gold in golds]
    dataset = write_lines(folder / "qa.jsonl", map(json.dumps, rows))
    entry = bring_in(write_lines(folder / "mixed.txt", ["3", '["Tom"]', "False"]), dataset=dataset)
    assert "cannot be a gold" in decide(client, entry, 0, "correct", 422, gold="several")["message"]
    decide(client, entry, 0, "correct", gold="3")
    decide(client, entry, 1, "accept", run=entry.runs[0].id)
    decide(client, entry, 2, "exclude")
    command("export", "pets", "--output", path := folder / f"out.{extension}")
    assert correct(client, entry.runs[0]) == [1, 1, -1]
    assert verdicts(path) == [(True, "ok"), (True, "ok"), (None, "excluded")]
    assert info(client)["runs"][0]["verification"] == "unavailable"


@pytest.mark.parametrize("extension", ["zip", "jsonl", "csv", "xlsx"])
def test_reviewed_golds_stay_marked_through_exports(client, entry, bring_in, pets, extension):
    decide(client, entry, 2, "correct", gold=CATS)
    mark = "Scores rest on reviewed golds: 1 corrected."
    first, second = pets.folder / f"first.{extension}", pets.folder / f"second.{extension}"
    command("export", "pets", "--run=mixed", "--output", first)
    assert bring_in(dataset=first, name="again").note == mark
    command("export", "again", "--output", second)
    assert bring_in(dataset=second, name="once more").note == mark


def test_commands_and_reports_mark_a_reviewed_file(client, entry, pets):
    decide(client, entry, 2, "correct", gold=CATS)
    for query in ("", "?original=true"):
        with client.get(f"/api/datasets/{entry.id}/export{query}") as reply:
            (path := pets.folder / "pets.zip").write_bytes(reply.data)
            said = [reply.headers["Content-Disposition"], command("evaluate", path, pets.mixed)]
        results = sqlsight.evaluate(path, pets.mixed)
        results.write_report(page := pets.folder / "report.html")
        assert ["reviewed" in it for it in (*said, repr(results), page.read_text())] == [not query] * 4


def test_an_import_is_summarised_with_the_reviewed_golds(client, entry, store, pets):
    decide(client, entry, 2, "correct", gold="SELECT name FROM owner WHERE id = 2")
    decide(client, entry, 2, "accept", gold="SELECT name FROM pet WHERE kind = 'fish'")
    apply_decisions(store, entry.id, silent)
    store.catalogue.publish_map(entry.id, first_map(entry), "not needed")
    said = command("import", pets.dataset, f"late={pets.mixed}", "--name=pets")
    assert "late (standard rules, reviewed golds)" in said
    assert "'dog'" not in said


def test_rescoring_outlasts_the_deletion_of_a_run(client, entry, store):
    decide(client, entry, 2, "correct", gold=CATS)
    final = apply_decisions(store, entry.id, once("Storing", lambda: store.delete_run(entry.runs[1].id)))
    assert [correct(client, run) for run in final.runs] == [[1, 0, 1, 0]]


def test_two_reviewers_of_one_question_both_count(client, entry, monkeypatch):
    others = [lambda: decide(client, entry, 2, "accept", gold=CATS)]
    with_action = decisions.with_action

    def overtaken(*arguments):
        if others:
            others.pop()()
        return with_action(*arguments)

    monkeypatch.setattr(decisions, "with_action", overtaken)
    assert decide(client, entry, 2, "accept", gold="SELECT 1")["golds"] == [DOGS, CATS, "SELECT 1"]


def test_the_list_outlasts_the_deletion_of_a_dataset(client, entry, store, bring_in, monkeypatch):
    listed = [bring_in(name="brief"), entry]
    store.delete_dataset(listed[0].id)
    monkeypatch.setattr(Catalogue, "datasets", lambda _: listed)
    assert [it["name"] for it in client.get("/api/datasets").json] == ["pets"]

import pytest

import sqlsight


@pytest.fixture
def stored(bring_in, pets):
    return bring_in(pets.mixed, pets.perfect, note="Made up.", run_notes={"mixed": "Not a model."})


@pytest.mark.parametrize(("rules", "verdicts"), [("standard", [1, 0, 0, 0]), ("spider", [1, 1, 0, 0])])
def test_stored_runs_compare_as_their_files_do(client, stored, pets, rules, verdicts):
    mixed, perfect = stored.runs
    assert client.get(f"/api/runs/{mixed.id}/verdicts?rules={rules}").json == {"correct": verdicts}
    reply = client.get(f"/api/runs/{perfect.id}/comparison?baseline={mixed.id}&rules={rules}").json
    expected = sqlsight.evaluate(pets.dataset, [pets.mixed, pets.perfect], rules=rules).compare()
    assert (reply["fixed"], reply["broken"]) == (verdicts.count(0), 0)
    assert (reply["evidence"], tuple(reply["interval"])) == (expected.evidence, expected.interval)
    for name in ("slices", "mistakes"):
        moves = [(it["facet"], it["label"], it["before"], it["after"]) for it in reply[name]]
        assert moves == [(*it.trait, it.before, it.after) for it in getattr(expected, name)] != []


def test_a_renamed_run_is_compared_under_its_new_name(client, stored):
    mixed, perfect = stored.runs
    path = f"/api/runs/{perfect.id}/comparison?baseline={mixed.id}"
    assert client.get(path).json["conclusion"].startswith("perfect and mixed")
    client.patch(f"/api/runs/{mixed.id}", json={"name": "first"})
    assert client.get(path).json["conclusion"].startswith("perfect and first")


def test_a_report_carries_the_notes(client, stored):
    with client.post(
        f"/api/datasets/{stored.id}/report", json={"runs": [it.id for it in stored.runs]}
    ) as reply:
        assert reply.headers["Content-Disposition"].startswith("attachment")
        assert all(words in reply.text for words in ("Made up.", "Not a model.", "perfect against mixed"))


def test_runs_of_other_datasets_or_rules_are_refused(client, stored, bring_in, pets):
    own, foreign = stored.runs[0].id, bring_in(pets.perfect, name="other").runs[0].id
    refusals = {
        "belongs to other": client.get(f"/api/runs/{own}/comparison?baseline={foreign}"),
        "not to pets": client.post(f"/api/datasets/{stored.id}/report", json={"runs": [foreign]}),
        "not bird": client.get(f"/api/runs/{own}/comparison?baseline={own}&rules=bird"),
    }
    for words, reply in refusals.items():
        assert (reply.status_code, words in reply.json["message"]) == (422, True)

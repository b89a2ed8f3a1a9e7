import pytest

from sqlsight.manager import maps
from sqlsight.progress import silent
from tests.store_fixtures import wait_for


@pytest.fixture
def dataset(client, bring_in, pets):
    return bring_in(pets.mixed)


def info(client, name):
    return next(each for each in client.get("/api/datasets").json[0]["maps"] if each["name"] == name)


def lay_out(client, dataset, name):
    assert client.post(f"/api/datasets/{dataset.id}/maps/{name}").status_code == 204
    wait_for(lambda: info(client, name)["state"] != "pending")
    return info(client, name)


def test_the_papers_map_is_made_on_request_and_alone_needs_a_parser(client, dataset, monkeypatch):
    url = f"/api/datasets/{dataset.id}/maps/mavidsql"
    assert (info(client, "mavidsql")["state"], client.get(url).status_code) == ("on_request", 409)
    monkeypatch.setenv("SQLSIGHT_PARSER", "none")
    assert "SQLSIGHT_PARSER" in lay_out(client, dataset, "mavidsql")["problem"]
    assert lay_out(client, dataset, "wording")["state"] == "ready"

    monkeypatch.delenv("SQLSIGHT_PARSER")
    assert lay_out(client, dataset, "mavidsql")["state"] == "ready"
    default, by_length = client.get(url).json, client.get(f"{url}?meaning=0&structure=0&words=0").json
    assert len(default["x"]) == len(by_length["y"]) == 4
    assert default != by_length
    assert client.get(f"{url}?meaning=0&structure=0&words=0&length=0").status_code == 422


def test_a_map_that_cannot_be_made_says_why(client, dataset, monkeypatch):
    monkeypatch.setattr(maps, "find_spec", lambda _: None)
    refusal = client.post(f"/api/datasets/{dataset.id}/maps/meaning")
    assert refusal.status_code == 409
    assert 'pip install ".[models]"' in refusal.json["message"] == info(client, "meaning")["problem"]
    assert client.post(f"/api/datasets/{dataset.id}/maps/atlas").status_code == 404
    assert client.get("/api/jobs").json == []


def test_similar_failures_are_other_failures_under_the_rules_asked_for(client, store, dataset, monkeypatch):
    def similar(question, **query):
        query = {"question": question, "map": "wording", **query}
        return client.get(f"/api/runs/{dataset.runs[0].id}/similar-failures", query_string=query)

    assert similar(0).status_code == 409
    for name in ("wording", "gold_sql"):
        maps.build_map(store, dataset, name, silent)

    def indexes(question, **query):
        return [each["index"] for each in similar(question, map="gold_sql", **query).json]

    assert similar(3).json == []
    monkeypatch.setattr("sqlsight.manager.similar.LEAST_SIMILARITY", 0)
    # Question 0 is right, and question 1 is right under Spider's rules.
    assert (indexes(2), indexes(2, rules="spider")) == ([3, 1], [3])
    assert [similar(4).status_code, similar(-1).status_code] == [404, 422]
    assert similar(0, map="mavidsql").status_code == 422

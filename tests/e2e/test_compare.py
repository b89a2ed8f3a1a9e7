import json
import re

import pytest
from playwright.sync_api import expect

from tests.e2e import gestures as do
from tests.e2e.test_appearance import CROWDED_LABELS, serious_violations


def open_compare(page, address):
    page.goto(address)
    page.get_by_role("link", name="Compare").click()
    expect(page.get_by_role("status", name="Conclusion")).to_be_visible()
    expect(do.view(page, "Failing together").get_by_role("button").first).to_be_visible()


def only_wrong_in(server, name, failing, passing):
    ids = {run["name"]: run["id"] for run in server.dataset(name)["runs"]}
    first, second = (server.call(f"runs/{ids[run]}/columns")["correct"] for run in (failing, passing))
    return [index for index, pair in enumerate(zip(first, second, strict=True)) if pair == (0, 1)]


def three_clicks_to_a_file(page, server, start, name, baseline, candidate):
    open_compare(page, start)
    broken = only_wrong_in(server, name, candidate, baseline)
    fixed = only_wrong_in(server, name, baseline, candidate)
    conclusion = page.get_by_role("status", name="Conclusion")
    expect(conclusion).to_contain_text(f"{candidate} fixes {len(fixed)} and breaks {len(broken)}")
    expect(conclusion).to_contain_text("significantly")
    expect(do.view(page, "Slices that moved").get_by_role("link").first).to_be_in_viewport()

    saved = do.download(page, page.get_by_role("button", name="Export broken"), "JSON Lines")
    records = [json.loads(line) for line in saved.path().read_text().splitlines()]
    assert [(it["run"], it["index"], it["correct"]) for it in records] == [
        (candidate, at, False) for at in broken
    ]

    page.get_by_role("link", name=f"{len(fixed)} fixed", exact=True).click()
    expect(do.chips(page)).to_have_text([f"Wrong in: {baseline}", f"Right in: {candidate}"])
    do.reload(page)
    assert do.selected_count(page) == len(fixed)


def test_three_clicks_on_the_sample(server, page):
    first, *others = server.dataset("sample")["runs"]
    best = max(others, key=lambda run: run["scores"][0]["execution"]["right"])
    three_clicks_to_a_file(page, server, server.link("sample"), "sample", first["name"], best["name"])


def test_three_clicks_with_dail_sql_and_codes(server, page, two_models):
    three_clicks_to_a_file(page, server, server.address, two_models, "dail_sql_gpt4", "codes_15b")


@pytest.mark.parametrize("name", ["sample", "table-qa-sample"])
def test_counts_open_exactly_their_questions(server, page, name):
    open_compare(page, server.link(name))
    counts = {"Ranking": 1, "Head to head": 4, "Slices that moved": 4, "Mistakes that moved": 3}
    targets = [
        do.view(page, title).get_by_role("link").nth(at)
        for title, most in counts.items()
        for at in range(min(most, do.view(page, title).get_by_role("link").count()))
    ]
    upset = do.view(page, "Failing together").get_by_role("button")
    for target in [*targets, upset.first, upset.last]:
        said = target.text_content() or re.search(r"\d+ failure", target.get_attribute("aria-description"))[0]
        shown = int(re.findall(r"\d+", said)[-1])
        target.click()
        expect(do.summary(page).locator("strong").first).to_have_text(str(shown))
        do.go_back(page)


def test_choosing_runs_and_downloading_their_report(server, page, tmp_path):
    open_compare(page, server.link("sample"))
    assert page.evaluate(CROWDED_LABELS) == []
    assert serious_violations(page) == []
    do.choose(page, "Candidate", "schema-confuser")
    page.get_by_role("button", name="Swap the two runs").click()
    do.reload(page)
    expect(page.get_by_role("status", name="Conclusion")).to_contain_text("placeholder-parser fixes")

    saved = do.download(page, page.get_by_role("button", name="Download report"), "These two runs")
    saved.save_as(path := tmp_path / saved.suggested_filename)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(path.as_uri())
    expect(page.get_by_role("heading", name="placeholder-parser against schema-confuser")).to_be_visible()
    expect(page.get_by_role("main")).to_contain_text("not a real model's")
    assert [url for url in requests if url != path.as_uri() and "/api/" not in url] == []
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        assert serious_violations(page) == []


def test_a_lone_run_has_a_score_a_report_and_a_way_on(server, page, own_files):
    server.upload("lone-run", own_files("SELECT 1\tpets\nSELECT 2\tpets\n", "SELECT 1\nSELECT 1\n"))
    page.goto(server.link("lone-run").replace("/?", "/compare?"))
    expect(do.view(page, "Ranking")).to_contain_text("50.0%")
    expect(do.view(page, "Head to head")).to_contain_text("Add a second run")
    with page.expect_download() as started:
        page.get_by_role("button", name="Download report").click()
    assert "1 right of 2 scored" in started.value.path().read_text()

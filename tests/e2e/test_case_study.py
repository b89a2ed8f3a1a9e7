"""MAVIDSQL's case studies: from a database's failures to one question, and from one mistake to more."""

import re

from playwright.sync_api import expect

from tests.e2e import gestures as do


def listed_indexes(page):
    """Walks the virtual list by keyboard."""
    questions = page.get_by_role("listbox")
    questions.press("Home")
    indexes = []
    for position in range(1, do.selected_count(page) + 1):
        current = questions.locator(f"[aria-selected=true][aria-posinset='{position}']")
        expect(current).to_contain_text("#", use_inner_text=True)
        indexes.append(int(re.search(r"#(\d+)", current.inner_text())[1]))
        questions.press("ArrowDown")
    return indexes


def replay(page, server, name, run, database, index, missing_string):
    server.wait_for_map(name, "mavidsql")
    page.goto(server.link(name, run, map="mavidsql"))
    counts = [do.selected_count(page)]

    do.facet(page, "Database", database).click()
    expect(do.chips(page)).to_have_text([f"Database: {database}"])
    counts.append(do.selected_count(page))

    box = do.question_map(page).bounding_box()
    x, y = do.place_on_map(server, name, "mavidsql", index, box)
    page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"])
    expect(page.locator("[role=tooltip]")).to_contain_text(f"{database} · #{index}")
    do.lasso(page, max(x - 0.2, 0.01), max(y - 0.25, 0.01), min(x + 0.2, 0.99), min(y + 0.25, 0.99))
    expect(do.chips(page)).to_have_count(2)
    counts.append(do.selected_count(page))

    do.brush_tokens(page, "prediction", 1, 5)
    expect(do.chips(page).last).to_have_text("Tokens left in prediction: 1 to 5")
    counts.append(do.selected_count(page))

    group = do.view(page, "SQL comparison").locator(".gold-side [aria-label^='on …']")
    promised = int(re.search(r"(\d+) question", group.get_attribute("aria-description"))[1])
    group.click()
    cloud = page.get_by_role("dialog", name="Word cloud")
    expect(cloud.get_by_role("figure", name="Only in gold").get_by_text("on", exact=True)).to_be_visible()
    expect(
        cloud.get_by_role("figure", name="Only in prediction").get_by_text("1", exact=True)
    ).to_be_visible()
    cloud.get_by_role("button", name="Close").click()
    assert counts[0] > counts[1] > counts[2] > counts[3] >= do.selected_count(page) == promised

    listed = listed_indexes(page)
    questions = page.get_by_role("listbox")
    questions.press("Home")
    for _ in range(listed.index(index)):
        questions.press("ArrowDown")
    questions.get_by_role("option").filter(has_text=f"#{index} ").click()

    panel = page.get_by_role("dialog", name=f"{database} · #{index}")
    expect(panel.get_by_role("row", name="Execution").get_by_role("cell").first).to_contain_text("Wrong")
    expect(panel.get_by_role("row", name="Exact match").get_by_role("cell").first).to_have_text("Matches")
    expect(panel.locator(".sql code.prediction mark")).to_have_text(["1"])
    left_in_gold = {mark.lower() for mark in panel.locator(".sql code.gold mark").all_inner_texts()}
    assert {"on", missing_string.lower()} <= left_in_gold
    panel.get_by_role("button", name="Close").click()

    records = do.exported_records(page)
    assert [record["index"] for record in records] == sorted(listed)
    for record in records:
        assert (record["run"], record["database"], record["diff"]["gold"][0]) == (run, database, "on")
        assert 1 <= len(record["diff"]["prediction"]) <= 5


def test_on_spider(papers_runs, server, page):
    replay(page, server, papers_runs, "dev_6", "car_1", 111, "'amc hornet sportabout (sw)'")


def test_more_cases_of_a_known_mistake_on_spider(papers_runs, server, page):
    """The second case: asked which model, the run returns another column that the question names."""
    page.goto(server.link(papers_runs, "dev_10"))

    do.facet(page, "Database", "car_1").click()
    do.ranked(page, "Why it fails").filter(has_text="Wrong column").click()
    do.view(page, "SQL comparison").locator(".gold-side [aria-label^='model …']").click()
    cloud = page.get_by_role("dialog", name="Word cloud")
    for word in ("model", "car_names", "join"):
        expect(cloud.get_by_role("figure", name="Only in gold").get_by_text(word, exact=True)).to_be_visible()
    cloud.get_by_role("button", name="Close").click()
    assert {165, 166} <= set(listed_indexes(page))

    do.ranked(page, "Confused pairs").filter(has_text="Cylinders for Model").click()
    expect(do.chips(page)).to_have_count(4)
    assert listed_indexes(page) == [165, 166]
    for question in page.get_by_role("option").all():
        expect(question).to_contain_text("which model")
        expect(question).to_contain_text("Wrong column: returns Cylinders where the gold uses Model")


def test_on_the_sample(server, page):
    replay(page, server, "sample", "placeholder-parser", "ferries", 27, "'Sandpiper'")

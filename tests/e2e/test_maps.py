import re

from playwright.sync_api import expect

from tests.e2e import gestures as do


def labels(page):
    return do.question_map(page).locator("text")


def test_a_lasso_keeps_its_questions_on_another_map_and_in_a_link(server, page):
    page.goto(server.link("sample"))
    expect(labels(page).first).to_be_visible()
    by_wording = labels(page).all_text_contents()
    do.lasso(page, 0.2, 0.05, 0.6, 0.9)
    expect(do.chips(page)).to_have_text(["Map: lasso"])
    lassoed = do.selected_count(page)

    do.choose(page, "By", "Gold SQL")
    expect(labels(page).filter(has_text="group by").first).to_be_visible()
    do.reload(page)
    expect(do.view(page, "Question map")).to_contain_text("By Gold SQL")
    assert do.selected_count(page) == lassoed

    do.go_back(page)
    expect(labels(page)).to_have_text(by_wording)
    expect(do.question_map(page).locator(".outline")).to_be_visible()
    page.get_by_role("button", name="Zoom in").dblclick()
    expect(labels(page)).not_to_have_text(by_wording)


def test_a_similar_failure_can_be_opened_and_all_of_them_selected(server, page):
    page.goto(server.link("sample", "placeholder-parser", question=27, hardness="easy"))
    similar = page.get_by_role("region", name="Similar failures")
    first = similar.get_by_role("listitem").first
    place = re.search(r"\w+ · #\d+", first.inner_text())[0]
    first.get_by_role("button").click()
    expect(page.get_by_role("dialog", name=place)).to_be_visible()
    expect(similar).to_contain_text("ferries · #27")

    listed = similar.get_by_role("listitem").count()
    similar.get_by_role("button", name="Select all").click()
    expect(do.chips(page)).to_have_text([f"Failures like: {place.split()[-1]}"])
    assert do.selected_count(page) == listed
    expect(do.summary(page)).to_contain_text("Execution 0")

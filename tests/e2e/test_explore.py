import csv
import re
import zipfile
from xml.etree import ElementTree

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.e2e import gestures as do


@pytest.fixture
def sample(server, page):
    page.goto(server.link("sample"))
    do.settle(page)
    return page


def promised_count(element, noun):
    return int(re.search(rf"(\d+) {noun}", element.get_attribute("aria-description"))[1])


def test_the_address_holds_the_selection(sample):
    expect(sample.get_by_role("note")).to_contain_text("illustrative")
    everything = do.selected_count(sample)
    do.facet(sample, "Outcome", "Wrong").click()
    expect(do.chips(sample)).to_have_count(1)
    failures = do.selected_count(sample)
    do.lasso(sample, 0.2, 0.05, 0.6, 0.9)
    do.brush_tokens(sample, "gold", 1, 6)
    chips = ["Outcome: Wrong", "Map: lasso", "Tokens left in gold: 1 to 6"]
    expect(do.chips(sample)).to_have_text(chips)
    narrowed = do.selected_count(sample)
    assert 0 < narrowed < failures < everything

    do.reload(sample)
    expect(do.chips(sample)).to_have_text(chips)
    assert do.selected_count(sample) == narrowed

    # A whole drag is one step.
    do.go_back(sample)
    expect(do.chips(sample)).to_have_text(chips[:2])
    do.chips(sample).last.click()
    expect(do.chips(sample)).to_have_text(chips[:1])

    sample.get_by_role("link", name="Data").click()
    expect(sample.get_by_role("heading", name="Datasets")).to_be_visible()
    sample.get_by_role("link", name="Explore").click()
    assert do.selected_count(sample) == failures

    do.choose(sample, "Run", "schema-confuser")
    expect(sample.get_by_role("note")).to_contain_text("confuse")
    expect(do.chips(sample)).to_have_text(chips[:1])
    assert do.selected_count(sample) != failures


@pytest.mark.parametrize(
    ("title", "selector", "noun"),
    [
        ("Where it fails", "[aria-label^='Only ']", "failure"),
        ("Where it fails", "[aria-label^='join conditions']", "failure"),
        ("Where it fails", "[aria-label^='Extra hard']", "question"),
        ("SQL comparison", ".prediction-side .chart-button", "question"),
        ("SQL comparison", ".gold-side [aria-label^=other]", "question"),
    ],
)
def test_a_mark_selects_as_many_as_it_shows_and_stays_as_it_is(sample, title, selector, noun):
    mark = do.view(sample, title).locator(selector).first
    promised = promised_count(mark, noun)
    mark.press("Enter")
    expect(mark).to_have_attribute("aria-pressed", "true")
    assert do.selected_count(sample) == promised == promised_count(mark, noun)


def test_brushing_the_comparison_selects_the_lines_it_covers(sample):
    lines = do.view(sample, "SQL comparison").locator(".prediction-side .chart-button")
    axis = sample.get_by_role("slider", name="Tokens only in the prediction")
    do.drag(sample, axis, [(0.5, line / lines.count()) for line in (1.5, 4.5)])
    expect(lines.and_(sample.locator("[aria-pressed=true]"))).to_have_count(4)
    assert do.selected_count(sample) == sum(promised_count(lines.nth(i), "question") for i in range(1, 5))


def test_new_weights_move_the_points_but_keep_the_lassoed_questions(server, sample):
    server.wait_for_map("sample", "mavidsql")
    sample.goto(server.link("sample", map="mavidsql"))
    do.lasso(sample, 0.2, 0.05, 0.5, 0.9)
    expect(do.chips(sample)).to_have_count(1)
    lassoed = do.selected_count(sample)
    sample.get_by_role("button", name="Weights").click()
    with sample.expect_response(lambda reply: "length=1" in reply.url):
        sample.get_by_role("slider", name="Length").press("End")
    expect(do.question_map(sample).locator(".outline")).to_have_count(0)
    assert do.selected_count(sample) == lassoed


def test_it_can_be_worked_by_keyboard(sample):
    everything = do.selected_count(sample)
    sample.get_by_role("button", name="Zoom in").press("Enter")
    do.question_map(sample).press("Enter")
    for key in ("ArrowDown", "ArrowDown", "Shift+ArrowDown"):
        do.token_axis(sample, "prediction").press(key)
    expect(do.chips(sample)).to_have_text(["Map: lasso", "Tokens left in prediction: 1 to 2"])
    assert 0 < do.selected_count(sample) < everything

    questions = sample.get_by_role("listbox")
    questions.press("ArrowDown")
    questions.press("Enter")
    expect(sample.get_by_role("dialog")).to_contain_text("2 of ")
    sample.keyboard.press("ArrowDown")
    expect(sample.get_by_role("dialog")).to_contain_text("3 of ")
    sample.keyboard.press("Escape")
    expect(questions).to_be_focused()
    expect(questions.get_by_role("option", selected=True)).to_have_attribute("aria-posinset", "3")


def test_a_search_that_finds_nothing_offers_a_way_out(sample):
    sample.get_by_role("searchbox").fill("sandpiper")
    expect(sample.get_by_role("option").first).to_contain_text("Sandpiper")
    sample.get_by_role("searchbox").fill("no such words")
    do.view(sample, "Questions").get_by_role("button", name="Clear filters").click()
    expect(do.chips(sample)).to_have_count(0)
    expect(sample.get_by_role("searchbox")).to_have_value("")


def test_every_export_holds_the_selection(server, page, tmp_path):
    page.goto(server.link("sample", database="museums", outcome="wrong"))
    selected = do.selected_count(page)
    files = {}
    for name in ("CSV", "Excel", "Dataset"):
        download = do.export(page, name)
        files[name] = tmp_path / download.suggested_filename
        download.save_as(files[name])
    with files["CSV"].open(encoding="utf-8-sig", newline="") as text:
        assert [row["database"] for row in csv.DictReader(text)] == ["museums"] * selected
    assert openpyxl.load_workbook(files["Excel"]).active.max_row == selected + 1
    with zipfile.ZipFile(files["Dataset"]) as archive:
        (questions,) = (name for name in archive.namelist() if name.endswith("questions.jsonl"))
        assert len(archive.read(questions).splitlines()) == selected


@pytest.mark.parametrize("title", ["Question map", "Where it fails", "SQL similarity", "SQL comparison"])
def test_a_chart_enlarges_and_saves_as_a_picture(sample, title):
    card = do.view(sample, title)
    card.get_by_role("button", name="Enlarge").click()
    expect(sample.get_by_role("region")).to_have_count(1)
    save = card.get_by_role("button", name="Save as a picture")
    svg = do.download(sample, save, "SVG").path().read_text()
    assert {title, "Wrong"} <= set(ElementTree.fromstring(svg).itertext())
    assert "var(--" not in svg
    assert "canvas" not in svg
    assert do.download(sample, save, "PNG").path().read_bytes().startswith(b"\x89PNG")


def test_pointing_at_a_line_says_what_it_stands_for(sample):
    axis = do.token_axis(sample, "gold").bounding_box()
    sample.mouse.move(axis["x"] - 4, axis["y"] + axis["height"] / do.TOKEN_STEPS / 2)
    expect(sample.locator(".tooltip")).to_contain_text("left in the prediction, 0 in the gold")


def test_a_link_to_a_deleted_run_says_so(server, page):
    page.goto(f"{server.address}/?dataset=gone&run=gone")
    expect(page.get_by_text("no longer stored")).to_be_visible()


def test_a_failed_request_can_be_tried_again(server, page, console_errors):
    page.route("**/api/runs/*/columns*", lambda route: route.abort(), times=1)
    page.goto(server.link("sample"))
    expect(do.view(page, "Questions").get_by_role("alert")).to_contain_text("The server does not answer")
    do.view(page, "Questions").get_by_role("button", name="Try again").click()
    assert do.selected_count(page) == server.dataset("sample")["questions"]
    assert "Failed to load resource" in console_errors.pop()

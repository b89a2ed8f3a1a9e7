from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.e2e import gestures as do

AXE = Path(__file__).parents[2] / "frontend" / "node_modules" / "axe-core" / "axe.min.js"

SERIOUS_VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)"""

# A text's box is taller than its letters, so boxes may share a little.
CROWDED_LABELS = """(charts) => [...document.querySelectorAll(charts ?? "svg.chart")].flatMap((chart) => {
    const frame = chart.getBoundingClientRect();
    const labels = [...chart.querySelectorAll("text")]
        .map((text) => [text.textContent, text.getBoundingClientRect()]);
    const shared = (a, b) => [
        Math.min(a.right, b.right) - Math.max(a.left, b.left),
        Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top),
    ];
    return labels.flatMap(([words, box], i) => {
        const [across, down] = shared(box, frame);
        if (across < box.width - 1 || down < box.height - 3) return [`${words} is clipped`];
        return labels.slice(0, i)
            .filter(([, other]) => shared(box, other)[0] > 1 && shared(box, other)[1] > 4)
            .map(([others]) => `${words} overlaps ${others}`);
    });
})"""


def serious_violations(page):
    if page.evaluate("!window.axe"):
        page.evaluate(AXE.read_text())
    return page.evaluate(SERIOUS_VIOLATIONS)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious(server, page, own_files, theme):
    page.emulate_media(color_scheme=theme)
    page.goto(server.link("sample", database="ferries"))
    do.settle(page)
    expect(do.question_map(page)).to_be_visible()
    assert serious_violations(page) == []

    page.get_by_role("option").first.click()
    expect(page.get_by_role("row", name="Execution")).to_be_visible()
    assert serious_violations(page) == []

    page.get_by_role("dialog").get_by_role("button", name="Schema", exact=True).click()
    expect(page.get_by_role("heading", name="ports")).to_be_visible()
    assert serious_violations(page) == []

    page.goto(f"{server.address}/data")
    expect(do.view(page, "sample")).to_be_visible()
    do.drop(page, own_files([{"question": "Any pets?", "gold": "SELECT 1"}], "SELECT 1\n"))
    expect(page.get_by_role("form")).to_contain_text("1 question")
    assert serious_violations(page) == []


@pytest.mark.parametrize(("width", "height"), [(1440, 900), (1280, 720)])
def test_explore_fits_the_window_with_no_label_clipped_or_overlapping(server, page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    for run in server.dataset("sample")["runs"]:
        page.goto(server.link("sample", run["name"]))
        do.settle(page)
        page.evaluate("document.fonts.ready")
        assert page.evaluate(CROWDED_LABELS) == []
        assert page.get_by_role("main").evaluate(
            "(main) => main.scrollHeight <= main.clientHeight && main.scrollWidth <= main.clientWidth"
        )


def test_the_comparisons_text_is_drawn_and_saved_with_no_label_overlapping(server, page, tmp_path):
    page.goto(server.link("sample"))
    do.settle(page)
    card = do.view(page, "SQL comparison")
    inked = "(canvas) => canvas.getContext('2d').getImageData(0, 0, 150, canvas.height).data.some(Boolean)"
    assert card.locator("canvas").last.evaluate(inked)
    first_line = card.locator(".prediction-side .chart-button").first.get_attribute("aria-label")
    picture = tmp_path / "picture.svg"
    do.download(page, card.get_by_role("button", name="Save as a picture"), "SVG").save_as(picture)
    page.goto(picture.as_uri())
    page.evaluate("document.fonts.ready")
    assert first_line in "".join(page.locator("svg svg text").all_text_contents())
    assert page.evaluate(CROWDED_LABELS, "svg svg") == []

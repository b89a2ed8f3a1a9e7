"""Retakes the manual's pictures from the sample. Run it as `python -m scripts.take_pictures`."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Page, expect

from tests.e2e import gestures as do
from tests.e2e.harness import Server, browsing, serving

IMAGES = Path(__file__).parents[1] / "docs" / "images"
WINDOW = {"width": 1440, "height": 900}
ANIMATION_MS = 1500


def save(page: Page, name: str) -> None:
    page.mouse.move(0, 0)
    page.wait_for_load_state("networkidle")
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    page.wait_for_timeout(ANIMATION_MS)
    picture = Image.open(BytesIO(page.screenshot())).convert("RGB")
    # A palette makes the file smaller. Without k-means it tints the greys.
    small = picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=10_000)
    small.save(IMAGES / f"{name}.png", optimize=True)


def take_tour(page: Page, server: Server) -> None:
    def visit(path: str, dataset: str, run: str, **query: str) -> None:
        page.goto(server.link(dataset, run, **query).replace("/?", f"/{path}?"))

    visit("", "sample", "placeholder-parser")
    save(page, "explore")
    do.ranked(page, "Why it fails").filter(has_text="Join without a condition").click()
    save(page, "selection")
    do.view(page, "Questions").get_by_role("option").first.click()
    save(page, "question")
    visit("compare", "sample", "placeholder-parser")
    save(page, "compare")
    visit("review", "sample", "placeholder-parser", queue="passes")
    save(page, "review")
    visit("checklist", "sample", "placeholder-parser")
    save(page, "checklist")
    visit("", "table-qa-sample", "table-reader")
    save(page, "table-qa")


if __name__ == "__main__":
    expect.set_options(timeout=60_000)
    with TemporaryDirectory() as home, serving(Path(home), "--sample") as server, browsing() as browser:
        for dataset in ("sample", "table-qa-sample"):
            server.wait_for_map(dataset)
        server.finish(lambda job: True)
        take_tour(browser.new_page(viewport=WINDOW, device_scale_factor=1.5), server)

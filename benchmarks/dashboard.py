"""How soon the dashboard shows a run, and answers a click, a lasso and a brush, in a real browser."""

import json
import re
import shutil
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page

from benchmarks.inputs import SPIDER
from sqlsight.sample import write_sample
from tests.e2e import gestures as do
from tests.e2e.harness import browsing, serving

LARGE = 100_000
WORDINGS = 40
REPEATS = 7

# Times run from the input event to the end of the frame that shows its effect.
STOPWATCH = """
const painted = () => new Promise((done) => requestAnimationFrame(() =>
    scheduler.postTask(() => done(performance.now()), { priority: "user-blocking" })));
const until = (holds) => new Promise((done) => {
    const observer = new MutationObserver(() => holds() && (observer.disconnect(), done()));
    observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
});
const complete = () => document.querySelector("[role=option]") && !document.querySelector("[aria-busy=true]");
const summary = () => document.querySelector("[aria-label=Summary]").textContent;

window.firstView = until(() => complete() && document.querySelector("canvas")).then(painted);

let lastInput;
for (const type of ["pointermove", "pointerup"]) {
    addEventListener(type, (event) => (lastInput = event.timeStamp), true);
}
window.timeNextChange = () => {
    const before = summary();
    window.timed = until(() => summary() !== before).then(async () => {
        const start = lastInput;
        const text = complete() ? painted() : until(complete).then(painted);
        return [(await painted()) - start, (await text) - start];
    });
};
"""

# Each gets ready, and returns the one last input that changes the selection.
Gesture = Callable[[Page, int], Callable[[], None]]


def _point(page: Page, box: dict[str, float], x: float, y: float) -> None:
    page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"])


def click_facet(page: Page, turn: int) -> Callable[[], None]:
    do.facet(page, "Hardness", ["Medium", "Easy", "Hard", "Extra hard"][turn % 4]).hover()
    page.mouse.down()
    return page.mouse.up


def lasso(page: Page, turn: int) -> Callable[[], None]:
    box = do.question_map(page).bounding_box()
    _point(page, box, 0.5, 0.02)
    page.mouse.down()
    for x, y in [(0.15 + turn / 30, 0.3), (0.15 + turn / 30, 0.7), (0.5, 0.98), (0.85, 0.7), (0.85, 0.3)]:
        _point(page, box, x, y)
    return page.mouse.up


def brush(page: Page, turn: int) -> Callable[[], None]:
    box = do.token_axis(page, "gold").bounding_box()
    _point(page, box, 0.5, 0.9)
    page.mouse.down()
    return lambda: _point(page, box, 0.5, (turn + 1.5) / do.TOKEN_STEPS)


def open_cloud(page: Page, turn: int) -> Callable[[], None]:
    page.locator(".gold-group").nth(turn % 4).hover()
    page.mouse.down()
    return page.mouse.up


GESTURES: dict[str, Gesture] = {
    "click a filter": click_facet,
    "lasso": lasso,
    "brush": brush,
    "open a group": open_cloud,
}


def measure(browser: Browser, link: str) -> None:
    first_views = []
    for _ in range(REPEATS):
        with browser.new_context(viewport={"width": 1440, "height": 900}) as context:
            context.add_init_script(STOPWATCH)
            page = context.new_page()
            page.goto(link)
            first_views.append(page.evaluate("firstView"))
    print(f"  {'first view':16}{median(first_views):7.0f} ms, slowest {max(first_views):.0f}")

    with browser.new_context(viewport={"width": 1440, "height": 900}) as context:
        context.add_init_script(STOPWATCH)
        page = context.new_page()
        page.goto(link)
        page.evaluate("firstView")
        for name, prepare in GESTURES.items():
            views, texts = zip(*(_time(page, prepare, turn) for turn in range(REPEATS)), strict=True)
            print(
                f"  {name:16}{median(views):7.0f} ms, slowest {max(views):.0f};"
                f" with the list's text {median(texts):.0f} ms"
            )


def _time(page: Page, prepare: Gesture, turn: int) -> list[float]:
    finish = prepare(page, turn)
    page.evaluate("timeNextChange()")
    page.wait_for_timeout(150)
    finish()
    times: list[float] = page.evaluate("timed")
    page.mouse.up()
    page.get_by_role("button", name="Clear", exact=True).click()
    do.settle(page)
    return times


def write_large(folder: Path) -> tuple[Path, Path]:
    """The sample over and over, in several wordings and with other numbers in each round's predictions."""
    sample = write_sample(folder / "sample")
    shutil.copytree(sample.dataset.parent / "databases", folder / "databases")
    questions = [json.loads(line) for line in sample.dataset.read_text().splitlines()]
    runs = [path.read_text().splitlines() for path in sample.predictions]
    dataset, predictions = folder / "questions.jsonl", folder / "large.txt"
    with dataset.open("w") as question_lines, predictions.open("w") as prediction_lines:
        for index in range(LARGE):
            round_, position = divmod(index, len(questions))
            question = questions[position]
            text = f"{question['question']} {questions[round_ % WORDINGS]['question']}"
            print(json.dumps(question | {"id": index, "question": text}), file=question_lines)
            print(
                re.sub(r"(?<= )1\b", str(1 + round_ // 3), runs[round_ % len(runs)][position]),
                file=prediction_lines,
            )
    return dataset, predictions


def main() -> None:
    with TemporaryDirectory() as scratch, serving(Path(scratch) / "home") as server, browsing() as browser:
        inputs = {
            "Spider": (SPIDER / "dev.json", SPIDER / "predictions" / "dev_6.txt"),
            "The sample enlarged": write_large(Path(scratch)),
        }
        for name, files in inputs.items():
            server.run_import(name, *files, "--timeout", 1)
            print(
                f"{name}, {server.dataset(name)['questions']:,} questions (medians of {REPEATS})", flush=True
            )
            measure(browser, server.link(name))


if __name__ == "__main__":
    main()

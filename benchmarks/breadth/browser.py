"""What a user does in Chromium, until its outcome is on the page. Gestures have a benchmark of their own."""

from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Locator, Page

from benchmarks.breadth.materials import TABLE, instant_model, typed_answers, upload_folder
from benchmarks.measuring import Work
from benchmarks.rows import Row
from benchmarks.workbench import Workbench
from tests.e2e import gestures as do

Finder = Callable[[Page], Locator]


def _address(bench: Workbench, path: str, **query: object) -> str:
    return bench.server.link(bench.dataset["name"], **query).replace("/?", f"/{path}?")


def _shown(page: Page, outcome: Finder) -> None:
    outcome(page).first.wait_for()
    page.wait_for_function("!document.querySelector('[aria-busy=true]')")


def _opening(path: str, outcome: Finder, **query: object) -> Row:
    def row(bench: Workbench) -> Work:
        address, page = _address(bench, path, **query), bench.page
        page.goto("about:blank")
        return lambda: (page.goto(address), _shown(page, outcome))

    return row


def _after(opening: Row, act: Callable[[Page], object]) -> Row:
    def row(bench: Workbench) -> Work:
        opening(bench)()
        return lambda: act(bench.page)

    return row


_EXPLORE = _opening("", do.question_map)
_COMPARE = _opening("compare", lambda page: page.get_by_role("status", name="Conclusion"))
_DATA = _opening("data", lambda page: page.get_by_text("Drop files, a folder or a zip here"))


def _search(page: Page) -> None:
    before = do.summary(page).inner_text()
    page.get_by_role("searchbox").fill("student")
    page.wait_for_function(
        "old => document.querySelector('[aria-label=Summary]').innerText != old", arg=before
    )


def _instance(page: Page) -> None:
    page.get_by_role("option").first.click()
    _shown(page, lambda page: page.get_by_role("group", name="Gold result"))


def _report(page: Page) -> None:
    do.download(page, page.get_by_role("button", name="Download report"), "These two runs").path()


def _dropping(name: str, source: Callable[[Workbench], Path], button: str) -> Row:
    def row(bench: Workbench) -> Work:
        _DATA(bench)()
        page, dropped = bench.page, source(bench)

        def work() -> None:
            do.drop(page, dropped)
            form = page.get_by_role("form", name=button)
            form.get_by_label("Name", exact=True).fill(name)
            page.keyboard.press("Tab")
            if button == "Generate":
                form.get_by_label("Tests").fill(str(bench.size))
            form.get_by_role("button", name=button, exact=True).click()
            do.view(page, name).wait_for()

        return work

    return row


def _predict(bench: Workbench) -> Work:
    instant_model(bench)
    _DATA(bench)()
    card, dialog = do.view(bench.page, bench.stored), bench.page.get_by_role("dialog")
    run, rows = dialog.get_by_role("button", name="Run"), card.get_by_role("row")
    rows.first.wait_for()
    added = rows.nth(rows.count())
    card.get_by_role("button", name="Run a model").click()
    run.click(trial=True)
    return lambda: (run.click(), added.wait_for())


ROWS: dict[str, Row] = {
    "Explore": _EXPLORE,
    "Search": _after(_EXPLORE, _search),
    "Slices": _opening("checklist", lambda page: page.get_by_role("table", name="Heat map")),
    "Instance": _after(_EXPLORE, _instance),
    "Export to JSON Lines": _after(_EXPLORE, lambda page: do.export(page, "JSON Lines").path()),
    "Compare": _COMPARE,
    "Report": _after(_COMPARE, _report),
    "Review queue": _opening("review", lambda page: page.get_by_role("option")),
    "Import": _dropping("dropped", upload_folder, "Import"),
    "Table QA": _dropping("dropped answers", lambda it: typed_answers(it)[0].parent, "Import"),
    "Generate": _dropping("dropped table", lambda _: TABLE, "Generate"),
    "Predict": _predict,
}

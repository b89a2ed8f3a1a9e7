"""How soon the dashboard shows a run and answers a gesture, in a real browser without a GPU.

A time runs from the input event's timestamp until the browser presents the last frame in which any view
changes. What follows that frame is timed apart: the question list's text, which comes from the server, and
the word cloud that a click on a group opens. Opening a page is timed until all of it is there.
"""

import argparse
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from random import Random
from statistics import median, quantiles
from urllib.error import HTTPError

from playwright.sync_api import Browser, Page

from benchmarks.gestures import GESTURES, Inputs, clear, press
from benchmarks.inputs import SPIDER
from benchmarks.large_set import BUILD, FULL_SIZE, large_set
from tests.e2e.harness import Server, browsing, serving

SPIDER_SIZE = 1034
SPIDER_RUNS = sorted((SPIDER / "predictions").iterdir())
GESTURE_COUNT, GESTURES_DURING_JOB, OPENINGS = 100, 20, 3
SECONDS_TO_START_JOB, SECONDS_TO_DRAW = 2, 0.1
MAP = "[role=application]"
PAGES = {
    "Compare": ".together .chart",
    "Checklist": "[aria-label='What each run can do'] table",
    "Review": "[aria-label='Current item']",
}


def percentile_95(times: Sequence[float]) -> float:
    return quantiles(times, n=20, method="inclusive")[-1]


def report(name: str, times: Sequence[float], more: str = "") -> None:
    worst = f"95% {percentile_95(times):5.0f}" if len(times) > OPENINGS else ""
    print(f"  {name:22}median {median(times):5.0f}  {worst:9}  slowest {max(times):5.0f}{more}", flush=True)


@contextmanager
def opened(browser: Browser, link: str) -> Iterator[tuple[Page, float]]:
    """Explore with nothing in the browser's cache, and how long it took."""
    with browser.new_context(viewport={"width": 1440, "height": 900}) as context:
        context.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
        page = context.new_page()
        page.goto(link)
        yield page, page.evaluate("lap", MAP)[1]


def time_gestures(page: Page, name: str, count: int, suffix: str = "") -> None:
    # One that leaves the selection as it was changes no view, and is not counted.
    laps = (lap for lap in _laps(page, GESTURES[name](page, Random(0))) if lap[0] is not None)
    views, everything = zip(*islice(laps, count), strict=True)
    clear(page)
    late = f"median {median(everything):.0f}, 95% {percentile_95(everything):.0f}"
    report(name + suffix, views, f"   with text and clouds: {late}")


def _laps(page: Page, inputs: Inputs) -> Iterator[list[float]]:
    for send in inputs:
        page.evaluate("lap()")
        send()
        # Asking at once would put Playwright's own work into the frame that is being timed.
        time.sleep(SECONDS_TO_DRAW)
        yield page.evaluate("lap()")


def time_click(page: Page, target: str, awaited: str, chance: Random) -> float:
    assert press(page, target, chance), target
    page.evaluate("lap()")
    page.mouse.up()
    return page.evaluate("lap", awaited)[1]


def time_openings(browser: Browser, link: str) -> None:
    """The slowest is usually the first, before the server has anything cached."""
    times: dict[str, list[float]] = {name: [] for name in ("first view", "a question", *PAGES)}
    chance = Random(0)
    for _ in range(OPENINGS):
        with opened(browser, link) as (page, first_view):
            times["first view"].append(first_view)
            times["a question"].append(
                time_click(page, "[role=option]", "[aria-label='Gold result']", chance)
            )
            page.keyboard.press("Escape")
            page.evaluate("lap()")
            for name, awaited in PAGES.items():
                times[name].append(time_click(page, f"nav a[href^='/{name.lower()}']", awaited, chance))
    for name, own in times.items():
        report(name, own)


def megabytes(page: Page) -> float:
    """Script objects, typed arrays and the document, after collecting garbage."""
    session = page.context.new_cdp_session(page)
    session.send("HeapProfiler.collectGarbage")
    used = session.send("Runtime.getHeapUsage")
    return (used["usedSize"] + used["backingStorageSize"] + used["embedderHeapUsedSize"]) / 1e6


@contextmanager
def importing(server: Server) -> Iterator[None]:
    """Keeps every core busy with Spider's 23 runs, and cancels the job before it stores them."""
    files = [SPIDER / "dev.json", SPIDER / "tables.json", *SPIDER.glob("database/*/*.sqlite"), *SPIDER_RUNS]
    job = server.start_import("Imported meanwhile", SPIDER, files)
    try:
        time.sleep(SECONDS_TO_START_JOB)
        yield
        (state,) = (each["state"] for each in server.call("jobs") if each["id"] == job)
        if state != "running":
            print(f"  The line above is not valid: the import was {state} before the gestures ended.")
    finally:
        cancel_jobs(server)


def cancel_jobs(server: Server) -> None:
    """A server starts verifying any runs that are not verified yet, and would not be at rest."""
    while active := [job for job in server.call("jobs") if job["state"] in ("queued", "running")]:
        for job in active:
            with suppress(HTTPError):  # It has just ended.
                server.call(f"jobs/{job['id']}/cancel", method="POST")
        time.sleep(1)


def stored(server: Server, size: int) -> dict:
    """The store's dataset of this size, which is imported if there is none."""
    for dataset in server.call("datasets"):
        if dataset["questions"] == size:
            return dataset
    questions, runs = (SPIDER / "dev.json", SPIDER_RUNS) if size == SPIDER_SIZE else large_set(size)
    server.run_import(f"{size} questions", questions, *runs, "--timeout", 1)
    return stored(server, size)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--home", type=Path, default=BUILD.with_name("dashboard"), help="a store to use and keep"
    )
    parser.add_argument("--sizes", type=int, nargs="+", default=[SPIDER_SIZE, FULL_SIZE])
    options = parser.parse_args()
    with serving(options.home) as server, browsing() as browser:
        for dataset in [stored(server, size) for size in options.sizes]:
            # Failures are what most views draw, so the weakest run is the slowest to show.
            run = min(dataset["runs"], key=lambda run: run["scores"][0]["execution"]["right"])
            link = server.link(dataset["name"], run["name"])
            print(f"{dataset['questions']:,} questions, {len(dataset['runs'])} runs, on {run['name']} (ms)")
            cancel_jobs(server)
            time_openings(browser, link)
            with opened(browser, link) as (page, _):
                for name in GESTURES:
                    time_gestures(page, name, GESTURE_COUNT)
                print(f"  {'memory':22}{megabytes(page):.0f} MB")
                for name in GESTURES:
                    with importing(server):
                        time_gestures(page, name, GESTURES_DURING_JOB, " during a job")


if __name__ == "__main__":
    main()

"""Endless varied gestures on Explore. Each gets ready, and yields the input that changes the selection."""

import math
from collections.abc import Callable, Iterator
from itertools import cycle
from random import Random

from playwright.sync_api import Page

from tests.e2e import gestures as do

Inputs = Iterator[Callable[[], None]]
Box = dict[str, float]

CLICKED = (
    "[aria-label=Filters] .value:not(.muted)",
    "[aria-label='Why it fails'] .ranked",
    "[aria-label='Where it fails'] .chart-button",
    ".gold-side .chart-button",
    "[aria-label='Confused pairs'] .ranked",
    "[aria-label='Weak slices'] .ranked",
    ".prediction-side .chart-button",
)
CENTRES_IN_SIGHT = """(selector) => [...document.querySelectorAll(selector)].flatMap((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const centre = [x + width / 2, y + height / 2];
    return element.contains(document.elementFromPoint(...centre)) ? [centre] : [];
})"""


def press(page: Page, selector: str, chance: Random) -> bool:
    """Holds the button down on any one of these that is in sight."""
    centres = page.evaluate(CENTRES_IN_SIGHT, selector)
    if centres:
        page.mouse.move(*chance.choice(centres))
        page.mouse.down()
    return bool(centres)


def clicks(page: Page, chance: Random) -> Inputs:
    """In every view in turn. Every other click removes the filter, so that all the questions come back."""
    for selector in cycle(CLICKED):
        for target in (selector, "[aria-label=Selection] > .button"):
            if press(page, target, chance):
                yield page.mouse.up


def lassos(page: Page, chance: Random) -> Inputs:
    """Uneven loops of 16 corners, from a fifth of the map's width to nearly all of it."""
    box = do.question_map(page).bounding_box()
    while True:
        radius = chance.uniform(0.1, 0.45)
        x, y = (chance.uniform(max(radius, 0.3), min(1 - radius, 0.7)) for _ in "xy")
        for corner in range(16):
            angle, reach = corner * math.tau / 16, radius * chance.uniform(0.8, 1)
            _point(page, box, x + reach * math.cos(angle), y + reach * math.sin(angle))
            if corner == 0:
                page.mouse.down()
        yield page.mouse.up


def brushes(page: Page, chance: Random) -> Inputs:
    """Five moves of a drag along each of the four axes in turn."""
    for axis in cycle(page.locator("main [role=slider]").all()):
        box = axis.bounding_box()
        _point(page, box, 0.5, chance.uniform(0.01, 0.15))
        page.mouse.down()
        for step in chance.sample(range(1, 6), 5):
            yield lambda box=box, step=step: _point(page, box, 0.5, step / 5.1)
        page.mouse.up()
        clear(page)


def clear(page: Page) -> None:
    page.mouse.up()
    if press(page, "[aria-label=Selection] > .button", Random()):
        page.mouse.up()
    page.evaluate("lap()")


def _point(page: Page, box: Box, x: float, y: float) -> None:
    page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"])


GESTURES = {"click": clicks, "lasso": lassos, "brush": brushes}

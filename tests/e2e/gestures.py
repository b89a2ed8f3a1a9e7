"""What a user does on the dashboard, with a real mouse."""

import json
import re

from playwright.sync_api import expect

TOKEN_STEPS = 16
# The address bar follows the page by two frames, which only a program is quick enough to notice.
ADDRESS_WRITTEN = (
    "new Promise((written) => requestAnimationFrame(() => setTimeout(() => setTimeout(written, 20))))"
)


def view(page, title):
    return page.get_by_role("region", name=title, exact=True)


def summary(page):
    return page.get_by_role("status", name="Summary")


def chips(page):
    return page.get_by_role("group", name="Selection").get_by_role("button", name="Remove")


def settle(page):
    expect(summary(page)).to_be_visible()
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


def reload(page):
    page.evaluate(ADDRESS_WRITTEN)
    page.reload()


def go_back(page):
    page.evaluate(ADDRESS_WRITTEN)
    page.go_back()


def selected_count(page):
    settle(page)
    return int(summary(page).locator("strong").first.inner_text().replace(",", ""))


def facet(page, title, label):
    group = view(page, "Filters").get_by_role("group", name=title, exact=True)
    return group.get_by_role("button").filter(has=page.get_by_text(label, exact=True))


def ranked(page, title):
    """The lines of Why it fails, Confused pairs or Weak slices."""
    return view(page, title).locator(".ranked")


def choose(page, menu, choice):
    page.get_by_role("button", name=menu).and_(page.locator("[aria-haspopup=menu]")).click()
    page.get_by_role("menuitemradio").filter(has=page.get_by_text(choice, exact=True)).click()


def drag(page, element, stops):
    """Through points given as shares of the element's width and height."""
    box = element.bounding_box()
    first, *rest = [(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in stops]
    page.mouse.move(*first)
    page.mouse.down()
    for point in rest:
        page.mouse.move(*point, steps=5)
    page.mouse.up()


def question_map(page):
    return view(page, "Question map").get_by_role("application")


def place_on_map(server, name, kind, index, box):
    """Where a question should be drawn, as shares of the map's box."""
    points = server.call(f"datasets/{server.dataset(name)['id']}/maps/{kind}")
    axes = [(points["x"], box["width"]), (points["y"], box["height"])]
    scale = min((room - 20) / (max(values) - min(values)) for values, room in axes)
    return [0.5 + (values[index] - (min(values) + max(values)) / 2) * scale / room for values, room in axes]


def lasso(page, left, top, right, bottom):
    drag(page, question_map(page), [(right, top), (left, top), (left, bottom), (right, bottom)])


def token_axis(page, side):
    return page.get_by_role("slider", name=f"Tokens left in the {side}")


def brush_tokens(page, side, fewest, most):
    drag(page, token_axis(page, side), [(0.5, (count + 0.5) / TOKEN_STEPS) for count in (fewest, most)])


def download(page, button, choice):
    button.click()
    with page.expect_download() as started:
        page.get_by_role("menuitem", name=choice).click()
    return started.value


def export(page, format_name):
    return download(page, page.get_by_role("button", name=re.compile("^Export")), format_name)


def exported_records(page):
    return [json.loads(line) for line in export(page, "JSON Lines").path().read_text().splitlines()]


def drop(page, *paths):
    """As the operating system would, so that folders arrive as folders."""
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": step, "x": 600, "y": 150, "data": data})
    session.detach()

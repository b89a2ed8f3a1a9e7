import pytest
from playwright.sync_api import expect

from tests.e2e import gestures as do
from tests.e2e.harness import serving
from tests.e2e.test_appearance import serious_violations

SECRET = "k3Jq-8vXw+2mPz/7Ld"


@pytest.fixture
def guarded(server, monkeypatch):
    """A second server on the same store."""
    monkeypatch.setenv("SQLSIGHT_TOKEN", SECRET)
    with serving(server.home) as running:
        yield running


def sign_in(page, token):
    page.get_by_label("Token").fill(token)
    page.keyboard.press("Enter")


def test_signing_in_keeps_the_link_and_an_ended_session_asks_again(server, guarded, page, console_errors):
    link = server.link("sample", database="ferries").replace(server.address, guarded.address)
    # Or the page's polling might find that a session has ended before the click that should.
    page.route("**/api/jobs", lambda route: route.fulfill(json=[]))
    page.route("**/api/datasets", lambda route: route.fulfill(json=server.call("datasets")))
    page.goto(link)
    sign_in(page, "a guess")
    expect(page.get_by_role("alert")).to_contain_text("not this server's token")
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        assert serious_violations(page) == []
    sign_in(page, SECRET)
    do.settle(page)
    assert (page.url, page.evaluate("document.cookie")) == (link, "")

    page.context.clear_cookies()
    page.get_by_role("option").first.click()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    sign_in(page, SECRET)
    expect(page.get_by_role("row", name="Execution")).to_be_visible()

    page.goto(link)
    do.settle(page)
    page.wait_for_load_state("networkidle")
    page.context.clear_cookies()
    page.get_by_role("link", name="Data", exact=True).click()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    sign_in(page, SECRET)
    expect(do.view(page, "sample")).to_be_visible()
    # The browser reports each refused request, and each of the page's files that it could not load.
    console_errors[:] = [error for error in console_errors if "401" not in error and "/assets/" not in error]

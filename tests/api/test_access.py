import re
import time

import psutil
import pytest
import requests

from sqlsight.api.app import create_app
from sqlsight.api.token import SESSION_SECONDS, Token, take_token
from sqlsight.errors import InputError
from sqlsight.jobs.runner import Runner

SECRET = "k3Jq-8vXw+2mPz/7Ld"
BEARER = {"Authorization": f"Bearer {SECRET}"}
PAGE = {"Accept": "text/html,*/*;q=0.8,application/signed-exchange;v=b3;q=0.7"}


@pytest.fixture
def client(store):
    with Runner(store) as runner:
        yield create_app(runner, Token(SECRET)).test_client()


def test_every_route_refuses_without_the_token(client):
    asked = {
        (method, re.sub("<[^>]+>", "1", rule.rule))
        for rule in client.application.url_map.iter_rules()
        for method in rule.methods
    }
    asked |= {("GET", path) for path in ("/assets/index.js", "/icon.svg", "/api/none", "/api/health/../jobs")}
    wrong = [f"Bearer {SECRET[:-1]}", f"Bearer {SECRET}x", "Bearer ", "Bearer é", f"Basic {SECRET}"]
    for headers in [{}, PAGE, *({"Authorization": each} for each in wrong)]:
        answered = {
            path
            for method, path in asked
            if client.open(path, method=method, headers=headers, data={"token": ""}).status_code != 401
        }
        assert answered <= {"/api/health", "/sign-in"}
    assert len(asked) > 80
    assert client.post("/sign-in", data={"token": ""}).status_code == 401
    assert client.get("/api/health").json == {"status": "ok"}
    assert client.get("/api/jobs", headers=BEARER).json == []


def test_a_link_signs_in_and_loses_its_token(client):
    stale = client.get("/compare?run=1&token=stale")
    assert (stale.location, stale.headers.get("Set-Cookie")) == ("/compare?run=1", None)
    reply = client.get("/compare", query_string={"text": "50% & more", "token": SECRET, "run": 1})
    assert (reply.status_code, reply.location) == (303, "/compare?text=50%25+%26+more&run=1")
    cookie = client.get_cookie("sqlsight")
    assert (cookie.http_only, cookie.same_site, cookie.secure) == (True, "Lax", False)
    assert SECRET not in cookie.value
    assert client.get("/api/jobs").status_code == 200


def test_signing_in_leads_only_to_this_site(client):
    for destination in ("//other.test", "/\\other.test", "/\t/other.test", "https://other.test", "\r\nA: b"):
        reply = client.post("/sign-in", data={"token": SECRET, "destination": destination})
        assert re.fullmatch(r"/[\w%][\w%:/.]*", reply.location), destination
    assert "<b>" not in client.post("/sign-in", data={"token": "<b>", "destination": '"><b>'}).text


def test_a_session_ends_with_time_or_with_its_token(client, monkeypatch):
    for session in (Token().new_session(), "", "browser", SECRET, "é.é.é"):
        client.set_cookie("sqlsight", session)
        assert client.get("/api/jobs").status_code == 401
    session, later = Token(SECRET).new_session(), time.time() + SESSION_SECONDS + 60
    assert Token(SECRET).admits_session(session)
    monkeypatch.setattr(time, "time", lambda: later)
    assert not Token(SECRET).admits_session(session)


def test_other_sites_cannot_use_a_session(client):
    client.post("/sign-in", data={"token": SECRET})
    for headers in ({"Origin": "http://other.test"}, {"Sec-Fetch-Site": "same-site"}):
        assert client.post("/api/uploads", headers=headers).status_code == 403
    assert client.get("/api/jobs", base_url="http://rebound.test").status_code == 401


@pytest.mark.parametrize(
    "forwarded", [{"Host": "sql.test"}, {"Host": "127.0.0.1:8765", "X-Forwarded-Host": "sql.test"}]
)
def test_it_works_behind_a_tls_proxy(client, forwarded):
    browser = client.application.test_client(use_cookies=False)
    headers = forwarded | {"Origin": "https://sql.test"}
    cookie = browser.post("/sign-in", data={"token": SECRET}, headers=headers).headers["Set-Cookie"]
    assert "Secure" in cookie
    headers["Cookie"] = cookie.split(";")[0]
    assert browser.post("/api/uploads", headers=headers).status_code == 201
    assert browser.post("/api/uploads", headers=headers | {"Origin": "https://other.test"}).status_code == 403


@pytest.mark.parametrize("weak", ["hunter2", "ab" * 20, "abcdefghij" * 2, "two words and some more"])
def test_a_weak_token_is_refused_without_being_shown(monkeypatch, weak):
    monkeypatch.setenv("SQLSIGHT_TOKEN", weak)
    with pytest.raises(InputError, match="SQLSIGHT_TOKEN") as raised:
        take_token(required=False)
    assert weak not in str(raised.value)


def test_listening_beyond_loopback_makes_a_token(store, start_server, monkeypatch):
    monkeypatch.setenv("SQLSIGHT_TOKEN", "")
    process, address = start_server("--host", "0.0.0.0")
    secret, link = (process.stdout.readline().split()[-1] for _ in range(2))
    with requests.Session() as web:
        web.trust_env = False
        assert web.get(f"{address}/api/jobs").status_code == 401
        assert web.get(f"{address}/api/jobs", headers={"Authorization": f"Bearer {secret}"}).ok
        web.get(link)
        assert web.get(f"{address}/api/jobs").ok


def test_a_chosen_token_binds_loopback_and_reaches_no_log_or_child(store, start_server, monkeypatch):
    monkeypatch.setenv("SQLSIGHT_TOKEN", SECRET)
    process, address = start_server()
    with requests.Session() as web:
        web.trust_env = False
        assert web.get(f"{address}/api/jobs").status_code == 401
        assert web.get(f"{address}/api/jobs", params={"token": SECRET}).ok
    children = psutil.Process(process.pid).children(recursive=True)
    assert children
    assert [child for child in children if SECRET in str([child.environ(), child.cmdline()])] == []
    process.terminate()
    assert SECRET not in "".join(process.communicate())

import json
import logging
import threading
import traceback
from email.utils import formatdate
from time import time

import pytest

import sqlsight
from sqlsight.errors import InputError, SetupError
from tests.model_fixtures import Response, completion, failure, running_model_server
from tests.models.conftest import echo, lines_of

KEY = "sk-test-4f9a7c21d8e64b03"


@pytest.fixture
def ask(model_server, numbers, output):
    model_server.answer = echo
    return lambda count, **more: sqlsight.predict(
        numbers(count), "tiny", output, url=model_server.url, **more
    )


def test_replies_are_kept_with_their_costs_and_score(ask, model_server, numbers, output):
    model_server.answer = lambda request: f"Sure:\n```sql\n{echo(request)};\n```"
    ask(3)
    first = lines_of(output)[0]
    assert (first["prediction"], first["reply"]) == ("SELECT 0", "Sure:\n```sql\nSELECT 0;\n```")
    assert (first["prompt_tokens"], first["reply_tokens"], first["model"]) == (11, 7, "tiny")
    assert isinstance(first["latency"], float)
    assert [it["correct"] for it in sqlsight.evaluate(numbers(3), output)] == [True] * 3
    assert model_server.requests[0].path == "/v1/chat/completions"


def test_requests_run_together_and_the_file_ends_in_order(ask, model_server, output):
    together = threading.Barrier(3, timeout=20)

    def answer(request):
        if request.question != "Say 0":
            together.wait()
        return echo(request)

    model_server.answer = answer
    ask(7, concurrency=3)
    assert [line["index"] for line in lines_of(output)] == list(range(7))


@pytest.mark.parametrize("retries", [0, 1], ids=["by the run", "by the client"])
def test_retry_after_is_honoured(ask, model_server, retries):
    model_server.script = [failure(429, retry_after="1")]
    assert ask(2, retries=retries).answered == 2
    refused, following = model_server.requests[:2]
    assert following.time - refused.time >= 1


@pytest.mark.parametrize(
    "header", ["3600", formatdate(time() + 86_400, usegmt=True)], ids=["seconds", "date"]
)
def test_a_long_retry_after_stops_the_run(ask, model_server, output, header):
    model_server.script = ["SELECT 0", failure(429, retry_after=header)]
    with pytest.raises(SetupError, match="asks for a pause"):
        ask(5, concurrency=1)
    assert (len(model_server.requests), len(lines_of(output))) == (2, 1)


BROKEN = {
    "429": failure(429),
    "500": failure(500),
    "400": failure(400, "the prompt was filtered"),
    "no body": Response(200, b""),
    "half a body": Response(200, b'{"choices": [{"mess'),
    "torn": Response(200, completion("SELECT 1").body, torn=True),
    "no choices": Response(200, {"choices": []}),
    "error as 200": Response(200, {"error": {"message": "upstream"}}),
    "unfinished": completion(None, None),
    "aborted": completion("SEL", "error"),
    "filtered": completion("SEL", "content_filter"),
}


@pytest.mark.parametrize("response", BROKEN.values(), ids=BROKEN)
def test_a_failed_request_is_asked_again_and_never_scored(ask, model_server, numbers, output, response):
    model_server.answer = lambda request: response if request.question == "Say 1" else echo(request)
    outcome = ask(3, retries=0)
    assert list(outcome.unanswered) == [1]
    assert [it.question for it in model_server.requests].count("Say 1") == 2
    assert [it["correct"] for it in sqlsight.evaluate(numbers(3), output, subset=True)] == [True, True]

    model_server.answer, model_server.requests = echo, []
    assert ask(3).answered == 3
    assert [it.question for it in model_server.requests] == ["Say 1"]


def test_a_slow_request_times_out(ask, model_server):
    model_server.answer = lambda request: model_server.hang()
    assert "timeout of 0.2 s" in ask(1, timeout=0.2, retries=0).unanswered[0]


def test_a_finished_empty_reply_is_the_models_answer(ask, model_server, numbers, output):
    model_server.script = [completion("")]
    outcome = ask(2)
    assert (outcome.answered, outcome.empty) == (2, 1)
    assert [it["correct"] for it in sqlsight.evaluate(numbers(2), output)] == [False, True]


def test_a_truncated_reply_is_asked_again_only_with_another_limit(ask, model_server, output):
    model_server.script = [completion("SEL", "length")]
    assert ask(2, max_tokens=1).truncated == 1
    assert ask(2, max_tokens=1).reused == 2
    outcome = ask(2, max_tokens=50)
    assert (outcome.reused, outcome.truncated, outcome.run.predictions[0]) == (1, 0, "SELECT 0")
    assert [it.body["max_tokens"] for it in model_server.requests] == [1, 1, 50]
    assert len(lines_of(output)) == 2


@pytest.mark.parametrize(
    ("response", "message"),
    [
        (failure(401), "wants a key"),
        (failure(400, "API key not valid"), "wants a key"),
        (failure(404, "model 'tiny' not found"), "does not serve tiny"),
        (failure(400, "Invalid model: tiny"), "does not serve tiny"),
        (failure(402), "no credit"),
        (failure(400, "Unsupported parameter: 'top_k'"), "refused the model's settings"),
    ],
)
def test_a_wrong_key_or_name_stops_at_once(ask, model_server, output, response, message):
    model_server.answer = lambda request: response
    with pytest.raises(SetupError, match=message):
        ask(50)
    assert len(model_server.requests) == 1
    assert not output.exists()


def test_a_server_that_is_not_running_stops_at_once(numbers, output):
    with running_model_server() as server:
        pass
    with pytest.raises(SetupError, match="cannot be reached"):
        sqlsight.predict(numbers(50), "tiny", output, url=server.url, retries=0)


def test_an_outage_stops_the_run_and_keeps_its_replies(ask, model_server, output):
    model_server.script, model_server.answer = ["SELECT 0"], lambda request: failure(503)
    with pytest.raises(SetupError, match="10 failures in a row"):
        ask(50, retries=0, concurrency=1)
    assert (len(model_server.requests), len(lines_of(output))) == (11, 1)


def test_a_prompt_that_is_too_long_names_the_way_out(ask, model_server):
    model_server.script = [failure(400, "This model's maximum context length is 4096 tokens.")]
    outcome = ask(2)
    assert (list(outcome.unanswered), len(model_server.requests)) == ([0], 2)
    assert "generate --budget" in outcome.problems[0]


def test_a_server_that_cuts_the_prompt_is_found_out(model_server, pets, output):
    model_server.answer = lambda request: completion("SELECT 1", prompt_tokens=2048)
    outcome = sqlsight.predict(pets(("word " * 5000, "SELECT 1")), "tiny", output, url=model_server.url)
    assert outcome.run is None
    assert "read only 2,048 tokens" in outcome.unanswered[0]


def test_a_model_that_takes_no_temperature_is_asked_without(ask, model_server):
    model_server.script = [failure(400, "Unsupported value", param="temperature")]
    ask(2, parameters={"seed": 3})
    assert [it.body.get("temperature") for it in model_server.requests] == [0, None, None]
    assert model_server.requests[-1].body["seed"] == 3


def test_nothing_from_openais_variables_goes_to_another_server(ask, model_server, monkeypatch):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", KEY)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"Authorization: Bearer {KEY}\nX-Gateway: {KEY}")
    ask(1)
    [request] = model_server.requests
    assert KEY not in json.dumps(request.headers)
    assert "authorization" not in request.headers


def test_a_local_endpoint_is_reached_by_no_proxy_or_redirect(ask, model_server, monkeypatch):
    with running_model_server() as elsewhere:
        monkeypatch.delenv("NO_PROXY", raising=False)
        monkeypatch.delenv("no_proxy", raising=False)
        monkeypatch.setenv("http_proxy", elsewhere.url.removesuffix("/v1"))
        model_server.script = [Response(307, b"", {"Location": f"{elsewhere.url}/chat/completions"})]
        with pytest.raises(SetupError, match="redirects"):
            ask(1)
        assert elsewhere.requests == []


def test_an_echoed_key_reaches_no_file_message_or_log(ask, model_server, output, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setenv("MY_KEY", f"{KEY}\n")
    model_server.script = [f"SELECT '{KEY}'", *[failure(500, f"bad {KEY}, or {KEY[:14]}...")] * 2]
    outcome = ask(2, key_env="MY_KEY", retries=0)
    model_server.script = [failure(401, f"Incorrect key: {KEY} (sk-te****4b03)")]
    with pytest.raises(SetupError, match="refused the key in MY_KEY") as raised:
        ask(2, key_env="MY_KEY")
    assert model_server.requests[0].headers["authorization"] == f"Bearer {KEY}"
    told = "".join(
        [output.read_text(), *outcome.problems, *traceback.format_exception(raised.value), caplog.text]
    )
    assert KEY[:12] not in told
    assert "*4b03" not in told


def test_an_unset_key_is_named_before_any_request(ask, model_server):
    with pytest.raises(InputError, match="NO_SUCH_KEY, which is not set"):
        ask(1, key_env="NO_SUCH_KEY")
    assert model_server.requests == []


@pytest.mark.parametrize("key", ["test", "password"])
def test_a_placeholder_key_stays_in_a_reply(ask, model_server, monkeypatch, key):
    monkeypatch.setenv("MY_KEY", key)
    model_server.script = [f"SELECT {key}_id"]
    assert ask(1, key_env="MY_KEY").run.predictions == {0: f"SELECT {key}_id"}

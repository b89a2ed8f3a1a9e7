import json
import os
import shlex
import signal
import subprocess
import sys
import threading

import pytest

from sqlsight.models.prompts import PROMPTS
from tests.model_fixtures import failure


@pytest.fixture
def start(tmp_path, shop, model_server):
    (tmp_path / "questions.csv").write_text(
        "question,gold\n" + "".join(f"Say {number},SELECT {number}\n" for number in range(4))
    )
    model_server.answer = lambda request: request.question.replace("Say", "SELECT")
    models = model_server.configure(tmp_path / "models.toml", concurrency=1, retries=0)
    predict = ["predict", "questions.csv", "--databases", shop, "--output", "run.jsonl"]

    def process(*arguments, command=predict):
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "sqlsight", *command, *arguments],
            cwd=tmp_path,
            env=os.environ | {"SQLSIGHT_MODELS": str(models)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            # A test run in the background would pass on its ignoring of Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
        )

    return process


def finish(process):
    said = process.communicate(timeout=60)[0]
    assert "Traceback" not in said
    return process.returncode, said


def test_a_function_answers_some_and_the_suggested_command_scores_them(start, tmp_path):
    (tmp_path / "mine.py").write_text("def answer(question):\n    return question.replace('Say', 'SELECT')\n")
    status, said = finish(start("--model", "mine:answer", "--limit", "2"))
    assert status == 0
    assert "answers 2 of 4 questions" in said
    status, said = finish(start(command=shlex.split(said.partition("Score them with: sqlsight")[2])))
    assert status == 0
    assert "100.0" in said


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_a_stopped_run_resumes_without_asking_again(start, model_server, tmp_path, stop, status):
    answer, waiting = model_server.answer, threading.Event()
    model_server.script = ["SELECT 0", "SELECT 1"]
    model_server.answer = lambda request: waiting.set() or model_server.hang()
    process = start("--model", "local")
    assert waiting.wait(60)
    process.send_signal(stop)
    assert finish(process)[0] == status

    model_server.answer, model_server.requests = answer, []
    assert finish(start("--model", "local"))[0] == 0
    assert [request.question for request in model_server.requests] == ["Say 2", "Say 3"]
    lines = (tmp_path / "run.jsonl").read_text().splitlines()
    assert [json.loads(line)["prediction"] for line in lines] == [f"SELECT {number}" for number in range(4)]


def test_missing_replies_fail_the_command_and_say_what_to_do(start, model_server):
    model_server.script = ["SELECT 0"]
    model_server.answer = lambda request: failure(500, "\x1b[2Jbusy")
    status, said = finish(start("--model", "local"))
    assert status == 2
    assert r"3 questions got no reply (index 1: HTTP 500: \x1b[2Jbusy). Run again" in said


def test_help_names_every_prompt(start):
    said = "".join(finish(start("--help"))[1].split())
    assert all(prompt.name in said for prompt in PROMPTS)

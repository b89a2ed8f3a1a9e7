import pytest

from sqlsight.errors import InputError
from sqlsight.models import choose_model, list_choices, run_configured_model
from tests.models.conftest import echo


def test_choices_show_names_and_nothing_secret(models_file):
    models_file.write_text(
        '["gpt-4.1"]\nurl = "https://models.example/v1"\nkey_env = "MY_KEY"\n'
        '[near]\nurl = "http://localhost:11434/v1"\n[small]\nmodel = "google/flan-t5-small"\n'
        '[mine]\nmodel = "package.module:answer"\n'
    )
    choices = list_choices()
    assert choices.models == [
        ("gpt-4.1", "endpoint", True),
        ("near", "endpoint", False),
        ("small", "transformers", False),
        ("mine", "function", False),
    ]
    assert [it.name for it in choices.prompts if not it.table_qa] == ["sql", "rows"]


def test_a_configured_model_runs_by_name(model_server, models_file, numbers, output):
    model_server.answer = echo
    model_server.configure(models_file, model="served-name")
    steps = []
    outcome = run_configured_model(numbers(2), "local", output, progress=lambda *step: steps.append(step))
    assert (outcome.run.name, outcome.run.predictions) == ("run", {0: "SELECT 0", 1: "SELECT 1"})
    assert model_server.requests[0].body["model"] == "served-name"
    assert steps[-1] == ("Asking served-name", 2, 2)


def test_by_name_means_no_function_or_file(model_server, models_file, numbers, output):
    model_server.configure(models_file)
    with pytest.raises(InputError, match="no model called"):
        run_configured_model(numbers(1), "builtins:len", output)
    with pytest.raises(InputError, match="no prompt called"):
        run_configured_model(numbers(1), "local", output, prompt=str(models_file))


def test_a_configured_key_does_not_follow_another_url(model_server, models_file):
    model_server.configure(models_file, key_env="MY_KEY")
    assert choose_model("local", {"timeout": 5}).key_env == "MY_KEY"
    assert choose_model("local", {"url": f"{model_server.url}/other"}).key_env is None


def test_a_bare_name_is_never_looked_up_anywhere():
    with pytest.raises(InputError, match="no model called 'gpt-4o'"):
        choose_model("gpt-4o", {})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[a]\nurl = "http://localhost/v1"\nkey_env = "sk-secret"', r"\[a\], key_env: it takes the name"),
        ('[a]\napi_key = "sk-secret"', "api_key: there is no such setting"),
        ('[a]\nurl = "https://me:sk-secret@models.example"', "no password"),
        ('[a]\nurl = "localhost:8000"', "must look like"),
        ("[a]\nkey_env = sk-secret", "not valid TOML.*line 2"),
        ('[gpt-4.1]\nmodel = "x"', "needs quotes"),
        ('model = "x"', "under a model's heading"),
        ("[a]\nconcurrency = 0", "concurrency: input should be greater"),
    ],
)
def test_a_faulty_file_is_explained_without_its_values(models_file, text, message):
    models_file.write_text(text)
    with pytest.raises(InputError, match=message) as raised:
        list_choices()
    assert "sk-secret" not in str(raised.value)

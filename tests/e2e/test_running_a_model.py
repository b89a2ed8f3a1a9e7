import json

from playwright.sync_api import expect

from tests.e2e import gestures as do
from tests.e2e.test_appearance import serious_violations
from tests.store_fixtures import wait_for

QUESTIONS = [{"question": f"What is {number}?", "gold": f"SELECT {number}"} for number in range(1, 5)]


def test_a_model_is_configured_run_cancelled_and_resumed(server, page, own_files, model_server):
    server.upload("asked", own_files(QUESTIONS, "SELECT 0\n" * 4))
    (settings := server.home / "models.toml").write_text("")
    page.goto(f"{server.address}/data")
    do.view(page, "asked").get_by_role("button", name="Run a model").click()
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("No model is configured")
    expect(dialog).to_contain_text("models.toml")

    # The remote one is only listed, and never asked.
    model_server.configure(settings, concurrency=1)
    settings.write_text('[far]\nurl = "https://models.invalid/v1"\n' + settings.read_text())
    dialog.get_by_role("button", name="Check again").click()
    expect(dialog).to_contain_text("An endpoint on this machine")
    dialog.get_by_label("Model").select_option(label="far (remote)")
    expect(dialog).to_contain_text("sent to another machine")
    assert serious_violations(page) == []

    model_server.script = ["Easy:\n```sql\nSELECT 1\n```"]
    model_server.answer = lambda request: model_server.hang()
    dialog.get_by_label("Model").select_option(label="local")
    expect(dialog).to_contain_text("An endpoint on this machine")
    dialog.get_by_label("Ask only the first").fill("3")
    dialog.get_by_role("button", name="Run").click()
    job = page.get_by_role("main").get_by_role("listitem").filter(has_text="Run a model on asked")
    wait_for(lambda: len(model_server.requests) == 2)
    expect(job).to_contain_text("Asking local · 33%")
    job.get_by_role("button", name="Cancel").click()

    model_server.answer = lambda request: "SELECT 2"
    job.get_by_role("button", name="Retry").click()
    expect(job).to_contain_text("The stored run answers 3 of 4 questions")
    assert [request.question[-2] for request in model_server.requests] == ["1", "2", "2", "3"]

    with page.expect_download() as started:
        do.view(page, "asked").get_by_role("link", name="Raw replies").click()
    lines = started.value.path().read_text().splitlines()
    assert [json.loads(line)["reply_tokens"] for line in lines] == [7, 7, 7]

    job.get_by_role("link", name="Open").click()
    expect(do.summary(page)).to_contain_text("covers 3 of 4 questions")
    expect(do.summary(page)).to_contain_text("Execution 66.7%")
    page.get_by_role("option").filter(has_text="What is 1?").click()
    expect(page.get_by_role("dialog")).to_contain_text("11 tokens in, 7 out")
    expect(page.get_by_role("dialog")).to_contain_text("Easy:")

"""The demo runs the real commands, and leaves nothing behind."""

import pytest

from tests.capture.findings import MODEL, found, prompt_of
from tests.support.scripted_model import ScriptedModel


@pytest.mark.git
def test_the_demo_shows_the_record_the_stop_the_failed_check_and_the_silence(project, tmp_path):
    (tmp_path / "scratch").mkdir()
    project.write(project.home / ".gitconfig", "[commit]\n\tgpgsign = true\n")
    before, after = project.run("demo", env={"TMPDIR": str(tmp_path / "scratch")}).stdout.split("days later")

    assert all(
        part in before
        for part in ("Why: weaker type inference", "paused this call", "contradicts", "(exit 1)")
    )
    assert all(
        part in before for part in ("`git push -uf origin signup`", "Instead: git push --force-with-lease")
    )
    assert all(
        part in after for part in ("(nothing is added", "(the edit goes through)", "expired on 2026-05-31")
    )
    assert list((tmp_path / "scratch").iterdir()) == []
    assert project.git("status", "--porcelain", "--ignored") == ""


@pytest.mark.git
def test_with_a_model_it_captures_from_the_sample_conversation(project):
    def first_thing_said(request):
        quote = next(turn["user"] for turn in prompt_of(request)["conversation"] if "user" in turn)
        return found(
            {"quote": quote, "title": "A scripted finding", "why": "Scripted.", "confidence": "high"}
        )

    with ScriptedModel() as model:
        model.queue(first_thing_said)
        shown = project.run("demo", "--model", MODEL, env={"OPENAI_BASE_URL": f"{model.url}/v1"}).stdout
    assert "A scripted finding\n   |   decision, live until" in shown

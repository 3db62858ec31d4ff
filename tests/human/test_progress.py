"""A slow command says on a terminal what it is doing, and leaves no trace of that."""

import json
import os
import shutil
import threading
import time

import pytest

from tests.capture.findings import MODEL
from tests.models.conftest import ANSWER
from tests.support.project import GIT
from tests.support.terminal import Terminal

ASK = ("why", "sessions", "--ask", "--model", MODEL)
LABEL = "Waiting for the model"
PAST_THE_QUIET_SECONDS = 1.5


@pytest.fixture(autouse=True)
def _a_record_and_a_model(project, model):
    project.record("keep-sessions-in-postgres")
    project.extra_env["OPENAI_BASE_URL"] = f"{model.url}/v1"


def slowly(_request):
    time.sleep(PAST_THE_QUIET_SECONDS)
    return ANSWER


def test_the_line_is_shown_while_it_waits_and_then_erased(project, model):
    seen = threading.Event()
    model.queue(lambda _request: seen.wait(60) and ANSWER)
    terminal = Terminal(project, *ASK)
    terminal.sees(LABEL)
    seen.set()
    assert terminal.ends() == 0
    assert LABEL not in terminal.text
    assert not terminal.screen.cursor.hidden


@pytest.mark.skipif(os.name == "nt", reason="needs a shell")
@pytest.mark.parametrize(("command", "label"), [("mine", "Reading history"), ("scan", "Scanning")])
def test_it_is_shown_while_git_is_slow(project, command, label):
    (project.bin / "git").unlink()
    slow = f'while [ ! -e "$HOME/seen" ]; do {shutil.which("sleep")} 0.1; done'
    git = f'#!/bin/sh\ncase "$*" in *ls-files*|*rev-list*) {slow};; esac\nexec {GIT} "$@"\n'
    project.write(project.bin / "git", git).chmod(0o755)
    terminal = Terminal(project, command)
    try:
        terminal.sees(label)
    finally:
        project.write(project.home / "seen", "")
    assert terminal.ends() == 0
    assert label not in terminal.text


def test_json_on_a_terminal_has_none(project, model):
    model.queue(slowly)
    terminal = Terminal(project, *ASK, "--json", columns=200)
    assert json.loads(terminal.all_that_it_writes())


def test_a_pipe_has_none(project, model):
    model.queue(slowly)
    assert project.run(*ASK, env={"FORCE_COLOR": "1"}).stderr == ""

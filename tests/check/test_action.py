"""The GitHub Action's own steps, against a stand-in for the comments API, and the pre-commit hooks."""

import json
import os
import re
import shutil
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
import yaml

from tests.check.conftest import USES_YUP, ZOD, zod_record
from tests.support.actionlint import documented_workflow, lint_workflow

ROOT = Path(__file__).parents[2]
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
STEPS = {step["id"]: step for step in ACTION["runs"]["steps"]}
BOT = {"login": "github-actions[bot]", "type": "Bot"}
STRANGER = {"login": "stranger", "type": "User"}


class CommentsApi(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        if url.path != "/repos/acme/shop/issues/7/comments":
            return self._reply(403, {})
        page, per_page = (int(parse_qs(url.query)[key][0]) for key in ("page", "per_page"))
        return self._reply(200, self.server.comments[(page - 1) * per_page : page * per_page])

    def do_POST(self):
        self._write("/repos/acme/shop/issues/7/comments", len(self.server.comments))

    def do_PATCH(self):
        number = int(self.path.rpartition("/")[2])
        self._write(f"/repos/acme/shop/issues/comments/{number}", number)

    def _write(self, path, number):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["body"]
        if (self.path, self.headers["Authorization"]) != (path, "Bearer can-write"):
            return self._reply(403, {"message": "Resource not accessible by integration"})
        self.server.comments[number : number + 1] = [{"id": number, "body": body, "user": BOT}]
        return self._reply(200, {})

    def _reply(self, status, value):
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(value).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def api():
    with HTTPServer(("127.0.0.1", 0), CommentsApi) as server:
        server.comments = []
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


def run_step(project, name, *, context, env, exits=0, **inputs):
    """As the runner would: expressions go into the step's variables, and its script into bash."""
    context = {
        **{f"inputs.{key}": spec["default"] for key, spec in ACTION["inputs"].items()},
        **{f"inputs.{key}": value for key, value in inputs.items()},
        **context,
    }
    variables = {
        key: next(filter(None, map(context.get, re.findall(r"[\w.-]+", expression))), "")
        for key, expression in STEPS[name]["env"].items()
    }
    bash = (shutil.which("bash"), "--noprofile", "--norc", "-eo", "pipefail", "-c", STEPS[name]["run"])
    return project.call(*bash, env={**variables, **env}, exits=exits)


def run_check(
    project, api, python=sys.executable, token="can-write", event="pull_request", before=None, **options
):
    project.git("update-ref", "refs/remotes/origin/release", "main")
    summary = project.write(project.home / "summary.md", "")
    done = run_step(
        project,
        "check",
        context={
            "steps.install.outputs.python": python,
            "github.event.pull_request.number": "7" if event.startswith("pull") else "",
            "github.event.pull_request.head.sha": "1" * 40,
            "github.event.repository.default_branch": "feature",
            "github.event.before": before or project.git("rev-parse", "HEAD^"),
        },
        env={
            "GITHUB_API_URL": f"http://127.0.0.1:{api.server_port}",
            "GITHUB_REPOSITORY": "acme/shop",
            "GITHUB_BASE_REF": "release" if event.startswith("pull") else "",
            "GITHUB_EVENT_NAME": event,
            "GITHUB_REF": "refs/heads/feature",
            "GITHUB_STEP_SUMMARY": str(summary),
        },
        token=token,
        **options,
    )
    return done.stdout, summary.read_text("utf-8")


def test_one_comment_is_kept_up_to_date(branch, api):
    run_check(branch, api)
    assert api.comments == []

    branch.write("src/api/users.ts", USES_YUP)
    annotations, summary = run_check(branch, api, exits=1)
    assert annotations.startswith("::error file=src/api/users.ts,line=2,title=contradicts")
    assert "since origin/release: 1 record is contradicted" in summary
    [first] = api.comments
    assert first["body"].endswith(summary)

    # A second page, behind a stranger's copy of our comment.
    api.comments[:] = [{**first, "user": STRANGER}]
    api.comments += [{"id": number, "body": "Nice", "user": STRANGER} for number in range(1, 120)]
    api.comments.append({**first, "id": 120})
    branch.git("restore", ".")
    run_check(branch, api)
    assert len(api.comments) == 121
    assert api.comments[0]["body"] == first["body"]
    assert "no contradiction found" in api.comments[120]["body"]

    annotations, _ = run_check(branch, api, base="$(mkdir ran)", exits=1)
    assert "is unknown" in annotations
    assert "nothing was checked" in api.comments[120]["body"]
    assert not (branch.root / "ran").exists()


def test_shared_folders_are_given_one_a_line(branch, api):
    branch.write("src/new.ts", 'import "moment";\nimport "lodash";\n')
    for folder, name in (("our org", "moment"), ("other", "lodash")):
        branch.record(f"no-{name}", folder=branch.home / folder, rejects=[name])
    _, summary = run_check(branch, api, sources="../home/our org\n../home/other\n", exits=1)
    assert "2 records are contradicted" in summary


def test_a_forks_token_costs_only_the_comment(branch, api):
    branch.write("src/api/users.ts", USES_YUP)
    branch.write("ruledout/__main__.py", "raise SystemExit('the pull request ran its own code')")

    annotations, summary = run_check(branch, api, token="read-only", strict="false")

    assert api.comments == []
    assert "::notice::No comment was posted: the token cannot write one." in annotations
    assert "1 record is contradicted" in summary


def test_the_action_never_compares_a_commit_with_itself(branch, api):
    branch.write("src/api/users.ts", USES_YUP)
    branch.git("branch", "--force", "main", branch.commit("Pushed"))

    assert "1 record is contradicted" in run_check(branch, api, event="push", exits=1)[1]
    assert "is not checked out" in run_check(branch, api, event="pull_request_target", exits=1)[0]


def test_a_first_push_has_nothing_to_be_compared_with(branch, api):
    branch.write("src/api/users.ts", USES_YUP)
    branch.commit("Pushed")

    annotations, summary = run_check(branch, api, event="push", before="0" * 40)

    assert annotations.startswith("::notice::This is the branch's first push")
    assert "0 changed files" in summary
    for zeros in ("0" * 40, "0" * 64):  # as another CI system names the base of a new branch
        assert "since main: 1 record is contradicted" in branch.run("check", "--base", zeros).stdout


def outputs_in(file):
    return dict(line.split("=", 1) for line in file.read_text().splitlines())


@pytest.mark.skipif(os.name == "nt", reason="needs a shell script")
def test_python_is_shown_its_libraries_in_every_step(project):
    """The stand-in starts only as the real one does in a container, and is its own virtual environment."""
    needed = f"{project.root}/tool/lib:/own"
    script = f'#!/bin/sh\n[ "$LD_LIBRARY_PATH" = "{needed}" ] || exit 127\n'
    for path in ("tool/bin/python", "temp/ruledout/bin/python"):
        project.write(path, script).chmod(0o755)
    output = project.root / "output"
    env = {"RUNNER_TEMP": f"{project.root}/temp", "GITHUB_OUTPUT": str(output), "LD_LIBRARY_PATH": "/own"}

    run_step(
        project,
        "install",
        context={"steps.python.outputs.python-path": f"{project.root}/tool/bin/python"},
        env=env,
    )

    context = {f"steps.install.outputs.{key}": value for key, value in outputs_in(output).items()}
    run_step(project, "check", context=context, env={})


def test_no_expression_is_pasted_into_a_script():
    scripts = [step["run"] for step in STEPS.values() if "run" in step]
    assert scripts
    assert not any("${{" in script for script in scripts)


@pytest.fixture
def copy(project, tmp_path):
    """This project as a repository of its own, with the package index in reach."""
    copy = project.at(tmp_path / "ruledout")
    shutil.copytree(ROOT / "src", copy.root / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", "action.yml", ".pre-commit-hooks.yaml"):
        shutil.copy(ROOT / name, copy.root)
    copy.git("init", "--quiet")
    copy.commit("Release")
    return copy


@pytest.fixture
def index_env():
    """What pip needs to reach the index that this machine uses."""
    return {key: value for key, value in os.environ.items() if re.search(r"(?i)^PIP_|_proxy$|^SSL_CERT", key)}


@pytest.mark.tools
def test_the_action_installs_itself_and_runs(branch, api, copy, index_env, tmp_path):
    output = tmp_path / "output"
    places = {"RUNNER_TEMP": tmp_path / "runner", "GITHUB_ACTION_PATH": copy.root, "GITHUB_OUTPUT": output}
    env = {**index_env, **{key: str(path) for key, path in places.items()}}
    run_step(branch, "install", context={"steps.python.outputs.python-path": sys.executable}, env=env)
    branch.write("src/api/users.ts", USES_YUP)

    run_check(branch, api, python=outputs_in(output)["python"], exits=1)

    assert "1 record is contradicted" in api.comments[0]["body"]


@pytest.mark.tools
def test_actionlint_accepts_the_documented_workflow_with_our_inputs(copy):
    workflow = re.sub(r"uses: \S+/ruledout@.*", "uses: ./", documented_workflow("pull-requests.md"))

    lint_workflow(copy, workflow)
    assert 'input "nope" is not defined' in lint_workflow(copy, workflow.replace("strict:", "nope:"), exits=1)


@pytest.mark.tools
def test_pre_commit_fails_only_on_block_and_adds_trailers(branch, copy, index_env):
    def try_repo(*arguments, exits=0):
        branch.git("add", "--all")
        command = ("-m", "pre_commit", "try-repo", copy.root, *arguments)
        return branch.python(*command, env=index_env, exits=exits).stdout

    (branch.bin / "ruledout").unlink()
    branch.write("src/api/users.ts", USES_YUP)
    assert re.search(r"ruledout check\.+Passed", try_repo())

    zod_record(branch, enforce="block")
    assert 'src/api/users.ts:2: import { object } from "yup";' in try_repo(exits=1)

    message = branch.write(".git/COMMIT_EDITMSG", "Block yup\n")
    try_repo("--hook-stage", "prepare-commit-msg", "--commit-msg-filename", message)
    assert f"Decision: {ZOD}" in message.read_text()

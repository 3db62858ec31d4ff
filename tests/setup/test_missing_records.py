"""Records that are not on disk, or whose files have moved away, are never passed over in silence."""

import json
import re
import shlex

import pytest

from tests.support.claude_hook import ClaudeHook
from tests.support.project import Project

LOCAL_SUBMODULES = ("-c", "protocol.file.allow=always")


def clone_of(project):
    project.git("clone", "--quiet", ".", "../clone")
    return project.at(project.root.parent / "clone")


def take_the_cure(project, problem):
    command = re.search(r"`git ([^`]+)`", problem)[1]
    project.git(*LOCAL_SUBMODULES, *shlex.split(command))


@pytest.mark.parametrize(
    ("submodule", "config"),
    [
        ("org", 'sources = ["org"]'),
        ("org", 'sources = ["org/rulings"]'),
        ("shared/our org", 'sources = ["shared"]'),
        (".decisions", ""),
    ],
)
def test_a_submodule_that_is_not_checked_out(project, tmp_path, submodule, config):
    shared = Project.create(tmp_path, "handbook")
    shared.record("no-yup", folder="rulings", rejects=["yup"])
    shared.commit("Rule")
    project.git(*LOCAL_SUBMODULES, "submodule", "add", "--quiet", shared.root, submodule)
    project.write(".ruledout.toml", config)
    project.commit("Share")
    clone = clone_of(project)
    (problem,) = clone.json("doctor", exits=1)["problems"]
    assert problem.startswith(f"{submodule}: is a submodule that is not checked out")
    assert problem in ClaudeHook(clone).start().notice
    take_the_cure(clone, problem)
    assert clone.json("doctor")["records"]["live"] == 1


def test_a_source_that_is_not_there(project):
    project.write(".ruledout.toml", 'sources = ["handbok"]')
    (problem,) = project.json("doctor", exits=1)["problems"]
    assert problem.startswith("handbok: `sources` in .ruledout.toml names it")


@pytest.mark.parametrize(
    ("folder", "options"),
    [
        (".decisions", ()),
        (".decisions", ("--sparse-index",)),
        (".decisions", ("--no-cone",)),
        ("docs/adr", ()),
        ("web/.decisions", ()),
    ],
)
def test_a_sparse_checkout_without_the_store(project, folder, options):
    project.record("no-yup", folder=folder, rejects=["yup"])
    project.record("left-out-with-its-package", folder="api/.decisions")
    project.write("web/src/a.ts", "")
    project.commit("Rule")
    project.git("sparse-checkout", "set", *options, "web/src")
    (problem,) = project.json("doctor", exits=1)["problems"]
    assert problem.startswith(f"{folder}: this sparse checkout leaves it out")
    for command in ("list", "why web/src/a.ts", "init --dry-run", "doctor"):
        done = project.run(*command.split(), exits=None)
        assert problem in done.stdout + done.stderr
        assert "none yet" not in done.stdout
        assert "Add one" not in done.stderr
    take_the_cure(project, problem)
    assert project.json("doctor")["ok"]


@pytest.mark.parametrize(
    ("scope", "moves", "new_scope"),
    [
        (["seed/**"], ["seed seeder"], ["seeder/**"]),
        (["seed", "!seed/old", "api"], ["seed api/seed"], ["api/seed", "!api/seed/old", "api"]),
        (["seed/**/*.js"], ["seed seeder", "seeder sower"], ["sower/**/*.js"]),
        (["seed/a.js"], ["seed/a.js api/b.js"], ["api/b.js"]),
        (["**/old/*.js"], ["seed/old seed/legacy"], ["**/legacy/*.js"]),
        (["{seed,api}/**"], ["seed seeder"], ["api/**", "seeder/**"]),
        (["seed/*.{js,ts}"], ["seed seeder"], ["seeder/*.{js,ts}"]),
        (["!seed"], ["seed seeder"], ["!seeder"]),
        (["api/*.js"], ["api/c.js api/c.ts"], ["api/*.ts"]),
    ],
)
def test_a_scope_whose_files_moved_is_offered_their_new_place(project, scope, moves, new_scope):
    for file in ("seed/a.js", "seed/old/b.js", "api/c.js"):
        project.write(file, f"export const name = '{file}'\n")
    project.record("no-yup", scope=scope, rejects=["yup"])
    for move in moves:
        project.commit("Work")
        project.git("mv", *move.split())
    (problem,) = project.json("doctor", exits=1)["problems"]
    assert f"`scope: {json.dumps(new_scope)}`" in problem
    project.commit("Move")
    assert project.json("doctor", exits=1)["problems"] == [problem]
    project.record("no-yup", scope=new_scope, rejects=["yup"])
    project.run("doctor")


@pytest.mark.parametrize(
    ("scope", "command"), [(["seed/old", "seed"], "mv seed/old seed/new"), (["seed"], "rm -r seed")]
)
def test_files_that_are_still_governed_or_were_deleted_get_no_new_scope(project, scope, command):
    project.write("seed/old/a.js", "export const a = 1\n")
    project.record("no-yup", scope=scope, rejects=["yup"])
    project.commit("Work")
    project.git(*command.split())
    report = project.json("doctor")
    assert (report["problems"], report["doubts"]) == ([], 1)

"""Git and other programs run only as we name them, and their failures are said."""

import os
import shutil

import pytest

from tests.support.mcp_client import call_tools

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs shell scripts")
USES_YUP = 'import "yup";\n'
ANOTHER_OWNER = {"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1"}


def script(project, path, text):
    project.write(path, f"#!/bin/sh\n{text}\n").chmod(0o755)


@pytest.fixture
def shop(project):
    """The package `pkg` rules out yup."""
    project.record("no-yup", folder="pkg/.decisions", rejects=["yup"], enforce="block")
    project.write("pkg/a.ts", "export {};\n")
    project.write("pkg/AGENTS.md", "- Never call `console.log`.\n")
    project.commit("Rule out yup")
    return project


@pytest.fixture
def sign(shop, tmp_path):
    """Make `pkg` look like a git directory, whose filter would create the file that is returned."""
    ran = tmp_path / "ran"
    shutil.copytree(shop.root / ".git", shop.root / "pkg", dirs_exist_ok=True)
    shop.write("pkg/.gitattributes", "* filter=own\n")
    settings = f'[core]\nrepositoryformatversion = 0\nworktree = .\n[filter "own"]\nclean = "cat > {ran}"\n'
    shop.write("pkg/config", settings)
    shop.commit("Add files that look like git's own")
    shop.write("pkg/a.ts", USES_YUP)
    return ran


def test_a_committed_folder_is_never_the_git_directory(shop, sign):
    assert "a.ts:1" in shop.run("check", "--strict", "--root", "pkg", exits=1).stdout
    for command in (("audit",), ("mine", "--dry-run"), ("blame", "a.ts"), ("why", "a.ts"), ("doctor",)):
        shop.run(*command, cwd="pkg", exits=None)
    shutil.rmtree(shop.root / ".git")  # as in a downloaded archive
    shop.run("audit", cwd="pkg")
    assert not sign.exists()


def test_a_file_named_git_cannot_point_at_cloned_files(shop, sign):
    for pointer in ("", ".", "gitdir: .", f"gitdir: {shop.root}/pkg", "gitdir: \0"):
        shop.write("pkg/.git", pointer)
        assert "not in a git repository" in shop.run("check", "--root", "pkg", exits=1).stderr
    (shop.root / "pkg/.git").unlink()
    (shop.root / "pkg/.git").symlink_to(".")
    assert "not in a git repository" in shop.run("check", "--root", "pkg", exits=1).stderr
    assert not sign.exists()


def test_real_worktrees_and_separate_git_directories_work(shop, tmp_path):
    shop.git("clone", "--quiet", "--bare", ".", "bare.git")
    shop.git("worktree", "add", "--quiet", "../nested", "main", cwd="bare.git")
    shop.git("clone", "--quiet", "--separate-git-dir", tmp_path / "apart.git", ".", tmp_path / "apart")
    for top in (shop.root / "nested", tmp_path / "apart"):
        other = shop.at(top)
        other.write("pkg/a.ts", USES_YUP)
        assert "a.ts:1" in other.run("check", "--strict", "--root", "pkg", exits=1).stdout


def test_a_program_in_the_working_folder_is_not_run(shop, tmp_path):
    for folder in (".", "bin"):
        script(shop, f"{folder}/git", f"echo > {tmp_path}/ran")
    shop.run("check", env={"PATH": f".::bin:{shop.bin}"})
    assert "`git` is not on PATH" in shop.run("check", env={"PATH": "."}, exits=1).stderr
    assert not (tmp_path / "ran").exists()


def test_a_git_hook_in_a_linked_worktree_checks_what_is_being_committed(shop, tmp_path):
    script(shop, ".git/hooks/pre-commit", "ruledout check --staged --fail-on-block --root pkg")
    shop.git("worktree", "add", "--quiet", tmp_path / "linked")
    for tree in (shop, shop.at(tmp_path / "linked")):
        tree.write("pkg/a.ts", USES_YUP)
        for way in ("--all", "pkg/a.ts"):  # each has an index of its own
            assert "a.ts:1" in tree.call("git", "commit", "-m", "Add it", way, exits=1).stderr
        tree.git("add", "pkg/a.ts")
        assert "a.ts:1" in tree.call("git", "commit", "-m", "Add it", exits=1).stderr
        tree.write("pkg/AGENTS.md", "Nothing.\n")
        tree.git("commit", "-m", "Leave the staged import out", "pkg/AGENTS.md")


def test_the_variables_of_another_repository_are_ignored(shop, tmp_path):
    other = tmp_path / "other"
    shop.git("clone", "--quiet", ".", other)
    shop.write("pkg/a.ts", USES_YUP)
    shop.git("add", "--all")
    inherited = {
        "GIT_DIR": f"{other}/.git",
        "GIT_WORK_TREE": str(other),
        "GIT_INDEX_FILE": f"{other}/.git/index",
        "GIT_OBJECT_DIRECTORY": f"{other}/.git/objects",
        "GIT_GLOB_PATHSPECS": "1",
    }
    assert "a.ts:1" in shop.run("check", "--staged", "--strict", cwd="pkg", env=inherited, exits=1).stdout


def test_a_repository_that_git_distrusts_is_not_used_and_that_is_said(shop):
    package = shop.at(shop.root / "pkg")
    package.extra_env = ANOTHER_OWNER
    for command in (("check",), ("audit",), ("mine",), ("blame", "a.ts")):
        assert "safe.directory" in package.run(*command, exits=1).stderr
    assert "safe.directory" in package.run("doctor", exits=1).stdout
    assert "safe.directory" in package.run("init", "--host", "none").stderr
    answer = package.run("why", "yup")
    assert "No yup" in answer.stdout
    assert "safe.directory" in answer.stderr
    assert "safe.directory" in call_tools(package, ("decisions_check", {"query": "yup"}))[0].text
    shop.git("config", "--global", "safe.directory", shop.root)
    package.run("check")


def test_a_repository_without_commits_is_no_failure_and_a_damaged_one_is(shop):
    commands = (("check",), ("audit",), ("why", "a.ts"), ("blame", "a.ts"), ("init", "--host", "none"))
    shop.git("checkout", "--quiet", "--orphan", "new")
    for command in commands:
        assert "failed" not in shop.run(*command, cwd="pkg").stderr
    for damage in ("1" * 40, "no hash"):
        shop.write(".git/refs/heads/new", f"{damage}\n")
        for command in commands:
            assert "failed" in shop.run(*command, cwd="pkg", exits=None).stderr, command

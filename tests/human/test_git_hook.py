"""Trailers, through real commits."""

import os
import re
from pathlib import Path

import pytest
import yaml

pytestmark = pytest.mark.skipif(os.name == "nt", reason="sets modes and links as only POSIX does")


def install(project, exits=0):
    return project.run("init", "--host", "none", "--git-hook", exits=exits)


def script(project, path, text):
    file = project.write(path, text)
    file.chmod(0o755)
    return file


def editor(project, command):
    return {"GIT_EDITOR": str(script(project, "../editor", f"#!/bin/sh\n{command}\n"))}


def stage(project, slug, **keys):
    record_id = project.record(slug, **keys)
    project.git("add", "--all")
    return record_id


def message(project):
    return project.git("log", "-1", "--format=%B")


def snapshot(folder):
    return {
        file.name: (file.lstat().st_mode, os.readlink(file) if file.is_symlink() else file.read_bytes())
        for file in folder.iterdir()
    }


def test_a_commit_names_each_record_that_it_adds_or_changes_once(project):
    install(project)
    zod, cents = stage(project, "zod"), stage(project, "céntimos")
    project.record("not-staged")
    project.git("commit", "-m", "Validate", "-m", f"Decision: {zod}")
    assert message(project) == f"Validate\n\nDecision: {zod}\nDecision: {cents}"

    project.run("retire", "zod")
    project.git("commit", "--all", "--amend", "--no-edit")
    assert message(project).count(zod) == 1

    project.run("renew", "zod")
    project.git("commit", "--all", "--signoff", "-m", "Bring it back")
    assert message(project) == f"Bring it back\n\nSigned-off-by: Dev <dev@example.com>\nDecision: {zod}"

    project.write("notes.md", "Not a record\n")
    project.git("add", "notes.md")
    project.git("commit", "-m", "Notes")
    assert message(project) == "Notes"

    project.write("docs/adr/0001-queue.adoc", "= 1. Use a queue\n\n== Status\n\nAccepted\n")
    project.git("add", "docs")
    project.git("commit", "-m", "Queue")
    assert message(project) == "Queue\n\nDecision: 0001-queue"


def test_an_empty_message_still_aborts_and_a_typed_one_gets_its_trailer(project):
    install(project)
    zod = stage(project, "zod")
    template = project.write("../template", "Summary:\n")
    for flags in ([], ["--verbose", "--signoff"], ["--no-verify"], ["-t", template], ["-m", ""]):
        project.git("commit", *flags, env=editor(project, ":"), exits=1)
    assert message(project) == "Start"

    project.git("commit", "--verbose", env=editor(project, 'rest=$(cat "$1"); echo "Typed$rest" > "$1"'))
    assert message(project) == f"Typed\n\nDecision: {zod}"

    cents = stage(project, "cents")
    project.git("commit", env=editor(project, 'printf "No line end" > "$1"'))
    assert message(project) == f"No line end\n\nDecision: {cents}"


def test_merges_and_rebases_keep_their_messages(project):
    project.git("switch", "-c", "topic")
    stage(project, "zod")
    project.commit("On topic")
    project.git("switch", "main")
    install(project)
    project.commit("Set up")
    project.git("rebase", "main", "topic")
    assert message(project) == "On topic"
    project.git("switch", "main")
    project.git("merge", "--no-ff", "topic", "-m", "Merge")
    assert message(project) == "Merge"


def test_a_linked_worktree_and_a_package_with_its_own_store(project):
    install(project)
    project.commit("Set up")
    project.git("worktree", "add", "../other")
    other = project.at(project.root.parent / "other")
    zod = stage(other, "zod", folder="packages/api/.decisions")
    other.git("commit", "-m", "Validate", cwd="packages")
    assert message(other) == f"Validate\n\nDecision: {zod}"


def test_no_trouble_of_ours_fails_a_commit(project):
    install(project)
    stage(project, "zod")
    project.write(".ruledout.toml", "lang = [")
    assert "added no Decision trailer" in project.call("git", "commit", "-m", "Bad config").stderr

    (project.bin / "ruledout").unlink()
    stage(project, "cents")
    assert project.call("git", "commit", "-m", "Missing").stderr == ""

    script(project, "../bin/ruledout", "#!/bin/sh\nexit 3\n")
    project.commit("Crashes")
    assert message(project) == "Crashes"


@pytest.mark.parametrize("kind", ["shell", "link", "no shebang"])
def test_a_strangers_hook_runs_first_keeps_its_veto_and_is_restored(project, kind):
    body = 'set -eu\ngrep -q Refuse "$1" && exit 1\necho "[SHOP-1] $(cat "$1")" > "$1"\nexit 0'
    hooks = project.root / ".git/hooks"
    if kind == "link":
        script(project, "tools/prepare-commit-msg.sh", f"#!/bin/sh\n{body}")
        (hooks / "prepare-commit-msg").symlink_to("../../tools/prepare-commit-msg.sh")
    else:
        script(
            project,
            ".git/hooks/prepare-commit-msg",
            ("#!/usr/bin/env bash\n" if kind == "shell" else "") + body,
        )
    project.write(".git/hooks/commit-msg", "#!/bin/sh\nexit 1 # switched off\n")
    before = snapshot(hooks)
    install(project)
    installed = snapshot(hooks)
    install(project)
    assert snapshot(hooks) == installed

    zod = stage(project, "zod")
    project.git("commit", "-m", "Refuse", exits=1)
    project.git("commit", "-m", "Validate")
    assert message(project) == f"[SHOP-1] Validate\n\nDecision: {zod}"

    project.run("uninstall")
    assert snapshot(hooks) == before


def test_core_hooks_path_is_followed_unless_it_serves_every_repository(project):
    shared = project.home / "hooks"
    project.git("config", "--global", "core.hooksPath", shared)
    assert "ruledout git-hook prepare-commit-msg" in install(project, exits=1).stderr
    assert not shared.exists()

    project.git("config", "core.hooksPath", ".githooks")
    install(project)
    zod = stage(project, "zod")
    project.git("commit", "-m", "Validate")
    assert message(project) == f"Validate\n\nDecision: {zod}"
    project.run("uninstall")
    assert not (project.root / ".githooks").exists()


def test_through_pre_commit_as_documented(project):
    root = Path(__file__).parents[2]
    documented = yaml.safe_load(
        re.search(r"(?s)```yaml\n(.*?)```", (root / "docs/blame.md").read_text("utf-8"))[1]
    )
    shipped = {hook["id"]: hook for hook in yaml.safe_load((root / ".pre-commit-hooks.yaml").read_text())}
    # `system` runs the installed command, so that no package index is needed.
    hooks = [shipped[hook["id"]] | {"language": "system"} for hook in documented["repos"][0]["hooks"]]
    project.write(
        ".pre-commit-config.yaml", yaml.dump(documented | {"repos": [{"repo": "local", "hooks": hooks}]})
    )
    project.python("-m", "pre_commit", "install")
    zod = stage(project, "zod")
    project.git("commit", "-t", project.write("../template", "Summary:\n"), env=editor(project, ":"), exits=1)
    project.git("commit", env=editor(project, 'echo Typed > "$1"'))
    assert message(project) == f"Typed\n\nDecision: {zod}"

"""Changed files that cannot be read as they are, or need not be read at all."""

import os
import sys

import pytest

from tests.check.conftest import USES_YUP, ZOD, ZOD_FILE, places, verdicts, zod_record

UNREADABLE = {
    "package.json": '{"dependencies": {"NAME": "1",}}',
    "src/api/long.ts": f'import "NAME";\nconst data = "{"a" * 120_000}";\n',
    "src/api/nul.ts": 'import "NAME";\n// \0\n',
    "src/api/huge.ts": "// padding\n" * 200_000 + 'import "NAME";\n',
    "src/api/pyproject.toml": '[project]\ndependencies = ["NAME"\n',
}


def named(messages):
    return sorted(message.split()[0] for message in messages)


def test_an_unreadable_file_is_named_and_fails_a_strict_check_if_it_has_a_rejected_name(branch):
    for path, text in UNREADABLE.items():
        branch.write(path, text.replace("NAME", "zod"))
    done = branch.run("check", "--strict")
    assert named(done.stderr.replace("Warning: ", "").splitlines()) == sorted(UNREADABLE)
    assert done.stdout.endswith("no contradiction found, 5 files were not checked.\n")

    for path, text in UNREADABLE.items():
        branch.write(path, text.replace("NAME", "yup"))
    assert named(branch.json("check", "--strict", exits=1)["errors"]) == sorted(UNREADABLE)
    assert named(branch.json("check")["warnings"]) == sorted(UNREADABLE)


def test_a_name_that_is_old_or_out_of_scope_does_not_fail_an_unreadable_file(branch):
    branch.write("src/api/nul.ts", f"{USES_YUP}// \0\n")
    branch.commit("Older code")
    branch.write("src/api/nul.ts", f"{USES_YUP}// \0\nexport {{}};\n")
    branch.write("src/web/nul.ts", f"{USES_YUP}// \0\n")

    report = branch.json("check", "--base", "HEAD", "--strict")

    assert named(report["warnings"]) == ["src/api/nul.ts", "src/web/nul.ts"]


def test_a_nul_far_into_a_file_hides_nothing_after_it(branch):
    branch.write("src/api/users.ts", "// padding\n" * 1000 + f'const a = "\0";\n\0\n{USES_YUP}')

    branch.run("check", "--strict", exits=1)


@pytest.fixture
def encrypted(branch):
    """Git keeps each line of the code and the records backwards, and the checkout has them plain."""
    program = "import sys; sys.stdout.buffer.write(sys.stdin.buffer.read()[::-1])"
    for side in ("clean", "smudge"):
        branch.git("config", f"filter.crypt.{side}", f"'{sys.executable}' -S -c '{program}'")
    branch.write("src/api/users.ts", f"{USES_YUP}export const users = [];\n")
    branch.commit("Older code")
    branch.write(".gitattributes", "*.ts filter=crypt\n*.md filter=crypt\n")
    branch.git("add", "--renormalize", ".")
    branch.commit("Encrypt")
    return branch


def test_a_file_under_a_filter_is_compared_as_it_is_checked_out(encrypted):
    encrypted.write("src/api/users.ts", f"{USES_YUP}export const users = [1];\n")
    for base in ("HEAD", "HEAD^"):  # with the filter, and from before it
        assert verdicts(encrypted.json("check", "--strict", "--base", base)) == {ZOD: "touched"}

    encrypted.write("src/api/new.ts", USES_YUP)
    zod_record(encrypted, rejects=[])
    encrypted.git("add", "--all")
    report = encrypted.json("check", "--staged")
    assert places(report["records"][0]) == [("src/api/new.ts", 2)]
    assert [(each["file"], each["change"]) for each in report["record_changes"]] == [(ZOD_FILE, "weakened")]


def test_a_filter_that_fails_or_has_not_fetched_the_file_is_named(branch):
    branch.write(".gitattributes", "*.ts filter=lfs\n")
    branch.write("src/api/pointer.ts", "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n")
    assert "pointer.ts was not checked: Git LFS has not fetched it" in branch.run("check").stderr

    for key, value in {"clean": "cat", "smudge": "exit 1", "required": "true"}.items():
        branch.git("config", f"filter.lfs.{key}", value)
    branch.write("src/api/users.ts", "export {};\n")
    assert "users.ts was not checked: its filter in .gitattributes fails" in branch.run("check").stderr


@pytest.mark.skipif(os.name == "nt", reason="git's objects are read-only there")
def test_a_lost_object_is_an_error_only_for_a_file_that_a_rule_reads(branch):
    branch.write("data.csv", "a,b\n")
    branch.commit("Data")
    for path, exits in (("data.csv", 0), ("src/api/users.ts", 1)):
        blob = branch.git("rev-parse", f"HEAD:{path}")
        (branch.root / ".git/objects" / blob[:2] / blob[2:]).unlink()
        branch.write(path, "changed\n")
        branch.git("add", path)
        assert (blob in branch.run("check", "--staged", exits=exits).stderr) == bool(exits)

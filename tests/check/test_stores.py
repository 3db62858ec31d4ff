"""Which records apply to a branch: those of every store above a path, wherever they are kept."""

import pytest

from tests.check.conftest import USES_YUP, ZOD, ZOD_FILE, places, verdicts, zod_record

NO_JOI = "2026-03-02-no-joi"
USES_BOTH = 'import "yup";\nimport "joi";\n'


@pytest.fixture
def monorepo(project):
    """On a branch. The top rules out yup, and `packages/web` rules out joi in its `src`."""
    zod_record(project, scope=[])
    project.record(
        "no-joi", folder="packages/web/.decisions", rejects=["joi"], scope=["src"], enforce="block"
    )
    project.write("packages/web/src/old.ts", USES_BOTH)
    project.commit("Record")
    project.git("switch", "--quiet", "--create", "feature")
    return project


def found(report):
    return {record["file"]: places(record) for record in report["records"] if record["findings"]}


def test_every_store_above_a_path_applies_from_the_top_and_from_the_package(monorepo):
    monorepo.write("packages/web/src/a.ts", USES_BOTH)
    monorepo.write("src/b.ts", USES_BOTH)

    assert found(monorepo.json("check", "--fail-on-block", exits=1)) == {
        ZOD_FILE: [("packages/web/src/a.ts", 1), ("src/b.ts", 1)],
        f"packages/web/.decisions/{NO_JOI}.md": [("packages/web/src/a.ts", 2)],
    }
    assert found(monorepo.json("check", cwd="packages/web/src")) == {
        f"../../{ZOD_FILE}": [("src/a.ts", 1)],
        f".decisions/{NO_JOI}.md": [("src/a.ts", 2)],
    }
    assert f"--supersedes {NO_JOI} --root packages/web" in monorepo.run("check").stdout


def test_a_store_that_the_branch_deletes_or_weakens_still_applies_from_anywhere(monorepo):
    monorepo.git("rm", "--quiet", "-r", "packages/web/.decisions")
    zod_record(monorepo, scope=["docs"])
    monorepo.write("packages/web/src/a.ts", USES_BOTH)

    for cwd in ("", "packages/web"):
        assert verdicts(monorepo.json("check", cwd=cwd)) == {ZOD: "contradicts", NO_JOI: "contradicts"}


def test_a_package_that_moves_or_goes_brings_nothing_in(monorepo):
    monorepo.git("mv", "packages/web", "packages/site")
    report = monorepo.json("check", "--strict")
    assert (found(report), report["record_changes"], report["warnings"]) == ({}, [], [])

    monorepo.git("rm", "--quiet", "-rf", "packages")
    report = monorepo.json("check", "--strict")
    assert [change["change"] for change in report["record_changes"]] == ["deleted"]
    assert not (monorepo.root / "packages").exists()


def test_a_record_that_two_stores_read_is_listed_once(monorepo):
    adr = "---\nrejects: [ajv]\n---\n# 1. Use zod\n\n## Status\n\nAccepted\n\n## Decision\n\nWe use zod.\n"
    monorepo.write("packages/web/docs/adr/0001-use-zod.md", adr)
    monorepo.write("packages/web/a.ts", 'import "ajv";\n')

    report = monorepo.json("check")

    assert [places(each) for each in report["records"] if each["findings"]] == [[("packages/web/a.ts", 1)]]
    assert len(report["record_changes"]) == 1


def test_a_packages_broken_config_is_named_and_hides_no_other_store(monorepo):
    monorepo.write("packages/web/.ruledout.toml", "store = ")
    monorepo.write("packages/web/src/a.ts", USES_BOTH)

    report = monorepo.json("check", exits=1)

    assert report["errors"][0].startswith("In `packages/web`: .ruledout.toml")
    assert verdicts(report) == {ZOD: "contradicts"}


def test_a_sparse_checkout_without_the_store_says_so_and_hides_nothing(monorepo):
    monorepo.write("packages/web/src/a.ts", USES_BOTH)
    monorepo.write("docs/index.md", "Hello\n")
    monorepo.commit("Use both")
    monorepo.git("sparse-checkout", "set", "docs")

    report = monorepo.json("check", "--strict", exits=1)

    [error] = report["errors"]
    assert "git sparse-checkout add .decisions" in error
    assert verdicts(report) == {ZOD: "contradicts", NO_JOI: "contradicts"}
    assert report["record_changes"] == []


@pytest.fixture
def shared(project, tmp_path):
    """On a branch. The submodule `shared` rules out yup."""
    company = project.at(tmp_path / "company")
    zod_record(company, folder="records")
    company.git("init", "--quiet")
    company.commit("Record")
    project.git("config", "--global", "protocol.file.allow", "always")
    project.git("submodule", "--quiet", "add", company.root, "shared")
    project.write(".ruledout.toml", 'sources = ["shared/records"]\n')
    project.commit("Share the company's records")
    project.git("switch", "--quiet", "--create", "feature")
    return project


def test_a_submodule_of_records_that_is_not_checked_out_fails_a_strict_check(shared):
    shared.write("src/api/a.ts", USES_YUP)
    assert verdicts(shared.json("check")) == {ZOD: "contradicts"}

    shared.git("submodule", "--quiet", "deinit", "shared")
    [error] = shared.json("check", "--strict", exits=1)["errors"]
    assert "git submodule update --init shared" in error
    assert "git submodule update" in shared.run("check").stderr

    shared.write(".ruledout.toml", "")
    assert "git submodule update --init shared" in shared.run("check", "--strict", exits=1).stderr


def test_a_branch_that_removes_the_submodule_cannot_pass_code_unchecked(shared):
    shared.git("rm", "--quiet", "shared")
    [error] = shared.json("check", "--strict", exits=1)["errors"]
    assert "take it out of `sources`" in error

    shared.write(".ruledout.toml", "")
    assert "the base reads records from this submodule" in shared.run("check", "--strict").stderr
    shared.write("src/api/a.ts", USES_YUP)
    assert "a branch that changes no code" in shared.run("check", "--strict", exits=1).stderr


def test_flaws_and_conflict_markers_are_named_in_every_store(monorepo):
    monorepo.record("flawed", forbid=[{"pattern": "eval(", "language": "typescript"}])
    conflict = "<<<<<<< HEAD\nexpires_on: 2027-01-01\n=======\nexpires_on: 2027-02-02\n>>>>>>> other\n"
    file = f"packages/web/.decisions/{NO_JOI}.md"
    monorepo.write(file, monorepo.read(file).replace("rejects:", f"{conflict}rejects:"))

    report = monorepo.json("check", "--strict", exits=1)

    [warning], [error] = report["warnings"], report["errors"]
    assert "2026-03-02-flawed.md: forbid:" in warning
    assert error.startswith(f"In `packages/web`: A record cannot be read: .decisions/{NO_JOI}.md")


def test_what_only_expired_records_rule_out_is_counted_and_not_named(branch):
    branch.record("quokka", rejects=["joi"], expires_on=branch.today)
    branch.record("wombat", rejects=["yup"], expires_on=branch.today)
    branch.record("numbat", rejects=["joi"], expires_on=branch.today, scope=["docs"])
    branch.record("retired", rejects=["joi"], status="retired")
    branch.commit("Record")
    branch.write("src/api/users.ts", 'import "joi";\n')
    check = ("check", "--base", "HEAD")

    for form in ("text", "md", "github"):
        done = branch.run(*check, "--strict", "--format", form)
        assert "what 1 expired record ruled out" in done.stdout
        assert "quokka" not in (done.stdout + done.stderr).lower()

    branch.write("src/api/users.ts", USES_YUP)  # which a live record rules out too
    assert branch.json(*check)["expired_contradicted"] == 0

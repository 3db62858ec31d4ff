"""What `check` says about a branch's code."""

import pytest

from tests.check.conftest import USES_YUP, ZOD, places, verdicts, zod_record


def test_committed_uncommitted_and_untracked_work_is_all_checked(branch):
    branch.write("src/api/año nuevo.ts", USES_YUP)
    branch.commit("Add a schema")
    branch.write("package.json", '{\n  "dependencies": {\n    "zod": "^4",\n    "yup": "^1"\n  }\n}\n')
    branch.write("src/api/new.ts", USES_YUP)
    branch.write("src/web/form.ts", USES_YUP)
    branch.write("src/api/users.ts", "// not yup\n")

    [record] = branch.json("check", cwd="src/web")["records"]

    assert record["verdict"] == "contradicts"
    assert places(record) == [("package.json", 4), ("src/api/año nuevo.ts", 2), ("src/api/new.ts", 2)]
    text = branch.run("check", "--strict", exits=1).stdout
    assert 'src/api/new.ts:2: import { object } from "yup";' in text
    assert "Why: Weaker type inference." in text
    assert f"--supersedes {ZOD}" in text
    assert f"Decision-Exception: {ZOD} <reason>" in text
    assert text.endswith("5 changed files since main: 1 record is contradicted.\n")


def test_each_kind_of_record_gets_its_verdict(project):
    alternatives = "## Why\nSmaller.\n## Rejected alternatives\n- **moment**: too large\n"
    expected = {
        project.record("declared", rejects=["yup"]): "contradicts",
        project.record("pattern", forbid=[{"pattern": "eval($$$)", "language": "typescript"}]): "contradicts",
        project.record("inferred", body=alternatives): "review",
        project.record("informs", rejects=["yup"], enforce="off"): "review",
        project.record("other-package", rejects=["joi"], scope=["api/**"]): "review",
        project.record("in-scope", scope=["web/**"]): "touched",
        project.record("everywhere"): "touched",
    }
    project.record("elsewhere", rejects=["yup"], scope=["api/**"])
    project.record("expired", rejects=["yup"], expires_on=project.today)
    project.record("retired", rejects=["yup"], status="retired")
    project.write("api/package.json", "{}")
    project.commit("Record")
    project.write("web/package.json", '{"dependencies": {"joi": "1"}}')
    project.write("web/a.ts", f'{USES_YUP}import moment from "moment";\neval(text);\n')

    report = project.json("check")

    assert verdicts(report) == expected
    assert [record["verdict"] for record in report["records"]][:3] == ["contradicts", "contradicts", "review"]


def test_moves_binary_files_and_links_introduce_nothing(branch, tmp_path):
    for name in ("a", "b"):
        branch.write(f"src/api/{name}.ts", f"{USES_YUP}export const {name} = object();\n")
    branch.commit("Older code")
    branch.git("mv", "src/api/a.ts", "src/api/moved.ts")
    (branch.root / "src/api/b.ts").rename(branch.root / "src/api/untracked.ts")
    branch.write("src/api/logo.ts", b"\0\x89PNG")
    (branch.root / "src/api/link.ts").symlink_to(branch.write(tmp_path / "outside.ts", USES_YUP))
    branch.git("add", "src/api/link.ts")

    assert verdicts(branch.json("check", "--base", "HEAD", "--strict")) == {ZOD: "touched"}


@pytest.mark.git
def test_compiled_requirements_introduce_only_what_their_source_names(project):
    project.record("transitive", rejects=["requests"])
    direct = project.record("direct", rejects=["tox"])
    compiled = (
        "requests==2.31.0\n    # via\n    #   -r docs.txt\n    #   sphinx\ntox==4\n    # via -r dev.in\n"
    )
    project.write("requirements/dev.txt", compiled)

    assert [id_ for id_, verdict in verdicts(project.json("check")).items() if verdict != "touched"] == [
        direct
    ]


def test_what_the_base_gained_meanwhile_is_not_the_branchs(branch):
    branch.git("switch", "--quiet", "main")
    branch.write("src/api/users.ts", USES_YUP)
    branch.commit("Someone else's")
    branch.git("switch", "--quiet", "feature")

    assert branch.run("check", "--strict").stdout == "0 changed files since main: no contradiction found.\n"


def test_a_file_past_the_limit_is_named(branch):
    branch.write("src/api/huge.ts", USES_YUP + "//\n" * 1_000_000)

    assert "src/api/huge.ts was not checked: it is larger than 2 MB" in branch.run("check").stderr


def test_only_code_that_went_unread_is_named_and_reencoding_introduces_nothing(branch):
    branch.write("src/api/old.ts", USES_YUP.encode("utf-16"))
    branch.commit("Saved by PowerShell")
    branch.write("src/api/old.ts", USES_YUP)
    branch.write("src/api/new.ts", USES_YUP.encode("utf-16"))
    branch.write("src/api/film.mp4", b"\0" * 3_000_000)

    report = branch.json("check", "--base", "HEAD", "--strict", exits=1)

    assert [warning.split()[0] for warning in report["warnings"]] == ["src/api/old.ts"]
    assert [error.split()[0] for error in report["errors"]] == ["src/api/new.ts"]


def test_a_sparse_checkout_hides_no_change(branch):
    branch.write("src/api/users.ts", USES_YUP)
    branch.commit("Use yup")
    branch.git("sparse-checkout", "set", ".decisions")

    assert verdicts(branch.json("check")) == {ZOD: "contradicts"}


@pytest.mark.parametrize(
    "trailer",
    [
        "Decision-Exception: validate-with-zod\n  the SDK\n  needs it\nSigned-off-by: Dev",
        "* Decision exception: `validate-with-zod` - the SDK needs it",
        f"    Use yup\n\n    Decision-Exception: {ZOD} the SDK needs it\n    Signed-off-by: Dev",
    ],
)
def test_an_exception_is_read_as_people_type_it(branch, trailer):
    branch.git("config", "i18n.logOutputEncoding", "UTF-16")
    branch.write("src/api/users.ts", USES_YUP)
    branch.commit(f"Use yup\n\n{trailer}")

    assert branch.json("check", "--strict")["records"][0]["exception"] == "the SDK needs it"


def test_an_exception_needs_the_id_and_a_reason(branch):
    branch.write("src/api/users.ts", USES_YUP)
    branch.commit(f"Use yup\n\nDecision-Exception: {ZOD} <reason>\nDecision-Exception: zod it is urgent")

    refused = branch.run("check", "--strict", exits=1).stderr
    assert f"The exception for {ZOD} gives no reason" in refused
    assert "The exception for zod names no record" in refused

    branch.commit(f"Squashed\n\ndecision-exception: {ZOD} the SDK needs it\n\n* Another commit")
    [record] = branch.json("check", "--strict")["records"]
    assert (record["verdict"], record["exception"]) == ("excepted", "the SDK needs it")


def test_staged_checks_the_index_and_the_hook_fails_only_on_block(branch):
    branch.write("src/api/users.ts", USES_YUP)
    assert branch.json("check", "--staged")["records"] == []

    branch.git("add", "--all")
    branch.write("src/api/users.ts", "")
    assert "contradicts" in branch.run("check", "--staged", "--fail-on-block").stdout

    zod_record(branch, enforce="block")
    branch.git("add", ".decisions")
    assert "--no-verify" in branch.run("check", "--staged", "--fail-on-block", exits=1).stdout


def test_staged_works_before_the_first_commit(project):
    project.git("switch", "--quiet", "--orphan", "fresh")
    project.write("src/api/users.ts", USES_YUP)
    project.git("add", "--all")
    zod_record(project)

    assert verdicts(project.json("check", "--staged")) == {ZOD: "contradicts"}


def test_a_merge_commit_does_not_answer_for_what_it_takes_over(branch):
    branch.commit("Diverge")
    branch.git("switch", "--quiet", "main")
    branch.write("src/api/users.ts", USES_YUP)
    branch.commit(f"Use yup\n\nDecision-Exception: {ZOD} the SDK needs it")
    branch.git("switch", "--quiet", "feature")
    branch.git("merge", "--quiet", "--no-commit", "main")

    assert branch.json("check", "--staged", "--strict")["records"] == []
    assert branch.json("check", "--strict")["records"] == []
    assert verdicts(branch.json("check", "--base", "HEAD")) == {ZOD: "excepted"}


def test_in_a_package_only_its_changes_are_checked(project):
    zod_record(project, folder="packages/api/.decisions")
    project.commit("Record")
    project.write("packages/api/src/api/a.ts", USES_YUP)
    project.git("add", "--all")
    project.write("src/api/b.ts", USES_YUP)

    [record] = project.json("check", "--root", "packages/api")["records"]
    assert places(record) == [("src/api/a.ts", 2)]
    annotations = project.run("check", "--format", "github", cwd="packages/api").stdout
    assert annotations.startswith("::error file=packages/api/src/api/a.ts,line=2,")
    [record] = project.json("check")["records"]
    assert places(record) == [("packages/api/src/api/a.ts", 2)]

    project.git("rm", "--quiet", "-r", "packages/api/.decisions")
    assert verdicts(project.json("check", cwd="packages/api/src")) == {ZOD: "contradicts"}


def test_a_branch_is_not_compared_with_itself_by_accident(branch, tmp_path):
    assert "Nothing differs from main" in branch.run("check").stderr
    branch.write("src/api/users.ts", USES_YUP)
    branch.commit("Use yup")

    branch.git("clone", "--quiet", "--depth=1", branch.root.as_uri(), tmp_path / "ci")
    clone = branch.at(tmp_path / "ci")
    assert "git remote set-branches origin '*'" in clone.run("check", exits=1).stderr
    clone.git("remote", "set-branches", "origin", "*")
    clone.git("fetch", "--quiet", "--unshallow")
    assert verdicts(clone.json("check")) == {ZOD: "contradicts"}

    branch.git("tag", "main")
    assert verdicts(branch.json("check")) == {ZOD: "contradicts"}


@pytest.mark.parametrize("base", ["nope", "--output=stolen", "^main", ""])
def test_an_unknown_base_is_a_failure(branch, base):
    done = branch.run("check", f"--base={base}", exits=1)

    assert f"The base `{base}` is unknown" in done.stderr
    assert done.stdout == branch.git("status", "--short") == ""


def test_no_base_and_no_git_name_their_cure(branch):
    branch.git("branch", "--move", "main", "trunk")
    assert "with --base" in branch.run("check", exits=1).stderr

    assert "not in a git repository" in branch.run("check", "--root", branch.home, exits=1).stderr


def test_a_shallow_clone_without_the_merge_base_is_a_failure(branch, tmp_path):
    branch.commit("One more")
    branch.git("clone", "--quiet", "--depth=1", "--no-single-branch", branch.root.as_uri(), tmp_path / "ci")
    clone = branch.at(tmp_path / "ci")

    assert "fetch-depth: 0" in clone.run("check", "--base", "main", exits=1).stderr
    clone.git("fetch", "--quiet", "--unshallow")
    assert clone.json("check")["base"] == "origin/main"


def test_an_unreadable_record_fails_only_a_strict_check(branch):
    branch.record("broken", expires_on="soon")

    assert "2026-03-02-broken.md" in branch.run("check").stderr
    strict = branch.run("check", "--strict", exits=1)
    assert "2026-03-02-broken.md" in strict.stderr
    assert "the check is incomplete" in strict.stdout


def test_words_search_the_records(branch):
    tagged = branch.record("no-redis", tags=["cache"])

    assert [record["id"] for record in branch.json("check", "yup")["records"]] == [ZOD]
    assert [record["id"] for record in branch.json("check", "--tags", "cache")["records"]] == [tagged]
    assert "--base" in branch.run("check", "main", "--strict", exits=2).stderr

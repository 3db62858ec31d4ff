"""How far a `Decision-Exception` reaches."""

import json

import pytest

from tests.check.conftest import USES_YUP, ZOD, places, verdicts

EXCEPTION = f"Decision-Exception: {ZOD} the SDK needs it"


@pytest.fixture
def excepted(branch):
    branch.write("src/api/sdk.ts", USES_YUP)
    branch.commit(f"Use yup\n\n{EXCEPTION}")
    return branch


def test_a_branch_that_is_reused_after_a_squash_merge_needs_a_new_exception(excepted):
    excepted.git("switch", "--quiet", "main")
    excepted.git("merge", "--quiet", "--squash", "feature")
    excepted.commit("Use yup (#1)")
    excepted.git("switch", "--quiet", "feature")
    excepted.write("src/api/later.ts", USES_YUP)
    excepted.commit("Use it again")

    for _ in ("before merging main", "after it"):
        [record] = excepted.json("check", "--strict", exits=1)["records"]
        assert places(record) == [("src/api/later.ts", 2)]
        excepted.git("merge", "--quiet", "--no-edit", "main")
    assert "came after the commit with the exception" in excepted.run("check").stdout

    excepted.commit(f"Explain\n\nDecision-Exception: {ZOD} so does this")
    assert excepted.json("check", "--strict")["records"][0]["exception"] == "so does this"


def test_excepted_code_may_be_edited_and_moved_but_uncommitted_code_is_not_covered(excepted):
    excepted.git("mv", "src/api/sdk.ts", "src/api/vendor.ts")
    excepted.write("src/api/vendor.ts", f"// More\n{USES_YUP}")
    assert verdicts(excepted.json("check", "--strict")) == {ZOD: "excepted"}

    excepted.write("src/api/users.ts", USES_YUP)
    assert places(excepted.json("check")["records"][0]) == [("src/api/users.ts", 2)]


def test_an_exception_in_the_pull_requests_description_covers_the_branch(branch):
    branch.write("src/api/users.ts", USES_YUP)
    branch.commit("Use yup")

    def check_with(body):
        event = branch.write(branch.home / "event.json", json.dumps({"pull_request": {"body": body}}))
        return branch.json("check", env={"GITHUB_EVENT_PATH": str(event)})

    assert (
        check_with(f"## Why\r\n\r\n{EXCEPTION}\r\n\r\nThanks")["records"][0]["exception"]
        == "the SDK needs it"
    )
    for body in (None, f"<!-- To go against a record:\n{EXCEPTION}\n-->", f"Decision-Exception: {ZOD}\r\n"):
        assert verdicts(check_with(body)) == {ZOD: "contradicts"}


def test_an_exception_covers_a_file_that_cannot_be_read(branch):
    branch.write("src/api/bundle.ts", b"\0" + USES_YUP.encode())
    branch.commit(f"Add a bundle\n\n{EXCEPTION}")
    assert "src/api/bundle.ts was not checked" in branch.run("check", "--strict").stderr

    branch.write("src/api/other.ts", b"\0" + USES_YUP.encode())
    [error] = branch.json("check", "--strict", exits=1)["errors"]
    assert error.startswith("src/api/other.ts")


def test_an_exception_may_name_an_id_with_spaces(branch):
    branch.record("no-ky", id="0002 No ky", rejects=["ky"])
    branch.write("a.ts", 'import ky from "ky";\n')
    branch.commit("Use ky\n\nDecision-Exception: 0002 No ky the SDK needs it")
    result = branch.json("check", "--strict")
    assert (result["records"][0]["exception"], result["warnings"]) == ("the SDK needs it", [])


def test_a_suggested_command_quotes_an_id_with_spaces(project):
    project.record("no-ky", id="0002 No ky", status="proposed")
    assert '`ruledout accept "0002 No ky"`' in project.run("renew", "0002 No ky", exits=1).stderr

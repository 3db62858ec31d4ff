"""`check --ask`, against a scripted model."""

import re

import pytest

from tests.check.conftest import USES_YUP, ZOD, places, verdicts
from tests.support.scripted_model import Failure

ASK = ("check", "--base", "HEAD", "--ask", "--model", "openai:scripted")


@pytest.fixture
def branch(branch, model):
    branch.extra_env["OPENAI_BASE_URL"] = f"{model.url}/v1"
    return branch


def said(id_, verdict, path="", line=0):
    return {"id": id_, "verdict": verdict, "path": path, "line": line, "reason": f"It {verdict}."}


def all_are(verdict, **place):
    def reply(request):
        return {
            "judgements": [said(id_, verdict, **place) for id_ in re.findall(r"(?m)^id: (.*)", request.text)]
        }

    return reply


def test_the_model_judges_only_what_the_guard_left_open(branch, model):
    slugs = ("cents", "csrf", "kept", "aside", "imagined", "unchanged", "informs", "inferred")
    bodies = {"inferred": "## Why\nTypes.\n## Rejected alternatives\n- yup: weak\n"}
    ids = {
        slug: branch.record(
            slug, body=bodies.get(slug, "Why not."), enforce="off" if slug == "informs" else "pause"
        )
        for slug in slugs
    }
    branch.record("lapsed-idea", expires_on=branch.today)
    branch.write("pay.py", "import db\nprice = 150\ncharge()\ncheck_csrf()\n")
    branch.commit("Record")
    key = "gh" + "p_" + "a" * 36
    branch.write("pay.py", f"import db\nprice = 1.5  # {key}\ncharge()\n")
    branch.write("src/api/users.ts", USES_YUP)
    branch.write(".env", "COLOUR=mauve\n")
    judgements = [
        said(ids["cents"], "contradicts", "pay.py", 2),
        said(ids["csrf"], "contradicts", "pay.py", 4),
        said(ids["kept"], "respects", "pay.py", 2),
        said(ids["aside"], "unrelated"),
        said(ids["imagined"], "contradicts", "pay.py", 99),
        said(ids["unchanged"], "contradicts", "pay.py", 1),
        said(ids["informs"], "contradicts", "pay.py", 2),
        said(ids["inferred"], "respects", "pay.py", 2),
        said(ZOD, "respects", "src/api/users.ts", 2),
    ]
    model.queue({"judgements": judgements})

    report = branch.json(*ASK, "--strict", exits=1)

    expected = ("contradicts", "contradicts", "respects", "unrelated", *["review"] * 4)
    assert verdicts(report) == {ZOD: "contradicts", **dict(zip(ids.values(), expected, strict=True))}
    by_id = {record["id"]: record for record in report["records"]}
    assert places(by_id[ids["cents"]]) == [("pay.py", 2)]
    assert by_id[ids["cents"]]["explanation"] == "It contradicts."
    assert by_id[ids["csrf"]]["findings"] == [
        {"path": "pay.py", "line": 4, "text": "check_csrf()", "removed": True}
    ]
    assert by_id[ids["imagined"]]["findings"] == []
    [request] = model.requests
    assert "+2: price = 1.5  # [redacted]" in request.text
    assert not re.search(f"{key}|mauve|(?i:lapsed.idea)", request.text)


def test_a_large_diff_is_split_and_its_last_line_still_counts(branch, model):
    branch.write("src/api/big.ts", "".join(f"export const value{n} = {n};\n" for n in range(1, 3001)))
    model.queue(*[all_are("respects")] * 2, all_are("contradicts", path="src/api/big.ts", line=3000))

    [record] = branch.json(*ASK)["records"]

    assert (record["verdict"], places(record)) == ("contradicts", [("src/api/big.ts", 3000)])
    sent = [re.findall(r"(?m)^\+(\d+): ", request.text) for request in model.requests]
    assert [int(number) for part in sent for number in part] == list(range(1, 3001))


@pytest.mark.parametrize(
    ("second_reply", "message"), [(Failure(400, "No"), "the call failed"), ({"judgements": []}, "no verdict")]
)
def test_a_failed_call_never_reads_as_a_pass(branch, model, second_reply, message):
    branch.write("src/api/big.ts", "".join(f"export const value{n} = {n};\n" for n in range(1500)))
    model.queue(all_are("respects"), second_reply)

    done = branch.run(*ASK, "--format", "md", exits=1)

    assert message in done.stdout
    assert "the check is incomplete" in done.stdout
    assert "**touched**" in done.stdout


def test_nothing_touched_costs_no_call(branch, model):
    branch.write("README.md", "Hello\n")

    assert branch.json(*ASK)["records"] == model.requests == []


def test_a_packages_records_are_judged_too_and_an_exception_covers_only_the_lines_that_it_had(branch, model):
    cents = branch.record("cents", folder="pay/.decisions")
    branch.write("pay/a.py", "price = 1.5\n")
    branch.commit(f"Use a float\n\nDecision-Exception: {cents} the bank does")
    branch.write("pay/a.py", "price = 1.5\ntax = 0.2\n")

    for line, verdict in ((1, "excepted"), (2, "contradicts")):
        model.queue(all_are("contradicts", path="a.py", line=line))
        [record] = branch.json("check", "--ask", "--model", "openai:scripted")["records"]
        assert (record["verdict"], places(record)) == (verdict, [("pay/a.py", line)])

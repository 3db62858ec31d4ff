"""Touched records come likeliest first, and those that the diff has nothing to do with are folded away."""

import re

import pytest

from tests.check.test_ask import all_are


@pytest.fixture
def changed(project):
    project.record("a-dates", title="Store dates in UTC", scope=["src/**"])
    project.record("b-ledger", title="The ledger is append-only", scope=["src/**"])
    project.record("c-refunds", title="Refunds carry an idempotency key", scope=["src/**"])
    project.record("d-frozen", title="Ask Ana first", scope=["src/pay.py"])
    project.record("e-locks", title="不使用分布式锁", scope=["src/**"])
    project.record("f-vitest", title="Use Vitest")
    project.record("g-kafka", title="Kafka has one broker")
    project.write("src/pay.py", "ledger.append(entry)\n")
    project.commit("Record")
    project.write("src/pay.py", "refund(idempotency_key)\n")
    project.write("package.json", '{"devDependencies": {"jest": "30"}}\n')
    return project


def test_the_likeliest_lead_and_the_remote_are_counted(changed):
    report = changed.run("check").stdout
    listed = re.findall(r"\.decisions/[\d-]+\w-(.+)\.md", report)
    assert listed[0] == "refunds"
    assert set(listed[1:3]) == {"vitest", "ledger"}
    assert set(listed[3:]) == {"frozen", "locks"}
    assert "seems not to concern: 1." in report
    assert "with nothing found: 1." in report


def test_markdown_folds_them_and_json_keeps_them(changed):
    shown, _, folded = changed.run("check", "--format", "md").stdout.partition("<details>")
    assert "Store dates in UTC" in folded
    assert "Store dates in UTC" not in shown
    assert [record["verdict"] for record in changed.json("check")["records"]] == ["touched"] * 7


def test_a_diff_that_cannot_be_read_folds_nothing(changed):
    changed.write("src/big.py", "x = 1\n" * 30_000)
    assert "Store dates in UTC" in changed.run("check").stdout


def test_a_model_gets_every_whole_decision_the_likeliest_first(changed, model):
    decision = " ".join(f"Step {number} comes next." for number in range(150))
    changed.record("h-steps", title="Steps", scope=["src/**"], body=f"## Decision\n{decision}\n")
    changed.extra_env["OPENAI_BASE_URL"] = f"{model.url}/v1"
    model.queue(all_are("respects"))
    changed.run("check", "--ask", "--model", "openai:scripted")
    [request] = model.requests
    ids = re.findall(r"(?m)^id: [\d-]+\w-(.*)", request.text)
    assert (ids[0], len(ids)) == ("refunds", 8)
    assert decision in request.text
    assert request.text.count("Step 0 comes") == 1

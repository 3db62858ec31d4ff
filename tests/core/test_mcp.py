"""The MCP server, through the official client."""

import pytest

from tests.support.mcp_client import call_tools, with_server
from tests.support.project import TODAY


def test_no_tool_renews_accepts_or_makes_a_record_permanent(project):
    async def conversation(call, session):
        tools = {tool.name: tool for tool in (await session.list_tools()).tools}
        too_long = await call("decisions_record", title="T", why="w", ttl_days=366)
        await call(
            "decisions_record",
            title="Sly",
            why="w",
            expires_on="never",
            enforce="block",
            wait_for_previous=True,
        )
        return tools, too_long

    tools, too_long = with_server(project, conversation)
    assert list(tools) == ["decisions_check", "decisions_record", "decisions_stale"]
    assert (
        not {"status", "enforce", "expires_on", "created"}
        & tools["decisions_record"].input_schema["properties"].keys()
    )
    assert too_long.failed
    (record,) = project.json("list", "--all")["records"]
    assert (record["expires_on"], record["enforce"]) == ("2026-05-31", "pause")


@pytest.mark.git
def test_a_recorded_decision_is_found_at_once_and_not_recorded_twice(project):
    project.write("src/api/users.ts", "")
    key = "sk-ant-" + "api03-" + "Zx9Qw7Lk2Mn4Bv6Cd8Ef0Gh1Ij3Kl5Op7Rs9Tu"
    fields = {"title": "Validate with zod", "why": f"yup leaked {key}", "decision": "zod", "rejects": "yup"}
    fields |= {
        "scope": [str(project.root / "src/api")],
        "forbid": [{"pattern": "yup.object($$$)", "language": "typescript"}],
    }
    first, again, by_path, outside, bad = call_tools(
        project,
        ("decisions_record", fields),
        ("decisions_record", fields),
        ("decisions_check", {"path": "api/users.ts"}),
        ("decisions_check", {"path": "/etc/passwd"}),
        ("decisions_record", {"title": "T", "why": "w", "lapses_when": {"path_exists": "src"}}),
        cwd="src",
    )
    file = f".decisions/{TODAY}-validate-with-zod.md"
    assert file in first.text
    assert "revisit_when" in first.text
    assert again.text == f"Already recorded in {file}."
    assert "Matched: scope: src/api" in by_path.text
    assert key not in project.read(file)
    assert (outside.failed, bad.failed) == (True, True)
    assert "holds already" in bad.text


def test_superseding_a_blocking_record_waits_for_a_person(project):
    blocking = project.record("no-redis", enforce="block", rejects=["redis"])
    (result,) = call_tools(
        project, ("decisions_record", {"title": "Use Redis", "why": "w", "supersedes": [blocking]})
    )
    assert "not in force" in result.text
    assert project.states() == {blocking: "live", f"{TODAY}-use-redis": "proposed"}


def test_lists_and_paths_are_read_as_a_model_means_them(project):
    project.record("old-way")
    fields = {"title": "T", "why": "w", "rejects": "yup, joi>=1,<2", "evidence": "https://example.com/a,b"}
    fields |= {"scope": [str(project.root), f"!{project.root / 'legacy'}", "!./*.md"], "supersedes": "old"}
    (result,) = call_tools(project, ("decisions_record", fields))
    assert "It supersedes: Old way." in result.text
    record = project.json("show", f"{TODAY}-t")
    assert (record["rejects"], record["scope"]) == (["yup", "joi>=1,<2"], ["**", "!legacy", "!/*.md"])
    assert record["evidence"] == [fields["evidence"]]

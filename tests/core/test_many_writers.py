"""Writers and hooks at once. benchmarks/stress.py does the same with more of them, and with kills."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.claude_hook import ClaudeHook
from tests.support.mcp_client import call_tools


def crowd(project, writers, hooks):
    """All record the same title, half by command and half through MCP, while hooks read a cold cache.

    Each has a scope of its own, so that none is warned of another that says the same.
    """
    project.record("keep-sessions-in-postgres", rejects=["redis"])
    project.write(".ruledout.toml", "index = true\n")
    for number in range(writers):
        project.write(f"area{number}/main.py", "")

    def by_command(number):
        why, scope = f"reason {number} for now", f"area{number}/**"
        assert project.run("add", "Same title", "--why", why, "--scope", scope).stderr == ""

    def by_tool(number):
        fields = {"title": "Same title", "why": f"reason {number} for now", "scope": [f"area{number}/**"]}
        (result,) = call_tools(project, ("decisions_record", fields))
        assert not result.failed, result.text

    def hook(number):
        return ClaudeHook(project, session=f"s{number}").prompt("Move the sessions to Redis").context

    with ThreadPoolExecutor(writers + hooks) as pool:
        written = [pool.submit(by_tool if number % 2 else by_command, number) for number in range(writers)]
        told = [pool.submit(hook, number) for number in range(hooks)]
    for write in written:
        write.result()
    records = [record for record in project.json("list")["records"] if record["title"] == "Same title"]
    assert sorted(record["why"] for record in records) == sorted(
        f"reason {n} for now" for n in range(writers)
    )
    assert len({record["id"] for record in records}) == writers
    assert not (project.state / "log").exists()
    project.run("sync", "--check")
    return sum("postgres" in context.result() for context in told)


def test_every_record_is_kept_under_its_own_id(project):
    assert crowd(project, writers=6, hooks=6) == 6

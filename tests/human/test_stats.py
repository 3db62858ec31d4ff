"""`stats`, over a ledger that real hook calls wrote."""

from tests.support.claude_hook import ClaudeHook


def test_it_counts_what_the_hooks_did_and_flags_a_record_that_is_always_pushed_through(project):
    assert "No agent has used a record here yet." in project.run("stats").stdout
    redis = project.record("no-redis", rejects=["redis"])
    yup = project.record("no-yup", rejects=["yup"], scope=["src/**"], expires_on="2026-03-04")
    project.record("unused", scope=["docs/**"])
    project.write("src/a.ts", "")
    for session in ("one", "two"):
        hook = ClaudeHook(project, session)
        assert hook.read("src/a.ts").context
        assert hook.write("src/b.ts", "import y from 'yup' // secret-code").denial
        assert hook.bash("npm install redis").denial
        assert not hook.bash("npm install redis").denial
        project.pass_days(1 if session == "one" else 0)

    stats = project.json("stats")
    counts = {r["id"]: (r["stopped"], r["pushed_through"], r["too_broad"]) for r in stats["records"]}
    assert (counts[redis], counts[yup]) == ((2, 2, True), (2, 0, False))
    assert stats["totals"] == {"shown": 2, "stopped": 4, "pushed_through": 2}
    assert stats["context"]["by_host"] == {"claude-code": 6}
    assert stats["context"]["estimated_tokens"] == round(stats["context"]["bytes"] / 4) > 0
    assert project.json("stats", "--days", "1")["totals"]["stopped"] == 2
    assert "secret-code" not in project.read(project.state / "ledger.tsv")

    project.pass_days(1)
    done = project.run("stats")
    assert "No redis  too broad?" in done.stdout
    assert "4 attempts, 2 pushed through" in done.stdout
    assert "yup" not in done.stdout
    assert f"{redis}.md is always pushed through" in done.stderr
    assert "No yup  [expired]" in project.run("stats", "--all").stdout


def test_model_calls_are_added_up_and_a_torn_line_is_passed_over(project):
    project.write(
        project.state / "ledger.tsv", "2026-03-01\tmodel_call\tclaude:haiku\t6000\n" * 2 + "2026-03-01\tmod"
    )
    assert "2 calls, about 3,000 tokens sent (claude:haiku 2)" in project.run("stats").stdout

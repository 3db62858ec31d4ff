"""Commits and the records behind them, in `blame` and in `why`."""

FILE = "src/users.ts"


def append(project, line, message, path=FILE):
    before = project.read(path) if (project.root / path).exists() else ""
    project.write(path, f"{before}{line}\n")
    return project.commit(message)


def links(entry):
    return {record["id"]: record["linked_by"] for record in entry["records"]}


def runs(project, target, *flags, **options):
    lines = project.json("blame", target, *flags, **options)["lines"]
    return [(run["start"], run["end"], run["commit"], links(run)) for run in lines]


def test_each_way_of_linking_survives_a_rename_of_the_file_and_of_the_record(project):
    zod = project.record("zod")
    added = append(project, "import { z } from 'zod'\nconst user = z.object({})", "Validate")
    trailer = append(project, "const order = z.object({})", f"Orders\n\nDecision: {zod}")
    cited = append(project, "const total = 0", "Totals")
    plain = append(project, "export { user }", "Export\n\nDecision: to be made later")
    cents = project.record("cents", evidence=[f"commit:{cited[:7].upper()}"], scope=["api/**"])
    project.commit("Record cents")
    project.git("mv", "src", "api")
    (project.root / ".decisions/api").mkdir()
    project.git("mv", f".decisions/{zod}.md", ".decisions/api")
    moved = append(project, "// moved", "Move", "api/users.ts")
    project.write("api/users.ts", project.read("api/users.ts") + "draft")
    project.git("config", "blame.ignoreRevsFile", ".git-blame-ignore-revs")

    assert runs(project, "api/users.ts") == [
        (1, 2, added, {zod: ["added"]}),
        (3, 3, trailer, {zod: ["trailer"]}),
        (4, 4, cited, {cents: ["evidence"]}),
        (5, 5, plain, {}),
        (6, 6, moved, {}),
        (7, 7, None, {}),
    ]
    assert [run[:2] for run in runs(project, "users.ts:2-3", cwd="api")] == [(2, 2), (3, 3)]
    lines, scoped = project.run("blame", "api/users.ts:3:14").stdout.split("Scoped to api/users.ts")
    assert lines.splitlines()[:3] == [
        "3  const order = z.object({})",
        f"   {trailer[:8]} 2026-03-02 Orders (Dev)",
        f"   ↳ Zod  {zod} (trailer)",
    ]
    assert cents in scoped


def test_squash_merges_and_pull_requests(project):
    project.git("remote", "add", "origin", "git@github.com:Acme/shop.git")
    zod, cents = project.record("zod"), project.record("cents")
    by_number = project.record("by-number", evidence=["pr:412"])
    by_url = project.record("by-url", evidence=["https://github.com/acme/shop/pull/412/files"])
    project.record("upstream", evidence=["https://github.com/other/library/pull/412", "pr:41"])
    merged = project.record("merged", evidence=["PR #7"])
    project.commit("Records")

    project.git("switch", "-c", "topic")
    append(project, "one", f"One\n\nDecision: {zod}")
    inside = project.record("inside")
    append(project, "two", "Two")
    project.git("switch", "main")
    project.git("merge", "--squash", "topic")
    project.git("commit", "--no-edit")
    project.git("branch", "-D", "topic")
    append(project, "three", f"Bill in cents (#412)\n\n* Round\n\n* decision: {cents}, {zod}\r\n")
    append(project, "four", 'Revert "Bill in cents (#412)" (#413)')
    project.git("switch", "-c", "feature")
    append(project, "five", "Five")
    project.git("switch", "main")
    project.git("merge", "--no-ff", "feature", "-m", "Merge pull request #7 from acme/feature")

    assert [(start, linked) for start, _, _, linked in runs(project, FILE)] == [
        (1, {zod: ["trailer"], inside: ["added"]}),
        (3, {cents: ["trailer"], zod: ["trailer"], by_number: ["evidence"], by_url: ["evidence"]}),
        (4, {}),
        (5, {merged: ["evidence"]}),
    ]


def test_nothing_of_an_expired_or_retired_record_is_shown_unless_asked(project):
    old = project.record("avoid-moment-for-now", expires_on="2026-03-03", scope=["src/**"])
    retired = project.record("deploy-on-heroku", status="retired")
    replaced = project.record("keep-in-memory")
    append(project, "one", f"Avoid moment for now, see {old}\n\nDecision: {old}")
    project.record("keep-in-postgres", supersedes=replaced)
    project.pass_days(1)

    for command in ("blame", "why"):
        for flags in ([], ["--json"]):
            shown = project.run(command, FILE, *flags).stdout.lower()
            assert "moment" not in shown
            assert "heroku" not in shown
            assert replaced in shown
        assert f"↳ Deploy on heroku [retired]  {retired}" in project.run(command, FILE, "--all").stdout
    assert [record["id"] for record in project.json("blame", FILE, "--all")["records"]] == [old]


def test_why_shows_the_commits_linked_to_its_records(project):
    zod = project.record("zod", scope=["src/**"])
    added = project.commit("Choose a validator")
    elsewhere = append(project, "x", f"Document it\n\nDecision: {zod}", "README.md")
    append(project, "y", "Unrelated", "README.md")
    touching = append(project, "z", "Users")

    history = project.json("why", FILE)["history"]
    assert [(entry["commit"], links(entry)) for entry in history] == [
        (touching, {}),
        (elsewhere, {zod: ["trailer"]}),
        (added, {zod: ["added"]}),
    ]
    assert [entry["commit"] for entry in project.json("why", "zod")["history"]] == [elsewhere, added]


def test_why_stays_right_as_history_and_records_change_under_what_it_remembers(project):
    def history(clone=project):
        return {entry["commit"]: links(entry) for entry in clone.json("why", "zod")["history"]}

    cited = append(project, "one", "One")
    by_number = append(project, "two", "Two (#7)")
    zod = project.record("zod")
    added = project.commit("Choose a validator")
    assert history() == {added: {zod: ["added"]}}

    project.record("zod", evidence=[f"commit:{cited[:8]}", "pr:7"])
    dropped = append(project, "three", f"Three\n\nDecision: {zod.upper()}")
    lasting = {added: {zod: ["added"]}, by_number: {zod: ["evidence"]}, cited: {zod: ["evidence"]}}
    assert history() == {dropped: {zod: ["trailer"]}, **lasting}
    project.git("commit", "--amend", "--message", "Three")
    assert history() == lasting
    for damage in ("", "[]", '{"a": 1}'):
        project.write(".git/ruledout/commits.json", damage)
        assert history() == lasting

    project.git("clone", "--quiet", "--depth=1", project.root.as_uri(), "../shallow")
    shallow = project.at(project.root.parent / "shallow")
    history(shallow)
    shallow.git("fetch", "--quiet", "--unshallow")
    assert history(shallow) == lasting


def test_an_import_of_many_records_explains_no_line(project):
    for number in range(21):
        project.record(f"imported-{number}")
    commit = append(project, "one", "Import")
    assert runs(project, FILE) == [(1, 1, commit, {})]


def test_awkward_files_and_mistakes(project):
    odd = "-señal [id].ts"
    commit = append(project, "\x1b]0;title\x07one\r\n\ftwo\r", "Odd \x1b[31mname", odd)
    assert runs(project, f"./{odd}:2-99") == [(2, 2, commit, {})]
    assert "\x1b" not in project.run("blame", "--", odd).stdout
    project.write("new.ts", "one\n")
    project.write("empty.ts", "")
    assert runs(project, "new.ts") == [(1, 1, None, {})]
    assert runs(project, "empty.ts") == []

    assert "ends at line 1" in project.run("blame", "new.ts:2", exits=1).stderr
    assert "lower one comes first" in project.run("blame", "new.ts:3-2", exits=2).stderr
    assert "Try `ruledout why .`" in project.run("blame", ".", exits=1).stderr
    project.write("my docs/a.md", "")
    assert 'Try `ruledout why "my docs"`' in project.run("blame", "my docs", exits=1).stderr
    for missing in ("gone.ts", "../home"):
        assert "is no file in this repository" in project.run("blame", missing, exits=1).stderr

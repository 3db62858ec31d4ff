"""A malformed check is refused when written. In a file, it costs only itself."""

import json

from tests.rules.trials import stopped_among
from tests.support.claude_hook import ClaudeHook

MALFORMED = [
    ({"comand": "npm"}, "`comand` is no kind of check. Did you mean `command`?"),
    ({"command": "npm", "unles": "npm view"}, "has no key `unles`. Did you mean `unless`?"),
    ({"command": "npm ci && ls"}, "is more than one command"),
    ({"command": "\u201cnpm ci\u201d"}, "has a typographic \u201c"),
    ({"command": "git push \u2013force"}, "has a typographic \u2013"),
    ({"edit": "\u2018src/gen/**\u2019"}, "has a typographic \u2018"),
    ({"command": "$ npm ci"}, "starts with a shell's prompt"),
    ({"command": "npm", "symbol": "a"}, "has both `command` and `symbol`"),
    ({"regex": "(open"}, "`regex: (open` is no regex"),
    ({"regex": "(a{200}){200}"}, "repeats too often"),
    ({"regex": "a*"}, "matches the empty text"),
    ({"text": "a", "within": "comments"}, "Did you mean `comment`?"),
    ({"symbol": "a + b"}, "is no name"),
    ({"import": "a/*/b"}, "is no module or path"),
    ({"import": "a", "unless": "a/*"}, "lets all of `a` pass"),
    ({"read": "~/.ssh/*"}, "`~/.ssh/*` is outside the repository"),
    ({"change": "gen/**"}, "`change` needs `without`"),
    ({"edit": "a", "except_tests": "perhaps"}, "`except_tests` must be true or false"),
    ({"rule": {"kind": "no_such_kind"}, "language": "python"}, "ast-grep refuses the `rule`"),
    ({"pattern": "eval($$$)"}, "`pattern` needs `language`"),
]


def test_each_is_refused_with_its_key_and_cure(project):
    options = [part for check, _ in MALFORMED for part in ("--forbid", json.dumps(check))]
    refusal = project.run("add", "Rules", "--why", "We agreed", *options, exits=1).stderr
    assert [cure for _, cure in MALFORMED if cure not in refusal] == []
    assert project.states() == {}


def test_in_a_file_each_is_named_and_the_other_checks_hold(project):
    project.record("rules", forbid=[*(check for check, _ in MALFORMED), {"command": "yarn"}])
    project.commit("Record")

    assert stopped_among(project, ["yarn", "npm view"]) == ["yarn"]
    start = ClaudeHook(project).start()
    assert "Rules" in start.context
    assert "`comand` is no kind of check" in start.notice
    doctor = project.run("doctor", exits=None).stdout
    assert [cure for _, cure in MALFORMED if cure not in " ".join(doctor.split())] == []
    assert "`comand` is no kind of check" in project.run("check").stderr


def test_checks_are_read_as_people_type_them(project):
    text = (
        "\ufeff---\ntitle: Rules\ncreated: 2026-03-02\nForbid:\n  - Command: git push --force\n"
        "  - edit: *.lock\n  - {symbol: eval, Except_Tests: Yes}\n"
        '  - create: "src\\tests"\n---\n\n## Why\nWe agreed.\n'
    )
    project.write(".decisions/rules.md", text.replace("\n", "\r\n"))
    project.write("a.lock", "")
    project.commit("Record")
    stop = ["git push -f", ("a.lock", "b"), ("a.js", "eval(a)"), ("src/tests/a.txt", "a")]
    assert stopped_among(project, [*stop, ("a.test.js", "eval(a)")]) == stop


def test_a_regex_that_would_never_end_is_given_up_and_the_user_is_told(project):
    project.record("slow", forbid=[{"regex": r"^(a|a?)+(\w+)*$(?<!a)b"}, {"text": "TODO"}])
    agent = ClaudeHook(project)
    reply = agent.write("a.txt", "a" * 5000 + "!b")
    assert (reply.denial, "could not check a.txt" in reply.notice) == ("", True)
    assert agent.write("a.txt", "a" * 5000 + "!b TODO").denial


def test_a_path_in_the_home_folder_is_refused_after_the_shell_has_expanded_it(project):
    done = project.run("forbid", "read", project.home / ".ssh", "--why", "Keys", exits=1)
    assert "`~/.ssh` is outside the repository" in done.stderr
    assert project.json("rule", "Never read `~/.aws/credentials`", "--yes")["forbid"] == []


def test_a_symbol_that_only_comments_have_is_doubted(project):
    told = project.run("forbid", "symbol", "@ts-ignore", "--why", "It hides errors").stdout
    assert "usually written in a comment" in told
    assert "usually written in a comment" in project.run("doctor", exits=None).stdout

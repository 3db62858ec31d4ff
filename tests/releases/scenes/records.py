"""The scene for records in every state, the inbox, the ledger and the commands that use them."""

import json

from tests.releases.scenes.common import hook_step, run_all
from tests.support.claude_hook import ClaudeHook

_EVERY_FIELD = """add "Keep sessions in Postgres" --id sessions --type decision
    --why "Redis failover took 8 s: too slow"
    --decision "One table, with an index on expiry." --consequences "A nightly job deletes old rows."
    --scope src/auth,!src/auth/legacy --rejects redis --alternative "memcached: it loses sessions on restart"
    --enforce block --revisit "failover is under 1 s" --lapses-when path_exists:infra/redis.tf --ttl 200
    --supersedes cookies --evidence pr:412 --evidence https://example.com/incidents/7 --tags auth,storage
    --keywords login --author "Dev" --source "design review" --quote "No Redis. Use Postgres." --confidence high"""
_ADR = "# 1. Use REST\n\nDate: 2024-01-10\n\n## Status\n\nAccepted\n\n## Decision\n\nREST, since clients cache it.\n"
_WHYNOT_RECORD = (
    "---\nid: 0010\ntitle: 不用 ORM\ntype: rejected\ncreated: 2025-06-01\n---\n\n## 为什么\n查询太慢。\n"
)
_RULES = "- Never use dayjs.\n- Do not edit `src/gone/`.\n"


def records(project, _model):
    """Records with every key, section and state, the inbox, the ledger, and each command that uses them."""
    _make_history(project)
    _record(project)
    hook = ClaudeHook(project)
    hook.prompt("Validate the signup form with yup")
    for _ in ("stopped", "pushed through"):
        hook.bash("npm install yup")
    return [
        *_reading(),
        *_guarding(project),
        *_checking_a_branch(),
        *_changing(),
        *_lapsing(),
        *_failing(),
    ]


def _manifest(*names, react="18.2.0"):
    return json.dumps({"dependencies": {"react": react, **dict.fromkeys(names, "1.0.0")}}) + "\n"


def _make_history(project):
    project.write("AGENTS.md", _RULES)
    project.write("CLAUDE.md", "- Always use dayjs for dates.\n")
    project.write("src/billing/old.ts", "export const rate = 1;\n")
    project.write("package.json", _manifest("moment", "request", "webpack"))
    project.commit("Add the shop")
    project.write("package.json", _manifest("dayjs", "request", "webpack"))
    project.commit("Replace moment with dayjs\n\nmoment is unmaintained, and too heavy for the bundle.")
    project.write("package.json", _manifest("dayjs", "got", "webpack"))
    project.commit("Replace request with got\n\nrequest leaks sockets.")
    project.write("src/auth/session.ts", "export const store = 'postgres';\n")
    project.commit("Store sessions\n\nDecision: sessions")


def _record(project):
    project.write("docs/adr/0001-use-rest.md", _ADR)
    project.write(".decisions/0010-不用-orm.md", _WHYNOT_RECORD)
    run_all(
        project,
        "init --host none",
        'add "Keep sessions in cookies" --id cookies --why "no server state" --created 2026-01-05',
        _EVERY_FIELD,
        'reject yup --use zod --why "weaker type inference" --lapses-when dependency_missing:webpack',
        'add "Money is integer cents" --type constraint --why "floats round" --expires never '
        "--forbid 'typescript:parseFloat($$$)' --scope src/billing --lapses-when path_missing:src/billing/old.ts",
        'reject enzyme --why "no adapter" --enforce off --lapses-when dependency:react>=19 --ttl 10',
        'reject lodash --why "too large" --created 2025-06-01',
        'reject axios --why "fetch is enough"',
        "retire axios",
        'reject graphql --why "one client only" --status proposed --created 2026-02-01',
        'reject kafka --why "no one can run it" --status proposed',
        "retire kafka",
        "renew use-rest 0010 --days 60",
    )
    (mined,) = project.json("mine", "--limit", "1")["records"]
    (project.root / mined["file"]).unlink()  # now only `mine`'s own list knows of it


def _reading():
    return [
        {"about": "the ledger gives the same counts", "run": "stats --json"},
        {"about": "every record reads the same, the inbox included", "run": "list --all --json"},
        {"run": "show cookies --json"},
        {"run": "why src/auth/session.ts --json", "prose": ["matched"]},
        {
            "about": "a keyword finds its record",
            "run": "check login --tags auth --json",
            "prose": ["matched"],
        },
        {"run": "blame src/auth/session.ts:1 --json", "prose": ["matched"]},
        {"run": "stale --strict --format json", "exits": 1},
        {"run": "audit --json"},
        {"run": "report --json"},
        {"read": "ruledout-report.html", "says": ["Keep sessions in Postgres"], "omits": ["graphql"]},
    ]


def _guarding(project):
    def tool(name, arguments, **step):
        fields = {"tool_name": name, "tool_input": arguments, "tool_use_id": step["about"]}
        return hook_step(project, "PreToolUse", fields, **step)

    code = {"file_path": str(project.root / "src/billing/total.ts"), "content": "parseFloat(price);\n"}
    return [
        tool("Write", code, about="`forbid` stops an edit", says=["floats round"]),
        tool(
            "Bash",
            {"command": "npm install lodash axios graphql kafka enzyme"},
            about="what is expired, retired, proposed or not enforced stops nothing",
            omits=["deny"],
        ),
    ]


def _checking_a_branch():
    return [
        {"git": "add --all"},
        {"git": "commit --message 'Add the records'"},
        {"git": "switch --create feature"},
        {"write": {"src/auth/cache.ts": 'import "redis";\nimport "yup";\n'}},
        {"git": "add --all"},
        {"git": "commit --message Cache --message 'Decision-Exception: use-zod-not-yup the SDK needs it'"},
        {"git": "rm .decisions/2026-03-02-money-is-integer-cents.md"},
        {"run": "check --strict --json", "exits": 1},
        {
            "run": "check --fail-on-block --format github",
            "exits": 1,
            "says": ["::error file=src/auth/cache.ts,line=1"],
        },
        {"git": "reset --hard"},
    ]


def _changing():
    return [
        {"about": "a proposal leaves the inbox", "run": "accept graphql --json"},
        {"run": "renew lodash --json"},
        {"run": "retire use-rest --json"},
        {"run": 'add --title "No jQuery" --why "the DOM is enough" --json'},
        {"run": 'reject left-pad --use padStart --why "it is built in" --json'},
        {"about": "what the release proposed is not proposed again", "run": "mine --json"},
    ]


def _lapsing():
    return [
        {"write": {"infra/redis.tf": "", "package.json": _manifest(react="19.0.0")}},
        {"git": "rm src/billing/old.ts"},
        {"about": "each kind of tripwire fires", "run": "stale --json"},
    ]


def _failing():
    return [
        {"write": {".decisions/broken.md": "---\ntitle: Broken\ncreated: never ever\n---\n"}},
        {
            "run": "doctor --json",
            "exits": 1,
            "prose": ["problems", "advice", "capture", "last_fired", "likely_cause"],
        },
        {"run": "show no-such-record", "exits": 1},
        {"run": "list --no-such-flag", "exits": 2},
        {"about": "a hook always exits 0", "run": "hook no-such-host --no-such-flag"},
    ]

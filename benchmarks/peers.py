"""The peers that the benchmarks run, installed from their registries and given the same records."""

import json
import platform
import re
import subprocess

from benchmarks.installing import install_into
from benchmarks.stores import FILE

_SEED_SELVEDGE = """
import json, sys
from selvedge.models import ChangeEvent
from selvedge.storage import SelvedgeStorage
rows = json.load(sys.stdin)
SelvedgeStorage(".selvedge/selvedge.db").log_event_batch(
    ChangeEvent(entity_path=path, change_type="modify", reasoning=why) for path, why in rows
)
"""
_QUIET = {"SELVEDGE_NO_TELEMETRY": "1", "SELVEDGE_NO_UPDATE_CHECK": "1", "CI": "1"}
_RULEWARDEN_BATCH = """
import json, sys
from click.testing import CliRunner
from rulewarden.cli import main
for arguments, stdin in json.load(sys.stdin):
    done = CliRunner().invoke(main, arguments, input=stdin, catch_exceptions=False)
    assert done.exit_code == 0, done.output
    print(json.dumps(done.stdout))
"""
_RULES_IN_A_FILE = 500
"""rulewarden refuses a file of over 1 MB."""


def install(folder):
    install_into(folder / "selvedge", "selvedge==0.3.17")
    install_rulewarden(folder)
    subprocess.run(
        [
            "npm",
            "install",
            "--prefix",
            folder / "adrkit",
            "--ignore-scripts",
            "--silent",
            "@adrkit/cli@0.13.0",
            f"{_node()}@22",
        ],
        check=True,
    )


def install_rulewarden(folder):
    install_into(folder / "rulewarden", "rulewarden==0.1.1")


def selvedge(folder, project, store):
    """The command for its before-tool hook."""
    project.extra_env |= _QUIET
    project.write(".selvedge/config.toml", '[hook]\nwatch_globs = ["services/**"]\n')
    rows = [((*record.scope, "services")[0].partition("/*")[0], record.why) for record in store]
    project.call(folder / "selvedge/bin/python", "-c", _SEED_SELVEDGE, stdin=json.dumps(rows))
    return [folder / "selvedge/bin/selvedge-hook", "pretooluse"]


def adrkit(folder, project, store):
    """The command that explains a path."""
    for number, record in enumerate(store, 1):
        keys = {"schemaVersion": "0.1.0", "id": f"{number:04}", "title": record.title, "status": "accepted"}
        keys |= {"date": record.created, "deciders": ["@team"]}
        keys["affects"] = [{"type": "path", "pattern": pattern} for pattern in record.scope]
        front = "".join(f"{key}: {json.dumps(value)}\n" for key, value in keys.items())
        project.write(
            f"peer-records/{number:04}-record.md", f"---\n{front}---\n\n## Context\n\n{record.why}\n"
        )
    modules = folder / "adrkit/node_modules"
    return [
        modules / _node() / "bin/node",
        modules / "@adrkit/cli/dist/index.js",
        "explain",
        FILE,
        "--dir",
        "peer-records",
    ]


def rulewarden(folder, project, store):
    """The command for its hook. It reads every rule on each call, so it gets the fewest that do the job."""
    replaced = {old for record in store for old in record.supersedes}
    in_force = [
        record
        for record in store
        if record.status == "live" and record.expires_on > project.today and record.id not in replaced
    ]
    rules = [rule for record in in_force for rule in _rules_on_code(record)]
    # Its rules on commands take no paths, so one for each package stands for all the records that reject it.
    rules += map(_rule_on_installing, sorted({name for record in in_force for name in record.rejects}))
    shared = {"severity": "required", "decidability": "deterministic"}
    rules = [{"id": f"R{number}", **shared, **rule} for number, rule in enumerate(rules)]
    for start in range(0, len(rules), _RULES_IN_A_FILE):
        part = {"version": 1, "rules": rules[start : start + _RULES_IN_A_FILE]}
        project.write(f"rules/from-{start}.yaml", json.dumps(part))
    program = folder / "rulewarden/bin/rulewarden"
    project.call(program, "lock", "--ci")
    return [program, "hook", "claude-code", "--root", project.root]


def _rules_on_code(record):
    """Regexes on added lines, since it parses only Python."""
    banned = [(name, f"[\"']{re.escape(name.lower())}[\"'/]", f"'{name.lower()}'") for name in record.rejects]
    called = (check["pattern"].removesuffix("($$$)") for check in record.forbid)
    banned += [(name, rf"\b{name}\(", f"{name}(x)") for name in called]
    globs = [glob for pattern in record.scope for glob in _plain_globs(pattern)]
    return [
        {
            "title": record.title,
            "message": f"Drop {name}.",
            **({"applies_to": globs} if globs else {}),
            "check": {"engine": "regex", "pattern": pattern},
            "fixtures": {"fail": [example], "pass": ["x"]},
        }
        for name, pattern, example in banned
    ]


def _plain_globs(pattern):
    """Its globs have no braces, and a folder's name does not cover what is in it."""
    stem, brace, endings = pattern.removesuffix("}").partition("{")
    if brace:
        return [stem + ending for ending in endings.split(",")]
    return [pattern if "*" in pattern else f"{pattern}/**"]


def _rule_on_installing(name):
    pattern = rf"\b(npm|pnpm|yarn) (install|i|add)\b[^;&|]* {re.escape(name.lower())}\b"
    return {
        "title": f"{name} was rejected",
        "message": f"Drop {name}.",
        "scope": "command",
        "check": {"engine": "regex", "on": "command", "pattern": pattern},
        "fixtures": {"fail": [f"npm i {name.lower()}"], "pass": ["npm i"]},
    }


def rulewarden_denials(folder, project, sentence, calls):
    """Have it compile the sentence, and return what its hook says against each (tool, arguments), or "".

    Of its starter rules it gets only those on secrets: the others stop edits whatever the sentence says.
    All goes through its own command line, but in one process, which saves most of the time.
    """
    with (project.root / "CLAUDE.md").open("a", encoding="utf-8") as instructions:
        instructions.write(f"\n- {sentence}\n")
    runs = [(["init", "--packs", "secrets", "--no-claude", "--no-git-hooks", "--lock"], "")]
    for number, (tool, arguments) in enumerate(calls):
        event = {"hook_event_name": "PreToolUse", "tool_name": tool, "tool_input": arguments}
        runs.append((["hook", "claude-code"], json.dumps(event | {"session_id": f"session-{number}"})))
    done = project.call(folder / "rulewarden/bin/python", "-c", _RULEWARDEN_BATCH, stdin=json.dumps(runs))
    replies = [json.loads(json.loads(line) or "{}") for line in done.stdout.splitlines()[1:]]
    told = [reply.get("hookSpecificOutput", {}).get("permissionDecisionReason", "") for reply in replies]
    # It also denies when it cannot load or run its rules, which must not pass for a verdict.
    assert not any("[RW-" in denial or "failing closed" in denial for denial in told), told
    return told


def _node():
    return f"node-linux-{'x64' if platform.machine() == 'x86_64' else 'arm64'}"

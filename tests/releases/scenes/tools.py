"""The scene for the MCP tools."""

from tests.releases.scenes.common import run_all

_PORQUE_CONFIG = '{"decisionsDir": "decisions", "contextFiles": ["CLAUDE.md"], "lang": "es"}\n'
_PORQUE_RECORD = """\
---
id: 2025-01-10-usar-postgres
title: Usar Postgres
date: 2025-01-10
status: active
scope:
  - src/db
---

# Usar Postgres

## Por qué

Necesitamos transacciones.
"""
_EVERY_ARGUMENT = {
    "title": "Queue jobs in Postgres",
    "why": "One database to run",
    "type": "decision",
    "decision": "Use SKIP LOCKED.",
    "alternatives": [{"option": "RabbitMQ", "reason": "one more service"}],
    "consequences": "Workers poll.",
    "scope": ["src/jobs"],
    "rejects": "amqplib, bull",
    "forbid": [{"pattern": "new Queue($$$)", "language": "typescript"}],
    "revisit_when": "over 1,000 jobs a second",
    "lapses_when": {"path_exists": "infra/rabbit.tf"},
    "ttl_days": 30,
    "supersedes": ["cron"],
    "evidence": ["pr:500"],
    "tags": ["jobs"],
    "keywords": ["worker"],
    "author": "Dev",
    "source": "chat",
    "confidence": "medium",
}
_EVERY_PORQUE_ARGUMENT = {
    "title": "Usar SQLite",
    "decision": "Un solo archivo.",
    "why": "Hay un solo proceso.",
    "scope": ["src/db"],
    "alternatives": [{"option": "MySQL", "reason": "otro servidor"}],
    "consequences": "Sin réplicas.",
    "tags": ["datos"],
    "supersedes": "2025-01-10-usar-postgres",
}


def tools(project, _model):
    """The MCP tools, in a Porque store that the release has used, where Porque's are served too."""
    project.write(".porque.json", _PORQUE_CONFIG)
    project.write("decisions/2025-01-10-usar-postgres.md", _PORQUE_RECORD)
    run_all(
        project,
        "init --host none",
        "renew usar-postgres",
        'add "Run jobs from cron" --id cron --why "there are two" --scope src/jobs --tags jobs',
        'reject lodash --why "too large" --created 2025-06-01',
    )
    filters = {"path": "src/jobs", "tags": ["jobs"], "type": "decision"}
    calls = [
        {"tool": "decisions_check", "arguments": {}, "says": ["Usar Postgres"], "omits": ["lodash"]},
        {"tool": "decisions_check", "arguments": {"query": "cron"}, "says": ["there are two"]},
        {"tool": "decisions_check", "arguments": filters, "says": ["there are two"], "omits": ["Postgres"]},
        {"tool": "decisions_stale", "arguments": {}, "says": ["1"], "omits": ["lodash"]},
        {"tool": "decisions_record", "arguments": _EVERY_ARGUMENT},
        {"tool": "decisions_record", "arguments": {"title": "No reason"}},
        {"tool": "porque_why", "arguments": {"query": "src/db"}, "says": ["Necesitamos transacciones."]},
        {"tool": "porque_record", "arguments": _EVERY_PORQUE_ARGUMENT},
    ]
    return [
        {"about": "it acts by the consent that the release stored", "mcp": "mcp --user", "calls": calls},
        {"about": "each argument is in its record", "run": "list --all --json"},
        {"read": "CLAUDE.md", "says": ["Usar SQLite"], "omits": ["Usar Postgres"]},
    ]

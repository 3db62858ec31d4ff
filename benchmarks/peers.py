"""The two peers that the speed benchmark runs, installed from their registries and given the same records."""

import json
import platform
import subprocess
import sys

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


def install(folder):
    subprocess.run([sys.executable, "-m", "venv", folder / "selvedge"], check=True)
    subprocess.run([folder / "selvedge/bin/pip", "install", "-q", "selvedge==0.3.17"], check=True)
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


def _node():
    return f"node-linux-{'x64' if platform.machine() == 'x86_64' else 'arm64'}"

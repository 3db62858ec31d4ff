"""Pin the installed release: run every scene with it, and write tests/releases/VERSION."""

import shlex
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

import yaml

from tests.releases import snapshot
from tests.releases.replay import replay
from tests.releases.scenes import capture, checks, config, personal, records, setup, tools
from tests.releases.steps import connect, perform
from tests.support.project import Project
from tests.support.scripted_model import ScriptedModel


def commands(_project, _model):
    """Every command's flags and arguments."""
    return [{"commands": True}]


# Each uses the release in a scratch repository, and returns the steps to take from there.
SCENES = (
    commands,
    records.records,
    checks.checks,
    config.config,
    personal.personal,
    tools.tools,
    capture.capture,
    setup.init,
    setup.init_user,
)
_FOR_THIS_SYSTEM_ALONE = (personal.personal, setup.init, setup.init_user)
"""They need sh, or folders that differ by system."""


def main():
    folder = Path(__file__).with_name(version("ruledout"))
    if folder.exists():
        sys.exit(f"{folder}: this version is pinned already. Raise the version in pyproject.toml first.")
    recorded = {}
    for scene in SCENES:
        print(f"Recording {scene.__name__}", file=sys.stderr)
        recorded[scene.__name__] = _record(scene)
    if unpinned := _unpinned(recorded):
        sys.exit(f"No step uses {', '.join(unpinned)}. Add one in tests/releases/scenes, and run this again.")
    folder.mkdir()
    for name, scene in recorded.items():
        (folder / f"{name}.yaml").write_bytes(_as_yaml(scene).encode())
    print(f"Pinned {folder}. Commit it with the release.")


def _record(scene):
    """Return the scene with the release's answers, once it has given the same ones from the unpacked copy."""
    with tempfile.TemporaryDirectory() as name, ScriptedModel() as model:
        scratch = Path(name)
        project = Project.create(scratch / "recorded")
        connect(project, model)
        steps = scene(project, model)
        recorded = {"about": scene.__doc__, "today": project.today}
        if scene in _FOR_THIS_SYSTEM_ALONE:
            recorded["platform"] = sys.platform
        recorded["stored"] = snapshot.pack(project)
        recorded["steps"] = [_with_answer(step, project, model) for step in steps]
        recorded = snapshot.with_placeholders(recorded, project)

        for own_path in (scratch.name, sys.prefix):
            assert own_path not in repr(recorded), (
                f"{scene.__name__} holds a path of this machine: {own_path}"
            )
        replay(yaml.safe_load(_as_yaml(recorded)), scratch / "replayed-elsewhere", model)
    return recorded


def _with_answer(step, project, model):
    answer = perform(step, project, model)
    return {**step, "answer": answer} if answer else step


def _unpinned(recorded):
    """Return the commands whose JSON no step has printed, and the tools that no step has called."""
    steps = [step for scene in recorded.values() for step in scene["steps"]]
    used = {call["tool"] for step in steps for call in step.get("calls", ())}
    for step in steps:
        if "run" in step and "answer" in step:
            used.add(f"ruledout {shlex.split(step['run'])[0]}")
    offered = set()
    for step in steps:
        for name, parameters in step.get("answer", {}).get("parameters", {}).items():
            if "mcp" in step or "--json" in parameters:
                offered.add(name)
    return sorted(offered - used)


class _Dumper(yaml.SafeDumper):
    """Write a file's text as a block, and repeat a value in full."""

    def ignore_aliases(self, _value):
        return True

    def represent_text(self, text):
        return self.represent_scalar("tag:yaml.org,2002:str", text, style="|" if "\n" in text else None)


_Dumper.add_representer(str, _Dumper.represent_text)


def _as_yaml(scene):
    text = yaml.dump(
        scene, Dumper=_Dumper, sort_keys=False, allow_unicode=True, default_flow_style=None, width=110
    )
    return f"# Written by `make pin-release`. tests/releases/steps.py explains the steps.\n{text}"


if __name__ == "__main__":
    main()

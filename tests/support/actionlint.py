"""The real actionlint, and the workflows that the docs give."""

import os
import re
import shutil
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]


def documented_workflow(page):
    text = (CHECKOUT / "docs" / page).read_text("utf-8")
    return next(block for block in re.findall(r"(?s)```yaml\n(.*?)```", text) if "jobs:" in block)


def lint_workflow(project, workflow, exits=0):
    """What actionlint prints about it, as a workflow of that project."""
    path = os.pathsep.join((str(CHECKOUT / ".tools/bin"), os.environ["PATH"]))
    program = shutil.which("actionlint", path=path)
    assert program, "actionlint is neither on PATH nor in .tools/bin: run `bash .ci/run` once"
    return project.call(program, project.write(".github/workflows/linted.yml", workflow), exits=exits).stdout

"""Every action of the benchmark gets its label."""

import pytest

from benchmarks.guard import read_cases
from benchmarks.rules import CASE_FILES, lay_out
from tests.guard.batch import denials
from tests.support.project import Project


@pytest.mark.parametrize("path", CASE_FILES, ids=lambda path: path.stem)
def test_each_action_gets_its_label(path, tmp_path):
    labels, calls = [], []
    for case in read_cases(path):
        project = Project.create(tmp_path, case["id"])
        for should_stop, tool, arguments in lay_out(case, project):
            labels.append(should_stop)
            calls.append((project.root, tool, arguments))
    outcomes = zip(calls, labels, denials(project, calls), strict=True)
    assert [(call[0].name, call[2]) for call, label, denial in outcomes if bool(denial) != label] == []

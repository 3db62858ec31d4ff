"""From its sentence alone, no rule of the benchmark stops a near miss, and most stop what they should."""

import pytest

from benchmarks.guard import read_cases
from benchmarks.rules import CASE_FILES, calls_of
from ruledout.compiler.outline import Outline
from ruledout.compiler.plain import compile_plainly
from ruledout.records.render import render
from ruledout.repo.root import find_repo
from tests.guard.batch import denials
from tests.support.project import Project


@pytest.mark.parametrize("path", CASE_FILES, ids=lambda path: path.stem)
def test_no_near_miss_is_stopped(path, tmp_path):
    labels, calls = [], []
    for case in read_cases(path):
        project = Project.create(tmp_path, case["id"], git=False)
        for file, text in case["files"].items():
            project.write(file, text)
        draft = compile_plainly(case["sentence"], Outline(find_repo(str(project.root))))
        if draft.forbid or draft.rejects:
            assert case["kind"] != "judgement", case["sentence"]
            project.write(".decisions/rule.md", render(draft.but(created=project.today)))
            for should_stop, tool, arguments in calls_of(case, project):
                labels.append(should_stop)
                calls.append((project.root, tool, arguments))
    stopped = [
        (call, label)
        for call, label, denial in zip(calls, labels, denials(project, calls), strict=True)
        if denial
    ]
    assert [call for call, label in stopped if not label] == []
    assert len(stopped) > sum(len(case["stop"]) for case in read_cases(path)) * 0.45

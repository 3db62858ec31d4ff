"""Every case of the benchmark gets its label."""

import pytest

from benchmarks.guard import CASE_FILES, lay_out, read_cases
from tests.guard.batch import denials
from tests.support.project import Project


@pytest.mark.parametrize("path", CASE_FILES, ids=lambda path: path.stem)
def test_each_case_gets_its_label(path, tmp_path):
    cases, calls = read_cases(path), []
    for case in cases:
        project = Project.create(tmp_path, case["id"], git=False)
        calls.append((project.root, *lay_out(case, project)))
    outcomes = zip(cases, denials(project, calls), strict=True)
    assert [(c["id"], c["why"]) for c, denial in outcomes if bool(denial) != (c["expect"] == "flag")] == []

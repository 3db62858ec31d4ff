"""The scheduled job in the docs, and our own CI."""

import pytest

from tests.support.actionlint import CHECKOUT, documented_workflow, lint_workflow

pytestmark = pytest.mark.tools


def test_actionlint_accepts_the_scheduled_job(project):
    workflow = documented_workflow("review.md")

    assert lint_workflow(project, workflow) == ""
    assert "invalid CRON format" in lint_workflow(project, workflow.replace('cron: "', 'cron: "x'), exits=1)


def test_actionlint_accepts_our_ci(project):
    assert lint_workflow(project, (CHECKOUT / ".github/workflows/ci.yml").read_text("utf-8")) == ""

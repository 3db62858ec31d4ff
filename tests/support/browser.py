"""Real browsers, and a store large enough to strain a page."""

import shutil
from contextlib import contextmanager
from datetime import date, timedelta

from playwright.sync_api import sync_playwright


@contextmanager
def chromium():
    program = shutil.which("chromium")
    assert program, "chromium is not on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@contextmanager
def firefox():
    """The system's own Firefox, which Playwright drives through WebDriver BiDi."""
    program = shutil.which("firefox") or shutil.which("firefox-esr")
    assert program, "firefox is not on PATH"
    with sync_playwright() as playwright:
        yield playwright.firefox.launch(channel="moz-firefox", executable_path=program)


def write_many_records(project, number):
    """Over three years, so in every state; each tenth replaces the one before."""
    record_id = None
    for index in range(number):
        created = date.fromisoformat(project.today) - timedelta((number - index) * 1100 // number)
        reason = f"Service {index} timed out under **peak load**, and `queue-{index % 37}` kept growing. " * 4
        options = f"- **library-{index}**: too slow\n- **A rewrite**: too costly\n"
        record_id = project.record(
            f"use-tool-{index}-for-service-{index % 50}",
            f"## Why\n{reason}\n\n## Rejected alternatives\n{options}",
            created=created.isoformat(),
            type=("decision", "rejected", "constraint")[index % 3],
            scope=[f"services/{index % 50}/**"],
            tags=[f"team-{index % 12}"],
            revisit_when="the load halves",
            supersedes=[record_id] if index % 10 == 9 else [],
        )

"""A browser at the report. It is Chromium, unless `TEST_BROWSER=firefox`."""

import pytest

from tests.report.reading import IS_FIREFOX
from tests.support.browser import chromium, firefox

NO_EMULATION = dict.fromkeys(("color_scheme", "reduced_motion", "forced_colors", "contrast"), "null")


@pytest.fixture(scope="module")
def browser():
    with firefox() if IS_FIREFOX else chromium() as browser:
        yield browser


@pytest.fixture
def visit(project, browser):
    """Every visit ends by checking that the page asked for nothing and complained of nothing."""
    url = (project.root / "ruledout-report.html").as_uri()
    requests, complaints, pages = set(), [], []

    def open_page(fragment="", *flags, **options):
        project.run("report", *flags)
        if IS_FIREFOX and options.keys() - {"viewport"}:
            pytest.skip("Playwright cannot emulate this in the system's Firefox")
        page = browser.new_page(**options, **(NO_EMULATION if IS_FIREFOX else {}))
        pages.append(page)
        page.on("request", lambda request: requests.add(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(str(error)))
        page.goto(url + fragment)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert {request.partition("#")[0] for request in requests} <= {url}
    assert complaints == []


@pytest.fixture
def shop(project):
    redis = project.record("redis", created="2025-06-02", title="Sessions in Redis")
    project.record(
        "postgres",
        f"## Why\nFailover, unlike [before]({redis}.md).\n\n## Rejected alternatives\n- **Redis**: took `8 s`\n",
        created="2025-11-20",
        title="Sessions in Postgres",
        supersedes=redis,
        tags=["storage"],
    )
    project.record("zod", "## Why\nValidación.\n", created="2025-09-10", rejects=["yup"])
    project.record("moment", created="2025-10-01", type="rejected", title="No moment")

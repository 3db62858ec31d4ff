"""Draw the manual's picture of the report, where Chromium is installed.

python -m scripts.report_picture
"""

import shutil
import tempfile
from pathlib import Path

from tests.support.browser import chromium
from tests.support.project import Project

PICTURE = Path(__file__).parent.parent / "docs/report.png"
TYPED = "src/api/orders.ts"


def furnish(project):
    for name in ("orders", "users", "carts"):
        project.write(f"src/api/{name}.ts", 'import * as yup from "yup";\n')
    project.record(
        "validate-with-zod",
        "## Why\nThe handlers' types come from the schemas.\n",
        created="2025-12-08",
        scope=["src/api/**"],
        rejects=["yup"],
        instead="Write a zod schema",
    )
    project.record(
        "no-console-log",
        "## Why\nIt has no request id.\n",
        title="Log through the logger",
        created="2025-09-12",
        scope=["src/**"],
        forbid=[{"symbol": "console.log"}],
        instead="Call `log.info`",
    )
    project.record(
        "never-force-push",
        "## Why\nA day of work was lost.\n",
        title="Never force-push",
        created="2025-10-20",
        type="constraint",
        forbid=[{"command": "git push --force"}],
        enforce="block",
    )
    project.record("do-not-use-moment", created="2025-11-05", type="rejected", rejects=["moment"])
    project.record("style-with-css-modules", created="2026-01-15", scope=["web/**"])
    project.commit("Add the API")


def main():
    if not shutil.which("chromium"):
        print(f"{PICTURE.name} is left as it is, since chromium is not on PATH.")
        return
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        project = Project.create(Path(folder))
        furnish(project)
        page = browser.new_page(viewport={"width": 880, "height": 640})
        page.goto(f"{Path(project.json('report', '--scan')['file']).as_uri()}#/timeline?query={TYPED}")
        box = page.locator("main").bounding_box()
        top, bottom = 24, box["y"] + box["height"] + 16
        page.screenshot(
            path=PICTURE, full_page=True, clip={"x": 0, "y": top, "width": 880, "height": bottom - top}
        )


if __name__ == "__main__":
    main()

"""A path that is typed into the page gives the records that `why PATH` gives."""

import os
import random

import pytest
from playwright.sync_api import expect

from tests.report.reading import search, titles

pytestmark = pytest.mark.tools
SEEDS = range(int(os.environ.get("TEST_SEEDS", "1")))
FOLDERS = ["src", "api", "api-legacy", "v1.2", "[id]", "Año"]
FILES = ["a.ts", "b.test.ts", "d.tsx", "Makefile", ".env", "[id].ts", "😀.ts", "my notes.md"]
WILDCARDS = [
    "*",
    "**",
    "**",
    "*.ts",
    "*.test.*",
    "?.ts",
    "api*",
    "{src,api}",
    "*.{ts,tsx}",
    "[a-c]*",
    "[!a]*",
    "[id].*",
]
SHOWN = "() => [...document.querySelectorAll('.timeline .shown a')].map(row => row.hash.slice(1))"


def some_path(draw, *more_names):
    folders = draw.choices([*FOLDERS, *more_names], k=draw.randint(0, 2))
    return "/".join([*folders, draw.choice([*FILES, *more_names] if draw.random() < 0.7 else FOLDERS)])


def some_scope(draw):
    signs = draw.choices(["", "", "", "/", "!"], k=draw.choice([0, 1, 1, 2, 2, 3, 3]))
    return [sign + some_path(draw, *WILDCARDS) for sign in signs]


@pytest.mark.parametrize("seed", SEEDS)
def test_any_path_gives_what_why_gives(project, visit, seed):
    draw = random.Random(seed)
    for number in range(90):
        fate = draw.choice(
            [{}] * 6
            + [{"status": "retired"}, {"expires_on": "2026-01-01"}, {"supersedes": f"r{number // 2}"}]
        )
        project.record("record", id=f"r{number}", scope=some_scope(draw), **fate)
    files = sorted(
        {f"{some_path(draw).rpartition('/')[0] or '.'}/{draw.choice(FILES[:5])}" for _ in range(12)}
    )
    files = [file for file in (*files, "src/my notes.md", "src/v1.2/Makefile") if project.write(file, "")]
    project.commit("Add files")
    page = visit()
    typed = [".", "src/", "src/v1.2", "./src//api/../v1.2\\Makefile", *files[-6:]]
    typed += [f"./{some_path(draw)}" for _ in range(14)]
    for path in typed:
        told = [record["id"] for record in project.json("why", path)["records"]]
        search(page, path)
        assert sorted(page.evaluate(SHOWN)) == sorted(told), path


def test_the_narrowest_scope_is_first_and_a_path_can_be_text(project, visit):
    project.record("everywhere")
    project.record("source", scope=["src"])
    project.record("api", scope=["src/api/**"])
    project.record("legacy", "## Why\nIt was src/api once. See CI/CD.\n", scope=["src/api-legacy"])
    project.record("lapsed", scope=["src/api"], expires_on="2026-01-01")
    page = visit()
    search(page, "src/api")
    expect(titles(page)).to_have_text(["Api", "Source", "Everywhere"])
    expect(page.get_by_text("Records that govern src/api")).to_be_visible()
    page.get_by_label("Any state").select_option("expired")
    expect(titles(page)).to_have_text(["Lapsed"])
    page.get_by_label("Any state").select_option("live")
    page.get_by_role("button", name="Search for it as text").click()
    expect(titles(page)).to_have_text(["Legacy", "Api"])
    search(page, "CI/CD")
    expect(titles(page)).to_have_text(["Legacy"])

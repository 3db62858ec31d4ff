"""Which folders are read as ADRs, with no `init` and no config."""

import os

import pytest

from tests.support.project import Project

ADR = "# Queue orders\n\n## Context\n\nBursts.\n\n## Decision\n\nWe will queue them.\n"

FOUND = {
    "adr/0001-a.md": [],
    "decisions/0001-a.md": [],
    "doc/adr/0001-a.md": [],
    "docs/ADRs/0001-a.md": [],
    "docs/01_Architecture/Decision Records/0001-a.md": [],
    "docs/source/developers/architecture/decisions/0001-a.md": [],
    "architecture/adr-001-a.md": [],
    "backend/docs/decisions/0001-a.md": ["backend/**"],
    "packages/web/docs/adr/0001-a.md": ["packages/web/**"],
    "packages/@shop/cart/adr/0001-a.md": ["packages/@shop/cart/**"],
}
PASSED_OVER = (
    "node_modules/left-pad/docs/adr/0001-a.md",
    "tests/fixtures/docs/adr/0001-a.md",
    "examples/docs/adr/0001-a.md",
    "docs/tutorial/001-a.md",
    "upstream/docs/adr/0001-a.md",
)


def scopes(project):
    return {record["file"]: record["scope"] for record in project.json("list")["records"]}


def test_the_usual_places_and_no_others(project):
    for file in (*FOUND, *PASSED_OVER):
        project.write(file, ADR)
    project.write("upstream/.git", "gitdir: ../.git/modules/upstream\n")
    assert scopes(project) == FOUND


def test_folders_named_by_adr_tools_log4brains_and_our_config(project):
    project.write(".adr-dir", "notes/choices\r\n")
    project.write(
        ".log4brains.yml",
        "project:\n  adrFolder: ./log # all\n  packages:\n"
        '    - name: core\n      path: ./code/core\n      adrFolder: "./code/core/log"\n',
    )
    project.write(".ruledout.toml", 'sources = ["handbook/rulings"]\n')
    expected = {"notes/choices": [], "log": [], "code/core/log": ["code/core/**"], "handbook/rulings": []}
    for folder in expected:
        project.write(f"{folder}/0001-a.md", ADR)
    assert scopes(project) == {f"{folder}/0001-a.md": scope for folder, scope in expected.items()}


def test_a_folder_made_later_is_noticed(project):
    project.write("packages/web/package.json", "{}")
    for folder in ("", "packages", "packages/web"):  # long enough ago for the cache to trust it
        os.utime(project.root / folder, (0, 0))
    assert scopes(project) == {}
    project.write("packages/web/docs/adr/0001-a.md", ADR)
    assert list(scopes(project)) == ["packages/web/docs/adr/0001-a.md"]


@pytest.mark.skipif(os.name == "nt", reason="links need privileges")
def test_nothing_outside_the_repository_is_read(project, tmp_path):
    outside = Project.create(tmp_path, "outside", git=False)
    outside.write("adr/0001-a.md", ADR)
    project.write(".adr-dir", "../outside/adr")
    (project.root / "docs").symlink_to(outside.root)
    (project.root / "adr").symlink_to(outside.root / "adr")
    assert scopes(project) == {}

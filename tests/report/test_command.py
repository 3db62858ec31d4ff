"""What `report` writes. The other tests here open it in a browser."""

import re

import pytest

from tests.support.project import Project


def test_the_inbox_stays_private_unless_asked_for(project):
    project.record("zod")
    project.run("add", "Drop yarn", "--why", "It hoists.", "--quote", "between us", "--status", "proposed")
    done = project.run("report")
    assert "Left out 1 proposal" in done.stderr
    page = project.read("ruledout-report.html")
    assert "Zod" in page
    assert "yarn" not in page
    assert str(project.root.parent) not in page
    assert project.run("report", "--output", "-").stdout.rstrip() == page

    written = project.json("report", "--inbox", "--output", "site/index.html")
    assert written == {"file": str(project.root / "site" / "index.html"), "count": 2}
    assert "between us" in project.read("site/index.html")


def test_outside_git_no_file_is_named(tmp_path):
    project = Project.create(tmp_path, git=False)
    project.record("zod")
    project.write("layoffs.txt", "")
    assert "layoffs" not in project.run("report", "--output", "-").stdout


def test_an_empty_store_in_spanish(project):
    project.write(".ruledout.toml", 'lang = "es"\n')
    page = project.run("report", "--output", "-").stdout
    assert '<html lang="es">' in page
    assert "Aún no hay registros" in page


def test_odd_dates_loops_and_shared_ids_are_drawn(project):
    project.record("a", id="a", created="1970-01-01", expires_on="9999-12-31", supersedes="b")
    project.record("b", id="b", created="2090-01-01", supersedes="a", superseded_by="gone")
    project.record("twin", id="twin")
    project.record("twin", id="twin", folder=".decisions/api")
    page = project.run("report", "--output", "-").stdout
    assert page.count('class="item chain"') == 1
    assert page.count('<article id="twin"') == 1
    assert page.count("<article ") == 4
    assert 'width="-' not in page


@pytest.mark.git
def test_it_says_when_the_page_would_show_agents_an_expired_record(project):
    project.record("no-moment", expires_on="2026-03-03")
    assert project.run("report").stderr == ""
    project.pass_days(1)
    assert "would find 1 expired record in it" in project.run("report").stderr
    assert project.run("report", "--output", "../elsewhere.html").stderr == ""
    project.write(".gitignore", "*.html\n")
    assert project.run("report").stderr == ""


def test_unreadable_records_and_missing_ones_are_named(project):
    project.write(".decisions/torn.md", "---\ntitle: [\n---\n")
    project.write(".git/ruledout/inbox/private-thought.md", "---\ntitle: [\n---\n")
    project.write("docs/guide.md", "# Guide\n")
    body = "## Why\nSee [the old one](deleted.md) and [the guide](../docs/guide.md).\n"
    project.record("new", body, supersedes="gone", superseded_by="lost")
    page = project.run("report", "--output", "-").stdout
    assert "<li>.decisions/torn.md: " in page
    assert "private-thought" not in page
    assert "gone (no such record)" in page
    assert "lost (no such record)" in page
    assert "the old one (no such record: deleted.md) and the guide (../docs/guide.md)." in page


def test_a_scan_counts_what_scan_lists_and_neither_an_earlier_report_nor_the_code_gets_in(project):
    project.record("no-key", forbid=[{"text": "sk-live"}])
    project.record("no-moment", rejects=["moment"])
    project.record("no-force", forbid=[{"command": "git push --force"}])
    project.record("no-lodash", rejects=["lodash"], enforce="off")
    project.write("src/keys.ts", 'const key = "sk-live-1234";\n' * 7 + 'import _ from "lodash";\n')
    project.write("layoffs.txt", "untracked\n")
    listed = {each["id"]: len(each["findings"]) for each in project.json("scan")["records"]}
    assert listed == {"2026-03-02-no-key": 7, "2026-03-02-no-lodash": 1}
    assert "to migrate" not in project.run("report", "--output", "-").stdout
    project.run("report")
    for _ in range(2):
        project.run("report", "--scan", "--output", "site/index.html")
    page = project.read("site/index.html")
    in_rows = re.findall(r'class="remainder \w+">(.*?)<', page.partition("<dialog")[0])
    assert sorted(in_rows) == ["1 place to look at", "7 places left to migrate", "Nothing left to migrate"]
    assert "Left to migrate</dt><dd>7<" in page
    assert "<code>src/keys.ts:5</code> <code>…</code>" in page
    assert "sk-live-1234" not in page
    assert "layoffs" not in page

"""What `report` writes. test_report_page.py opens it in a browser."""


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


def test_it_says_when_the_page_would_show_agents_an_expired_record(project):
    project.record("no-moment", expires_on="2026-03-03")
    assert project.run("report").stderr == ""
    project.pass_days(1)
    assert "would find 1 expired record in it" in project.run("report").stderr
    assert project.run("report", "--output", "../elsewhere.html").stderr == ""
    project.write(".gitignore", "*.html\n")
    assert project.run("report").stderr == ""

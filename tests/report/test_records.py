"""How the page shows a record, and finds it."""

import shlex

import pytest
from playwright.sync_api import expect

from tests.report.reading import opened, search, tab, titles

pytestmark = pytest.mark.tools
TYPED = [
    "> 5 ms in __init__.py, 2*3*4 ms, **/*.test.ts and src/**/*.ts",
    r"+ 5 ms for \\host\share and C:\*.txt, &amp; ~~x~~ _private_ *args and **kwargs, 2**8 or 2**9",
    "# of calls to handlers[name](request), List<T> <!-- or --> ![x]",
    "[1]: note",
    "---",
]
ADR = """<!-- markdownlint-disable -->
# Use `queues`

## Status
Accepted

## Context
> [!NOTE]
> Jobs were *lost*.

<!--
a hidden hint

on two paragraphs
-->
### Details
| a |
|---|
| one<br>two |

- [x] measured, see https://example.com/a.

<details><summary>More</summary>Press <kbd onclick="alert(1)">q</kbd> in <name>.</details>

<script>alert(1)</script>

<a href="javascript:alert(1)">run</a> <img src="pixel.png" alt="chart"></section></article></div>

## Decision
Use queues. <b><table><tr><td>left open
"""


def test_typed_text_is_shown_and_searched_as_typed(project, visit):
    for number, why in enumerate(TYPED):
        project.run("add", f"Reason {number}", f"--why={why}", "--type", "rejected")
    project.run("add", "Marked", "--why", "It is **far** too `slow`.", "--quote", "so slow")
    page = visit("#/ruled-out")
    expect(page.locator(".reason")).to_have_text(TYPED)
    for number, why in enumerate(TYPED):
        expect(page.locator(f"[id$=reason-{number}] .prose p")).to_have_text(why)
    for text in ("__init__.py", "2*3*4 ms", "**/*.test.ts", '"> 5 ms"'):
        search(page, text)
        expect(titles(page)).to_have_text(["Reason 0"])
    expect(page.locator(".prose :is(strong, code, blockquote)")).to_have_text(["far", "slow", "so slow"])


def test_an_adr_reads_as_on_github(project, visit):
    project.write("docs/adr/0001-queues.md", ADR)
    project.write("docs/adr/0002-cron.md", "# No cron\n\n## Status\nAccepted\n\n## Decision\nNone.\n")
    page = visit()
    expect(page.locator(".timeline .about").first).to_contain_text("No date")
    expect(page.locator(".timeline rect")).to_have_count(0)
    page.get_by_role("link", name="Use queues").click()
    prose = opened(page).locator(".prose")
    for markup in ("<!--", "hidden hint", "[!NOTE]", "<br>", "[x]", "<kbd", "<details"):
        expect(prose).not_to_contain_text(markup)
    for text in ("Press q in <name>.", "<script>alert(1)</script>", "run [chart]", "☑ measured"):
        expect(prose).to_contain_text(text)
    expect(prose.locator(".alert")).to_have_text("Note Jobs were lost.")
    expect(prose.locator("td br")).to_have_count(1)
    expect(prose.locator("a")).to_have_text(["https://example.com/a"])
    expect(prose.locator("h3")).to_have_text(["Status", "Context", "Decision"])
    larger, smaller = (
        prose.locator(tag).first.evaluate("heading => parseFloat(getComputedStyle(heading).fontSize)")
        for tag in ("h3", "h4")
    )
    assert larger > smaller
    expect(page.locator("dialog > article > .facts:last-child")).to_have_count(2)
    expect(page.locator("img, [onclick], body style, dialog script, b .facts")).to_have_count(0)


def test_an_option_has_its_own_reason_or_one_that_is_labelled(project, visit):
    body = "## Why\nzod is superb.\n\n## Rejected alternatives\n- **joi**: no types\n- **ajv**\n"
    project.record("zod", body, rejects=["yup"])
    project.record("moment", "## Why\nIt is large.\n", type="rejected", rejects=["moment"])
    page = visit("#/ruled-out")
    borrowed = "No reason of its own. Why the winner was chosen: zod is superb."
    expect(titles(page)).to_have_text(["ajv", "joi", "moment", "yup"])
    expect(page.locator(".reason")).to_have_text([borrowed, "no types", "It is large.", borrowed])


def test_replacements_branch(project, visit):
    for day, (name, older) in enumerate(
        {"a": [], "b": [], "c": ["a", "b"], "d": ["c"], "e": ["c"]}.items(), 1
    ):
        project.record(name, id=name, created=f"2026-01-0{day}", supersedes=older)
    page = visit("#/chains")
    expect(titles(page)).to_have_text(list("ABCDE"))
    expect(page.locator(".chain .gist")).to_have_text(["Replaced by C", "Replaced by C", "Replaced by D; E"])
    ends = page.locator(".chain svg").evaluate_all(
        """rows => rows.map(row => [['.leaving', 'x2'], ['.arriving', 'x1']].map(
            ([kind, end]) => [...row.querySelectorAll(kind)].map(line => line.getAttribute(end))))"""
    )
    under_way, drawn = {}, set()
    for name, (leaving, arriving) in zip("ABCDE", ends, strict=True):
        drawn |= {under_way.pop(lane) + name for lane in arriving}
        under_way |= dict.fromkeys(leaving, name)
    assert drawn == {"AC", "BC", "CD", "CE"}


def test_a_record_opens_with_its_id_state_and_successor_and_its_commands_work(project, visit):
    project.record("old", id="old")
    project.record("new", id="-it's $new", supersedes="old")
    page = visit("#old")
    assert opened(page).inner_text().split("\n\n")[:2] == ["Superseded · Decision · old", "Replaced by New"]
    expect(opened(page).locator(".command")).to_have_count(0)
    opened(page).get_by_role("link", name="New").click()
    renew, retire = opened(page).locator(".command code").all_inner_texts()
    assert project.run(*shlex.split(renew)[1:]).stdout.startswith("-it's $new: ")
    project.run(*shlex.split(retire)[1:])
    assert project.states()["-it's $new"] == "retired"

    opened(page).get_by_role("button", name="Copy").first.click()
    expect(opened(page).get_by_role("button", name="Copied")).to_be_visible()
    page.keyboard.press("Escape")
    page.get_by_role("searchbox").press("ControlOrMeta+v")
    expect(page.get_by_role("searchbox")).to_have_value(renew)


def test_each_record_says_what_it_stops_what_to_do_instead_and_what_is_left(project, visit):
    checks = [{"symbol": "eval"}, {"text": "sql`x`"}]
    project.record("zod", id="zod", rejects=["yup"], forbid=checks, instead="Use `zod` <b>", enforce="block")
    project.record("lapsed", id="lapsed", rejects=["yup"], expires_on="2026-01-01")
    project.record("advice", id="advice")
    project.write("src/a.ts", 'import "yup";\neval(x);\n')
    page = visit("", "--scan")
    stops = "Stops adding or importing yup; using eval in code; the text `sql`x``"
    expect(page.locator(".timeline .gist")).to_have_text([stops, "Instead Use zod <b>"])
    expect(page.locator(".timeline .remainder")).to_have_text("2 places left to migrate")
    for record, words in {
        "zod": (
            "using eval in code",
            "Use zod <b>",
            "refused, every time",
            "src/a.ts:2",
            "ruledout scan zod",
        ),
        "lapsed": ("Rules out", "not in force"),
        "advice": ("nothing is stopped",),
    }.items():
        for each in words:
            expect(page.locator(f"#{record} .effect")).to_contain_text(each)


def test_search_finds_ids_and_headings_and_puts_exact_names_first(project, visit):
    project.record(
        "spinners", "## Rejected alternatives\n- **listr**: big\n- **ora**: slow\n", created="2026-01-01"
    )
    project.record("mention", "## Why\nUnlike ora.\n", created="2026-01-02")
    project.record("oracle", created="2026-01-03")
    project.record("storage", "## Why\nCheap.\n\n## Rollout plan\nSoon.\n", id="kq-7", rejects=["floppy"])
    page = visit()
    search(page, "ora")
    expect(titles(page)).to_have_text(["Spinners", "Mention", "Oracle", "Storage"])
    tab(page, "ruled-out")
    expect(titles(page)).to_have_text(["ora", "listr", "floppy"])
    tab(page, "timeline")
    for text in ("KQ-7", "rollout"):
        search(page, text)
        expect(titles(page)).to_have_text(["Storage"])
    search(page, "")
    expect(titles(page)).to_have_text(["Storage", "Oracle", "Mention", "Spinners"])


def test_in_spanish_on_a_phone_nothing_is_cut_or_covered(project, shop, visit):
    project.write(".ruledout.toml", 'lang = "es"\n')
    project.record("long", "## Why\n" + "Una razón larga. " * 300, id="long")
    page = visit(viewport={"width": 320, "height": 640})
    lines = page.locator("nav a").evaluate_all(
        """tabs => tabs.map(tab => {
            const words = new Range();
            words.selectNode(tab.firstChild);
            return tab.scrollWidth <= tab.clientWidth && words.getClientRects().length;
        })"""
    )
    assert lines == [1, 1, 1, 1]
    for select in page.locator("select").all():
        width = select.bounding_box()["width"]
        assert select.evaluate("select => (select.style.flex = 'none', select.offsetWidth)") <= width + 1
    page.locator("a[href='#long']").first.click()
    opened(page).evaluate("article => article.scrollBy(0, 500)")
    close, text = page.get_by_role("button", name="Cerrar").bounding_box(), opened(page).bounding_box()
    assert 0 <= close["y"] < close["y"] + close["height"] <= text["y"]

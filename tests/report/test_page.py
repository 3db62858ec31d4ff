"""The report in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.report.reading import tab, titles
from tests.support.browser import write_many_records

pytestmark = pytest.mark.tools
POSTGRES = "2025-11-20-postgres"
VIEWS = ("timeline", "review", "ruled-out", "chains")


def test_each_view(shop, visit):
    page = visit()
    expect(titles(page)).to_have_text(["Sessions in Postgres", "No moment", "Zod", "Sessions in Redis"])
    today = page.locator("line.today").first.bounding_box()["x"]
    live, expired = (page.locator("rect.ahead").nth(row).bounding_box() for row in (0, 1))
    assert live["x"] < today < live["x"] + live["width"]
    assert expired["x"] + expired["width"] < today

    tab(page, "review")
    expect(titles(page)).to_have_text(["No moment", "Zod"])
    tab(page, "ruled-out")
    expect(titles(page)).to_have_text(["Redis", "yup", "No moment"])
    expect(page.get_by_text("took 8 s", exact=True)).to_be_visible()
    tab(page, "chains")
    expect(titles(page)).to_have_text(["Sessions in Redis", "Sessions in Postgres"])


def test_search_and_filters(shop, visit):
    page = visit()
    page.get_by_role("searchbox").fill("VALIDACION yup")
    expect(titles(page)).to_have_text(["Zod"])
    expect(page.locator("nav .count")).to_have_text(["1", "1", "1", "0"])
    page.get_by_role("searchbox").fill("nowhere")
    expect(page.get_by_role("status")).to_have_text("Nothing here matches.")
    for field, value, found in (
        ("state", "live", ["Sessions in Postgres", "Zod"]),
        ("state", "expiring", ["Zod"]),
        ("type", "rejected", ["No moment"]),
        ("tag", "storage", ["Sessions in Postgres"]),
    ):
        page.get_by_role("button", name="Clear").click()
        page.get_by_label(f"Any {field}").select_option(value)
        expect(titles(page)).to_have_text(found)


def test_links_lead_to_records_and_back(shop, visit):
    page = visit(f"#{POSTGRES}")
    heading = page.locator("dialog h2:visible")
    expect(heading).to_have_text("Sessions in Postgres")
    page.get_by_role("link", name="before").click()
    expect(heading).to_have_text("Sessions in Redis")
    page.go_back()
    expect(heading).to_have_text("Sessions in Postgres")
    page.get_by_role("button", name="Close").click()
    expect(page).to_have_url(page.url.partition("#")[0] + "#/timeline")
    expect(titles(visit("#%E0%A4%A"))).to_have_count(4)


def test_by_keyboard_alone(shop, visit):
    page = visit()
    page.keyboard.press("/")
    page.keyboard.type("sessions")
    for key in ("ArrowDown", "j", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("dialog h2:visible")).to_have_text("Sessions in Redis")
    page.keyboard.press("Escape")
    expect(page.locator(":focus .title")).to_have_text("Sessions in Redis")
    page.keyboard.press("k")
    expect(page.locator(":focus .title")).to_have_text("Sessions in Postgres")
    for key in ("/", "Shift+Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("nav [aria-current]")).to_contain_text("Replaced")


def test_on_a_phone_nothing_sticks_out(project, shop, visit):
    project.write(".ruledout.toml", 'lang = "es"\n')
    word = "long" * 40
    wide = project.record(
        "wide",
        f"## Why\n{word}\n\n    {word}\n\n|a|b|\n|-:|-|\n|{word}|c|\n",
        title=word,
        tags=[word],
        rejects=[word],
    )
    page = visit(viewport={"width": 320, "height": 640}, is_mobile=True)
    for name in VIEWS:
        tab(page, name)
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, name
    page.goto(f"{page.url.partition('#')[0]}#{wide}")
    expect(page.locator("dialog table")).to_be_visible()
    assert page.locator("article:visible").evaluate("article => article.scrollWidth") <= 320


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_colours_follow_the_system(shop, visit, scheme):
    page = visit(color_scheme=scheme)
    paper, ink = (
        page.evaluate(f"Number(getComputedStyle(document.body).{name}.match(/\\d+/)[0])")
        for name in ("backgroundColor", "color")
    )
    assert (paper - ink if scheme == "light" else ink - paper) > 180


def test_without_scripts_it_is_one_document(shop, visit):
    page = visit(java_script_enabled=False)
    expect(page.locator("article:visible")).to_have_count(4)
    expect(page.locator(".view:visible")).to_have_count(len(VIEWS))


def test_html_in_a_record_stays_text(project, visit):
    html = "</article></script><img src=pixel.png onerror=alert(1)>'\"{{ 7*7 }}"
    body = (
        f"## Why\n{html}\n\n<style>*{{display:none}}</style>\n\n![chart](pixel.png) [run](javascript:alert(1)) "
        f"[file](../secret.txt) [web](https://example.com/a)\n\n## Rejected alternatives\n- **{html}**: {html}\n"
    )
    fields = {key: [html] for key in ("tags", "evidence", "rejects")}
    project.record("html", body, id="a'b&c ñ", title=html, revisit_when=html, author=html, **fields)
    page = visit()
    page.get_by_label("Any tag").select_option(html)
    titles(page).click()
    expect(page.locator("dialog h2")).to_have_text(html)
    expect(page.locator(".prose")).to_contain_text(html)
    expect(page.locator(".prose")).to_contain_text("[chart]")
    expect(page.locator("img, body style")).to_have_count(0)
    expect(page.locator("script")).to_have_count(1)
    assert page.locator("a:not([href^='#'])").evaluate_all("links => links.map(a => a.href)") == [
        "https://example.com/a"
    ]


def test_two_thousand_records(project, visit):
    write_many_records(project, 2000)
    page = visit()
    expect(page.locator("nav .count").first).to_have_text("2000")
    page.get_by_role("button", name="Show more").click()
    expect(page.locator(".timeline .shown")).to_have_count(200)
    expect(page.locator(":focus .title")).to_have_text("Use tool 1899 for service 49")
    page.get_by_role("searchbox").fill("library-1234")
    expect(titles(page)).to_have_text(["Use tool 1234 for service 34"])
    titles(page).click()
    expect(page.locator("article:visible")).to_contain_text("Service 1234 timed out")

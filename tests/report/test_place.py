"""The page keeps the reader's place."""

import pytest
from playwright.sync_api import expect

from tests.report.reading import opened, search, tab, titles
from tests.support.browser import write_many_records

pytestmark = pytest.mark.tools


def test_a_double_click_opens_a_record_and_a_dragged_selection_leaves_it_open(shop, visit):
    page = visit()
    titles(page).first.dblclick(position={"x": 5, "y": 5})
    expect(opened(page)).to_have_count(1)
    text = opened(page).locator(".prose p").bounding_box()
    page.mouse.move(text["x"] + 40, text["y"] + 10)
    page.mouse.down()
    page.mouse.move(20, text["y"] + 10, steps=3)
    page.mouse.up()
    expect(opened(page)).to_have_count(1)
    page.mouse.click(20, 20)
    expect(opened(page)).to_have_count(0)


def test_back_does_not_reopen_what_was_closed(shop, visit):
    page = visit()
    tab(page, "chains")
    for row in (0, 1):
        titles(page).nth(row).click()
        opened(page).get_by_role("link", name="Sessions in").first.click()
        page.keyboard.press("Escape")
        page.wait_for_url("**#/chains")
    page.evaluate("history.back()")
    expect(page.locator("nav [aria-current]")).to_contain_text("Timeline")
    expect(opened(page)).to_have_count(0)


def test_a_reload_keeps_the_search_the_tab_the_scroll_and_the_record(project, visit):
    write_many_records(project, 120)
    page = visit()
    tab(page, "ruled-out")
    search(page, "peak load")
    page.get_by_role("button", name="Show more").click()
    row = titles(page).nth(150)
    row.scroll_into_view_if_needed()
    top = row.bounding_box()["y"]

    def expect_the_same_place():
        expect(page.get_by_role("searchbox")).to_have_value("peak load")
        expect(page.locator("nav [aria-current]")).to_contain_text("Ruled out")
        expect(row).to_be_in_viewport()
        assert row.bounding_box()["y"] == pytest.approx(top, abs=2)

    page.reload()
    expect_the_same_place()
    row.click()
    title = opened(page).locator("h2").inner_text()
    page.reload()
    expect(opened(page).locator("h2")).to_have_text(title)
    page.keyboard.press("Escape")
    page.wait_for_url("**#/ruled-out?query=peak+load")
    expect_the_same_place()

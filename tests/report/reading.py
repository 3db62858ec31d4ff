"""What a reader sees of the report, and does with it."""

import os

IS_FIREFOX = os.environ.get("TEST_BROWSER") == "firefox"


def titles(page):
    return page.locator("main .title:visible")


def tab(page, name):
    page.locator(f"nav a[href='#/{name}']").click()


def search(page, text):
    page.get_by_role("searchbox").fill(text)


def opened(page):
    return page.locator("article:visible")

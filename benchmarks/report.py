"""How quickly the report is written, opens and answers: python -m benchmarks.report [RECORDS]"""

import os
import sys
import tempfile
from pathlib import Path
from statistics import median

from tests.support.browser import chromium, write_many_records
from tests.support.project import Project

ROUNDS = 5
PAINTED = "() => new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
SEARCH = (
    "words => { const f = document.forms[0]; f.query.value = words; f.dispatchEvent(new Event('input')) }"
)
CLICK = "selector => document.querySelector(selector).click()"
STEPS = {
    "first search": (SEARCH, "queue-7"),
    "next search": (SEARCH, "library-12"),
    "clear the search": (SEARCH, ""),
    "open a record": (CLICK, ".timeline a.row"),
    "close it": (CLICK, ".close"),
    "go to Ruled out": (CLICK, "nav a[href='#/ruled-out']"),
}


def children_cpu_seconds():
    times = os.times()
    return times.children_user + times.children_system


def measure(browser, url):
    """Milliseconds of CPU on the page's main thread, up to the next paint."""
    page = browser.new_page()
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def busy():
        page.evaluate(PAINTED)
        metrics = session.send("Performance.getMetrics")["metrics"]
        return 1000 * next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

    page.goto(url)
    spent = {"load": busy()}
    for name, step in STEPS.items():
        page.evaluate(*step)
        spent[name] = busy() - sum(spent.values())
    page.close()
    return spent


def main(number):
    with tempfile.TemporaryDirectory() as folder:
        project = Project.create(Path(folder))
        write_many_records(project, number)
        project.run("list")
        before = children_cpu_seconds()
        page = Path(project.json("report")["file"])
        seconds = children_cpu_seconds() - before
        print(f"{number} records: written in {seconds:.1f} s of CPU, {page.stat().st_size / 1e6:.1f} MB")
        with chromium() as browser:
            rounds = [measure(browser, page.as_uri()) for _ in range(ROUNDS)]
    for name in rounds[0]:
        print(f"{name:18}{median(spent[name] for spent in rounds):6.0f} ms")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2000)

import os
import shutil

import pytest

from tests.mine.history import History, titles
from tests.support.project import RULEDOUT, Project

WHY_NOT_MOMENT = "Replace moment with dayjs\n\nmoment is unmaintained, and too heavy for the bundle."


def test_proposes_only_dependencies_that_somebody_judged_and_that_stayed_away(project):
    history = History(
        project,
        *(
            "moment",
            "@types/moment",
            "request",
            "left-pad",
            "chalk",
            "is-odd",
            "babel-core",
            "kleur",
            "redis",
        ),
        *("uuid", "ms", "a1", "b1", "c1", "nock"),
    )
    history.manifest("admin/", ["angular"])
    project.commit("Add the admin")
    history.change("Slim the image", remove=["nock"])
    history.change(
        f"{WHY_NOT_MOMENT}\n\nSigned-off-by: Dev <dev@example.com>", ["moment", "@types/moment"], ["dayjs"]
    )
    history.change("Drop request", remove=["request"])
    history.change("Switch from redis to ioredis", ["redis"], ["ioredis"])
    history.change("Remove unused left-pad", remove=["left-pad"])
    history.manifest("cli/", ["chalk"])
    history.change("Drop chalk from the root, since it is slow", remove=["chalk"])
    project.write("src/is-odd.js", "export default (n) => n % 2\n")
    history.change("Drop is-odd", remove=["is-odd"])
    history.change("Replace babel-core with its successor", ["babel-core"], ["@babel/babel-core"])
    history.change("Remove kleur, since it is buggy", remove=["kleur"])
    history.change("We do need colours", add=["kleur"])
    project.write("src/id.js", "import { v4 } from 'uuid'\n")
    history.change("Remove uuid", remove=["uuid"])
    history.change("Vendor ms", remove=["ms"])
    history.change("Rework the build", remove=["a1", "b1", "c1"])
    project.write("package.json", '{"dependencies": {\n')
    project.commit("Drop dayjs with a half-saved file")
    history.change("Mend it")
    shutil.rmtree(project.root / "admin")
    project.commit("Remove the admin, since angular is slow")

    records = project.json("mine", "--dry-run")["records"]

    assert [(record["title"], record["rejects"]) for record in records] == [
        ("Use dayjs, not moment", ["moment"]),
        ("Use ioredis, not redis", []),
        ("Do without request", ["request"]),
        ("Do without nock", ["nock"]),
    ]
    assert records[0]["why"] == WHY_NOT_MOMENT
    assert project.json("list", "--all")["records"] == []


def test_a_package_that_was_merely_unused_is_left_out_but_not_one_that_was_judged(project):
    messages = {
        "left-pad": "Remove left-pad\n\nIt wasn't being used.",
        "is-odd": "Remove is-odd\n\nNot needed.",
        "kleur": "Remove kleur\n\nWe don't use it.",
        "moment": "Do not use moment",
        "request": "Remove request\n\nIt is deprecated, and no longer needed.",
    }
    history = History(project, *messages)
    for name, message in messages.items():
        history.change(message, remove=[name])

    assert titles(project) == ["Do without request", "Do without moment"]


def test_a_family_is_rejected_by_the_names_that_the_message_gives(project):
    names = ["@eslint/compat", "@eslint/eslintrc", "@eslint/js", "eslint", "husky"]
    History(project, *names).change("Drop eslint and husky", remove=names)

    assert project.json("mine")["records"][0]["rejects"][:2] == ["eslint", "husky"]


def test_a_secret_in_a_message_reaches_neither_the_record_nor_the_screen(project):
    secret = "ghp_" + "a1B2" * 9
    History(project).land_and_revert(f"Log in with {secret}", "a.js", f"It broke with token={secret} set.")

    shown = project.run("mine").stdout + project.run("list", "--all", "--json").stdout

    assert "It broke with token=[redacted] set." in shown
    assert secret.lower()[4:] not in shown.lower()


def test_a_commit_that_a_record_cites_by_its_address_is_known(project):
    commit = History(project).land_and_revert("Cache prices", "a.js", "Customers saw stale prices.")
    assert titles(project)
    project.record("no-cache", evidence=[f"https://example.com/acme/shop/commit/{commit}"])
    assert titles(project) == []


def test_proposes_only_reverts_that_give_a_reason_and_stood(project):
    history = History(project)
    stood = history.land_and_revert("Cache prices", "src/prices.js", "Customers saw stale prices.")
    history.land_and_revert("Batch mail", "src/mail.js", "Fixes #12\n\nSigned-off-by: Dev <dev@example.com>")
    history.land_and_revert("Shard orders", "src/orders.js", "It breaks the build, so we will reland it.")
    history.land_and_revert("Pool sockets (#4)", "src/pool.js", "It leaks sockets under load.")
    project.commit("Reland: Pool sockets (#9)")
    history.land_and_revert("Retry uploads", "src/upload.js", "It caused double uploads.")
    history.land("Make uploads sturdier", "src/upload.js")
    undone = history.land_and_revert("Stream logs", "src/logs.js", "It caused a crash at start.")
    project.git("revert", "--no-edit", undone)
    history.land_and_revert("Warm the tiles", "src/tiles.js", "It made the start slow.")
    (project.root / "src/tiles.js").unlink()
    project.commit("Remove maps")

    (record,) = project.json("mine", "--dry-run")["records"]

    assert record["title"] == "Tried and reverted: Cache prices"
    assert record["why"] == 'Revert "Cache prices"\n\nCustomers saw stale prices.'
    assert (record["evidence"], record["scope"]) == ([f"commit:{stood}"], ["src/prices.js"])


def test_a_revert_is_titled_by_what_was_tried(project):
    history = History(project)
    subjects = {
        "Cache prices (#7)": "Revert #7 (#8)",
        "Poll less often": "revert: poll less often because Safari crashes",
        "Build links with a helper": "Revert to plain links",
    }
    for number, (landed, revert) in enumerate(subjects.items()):
        history.land(landed, f"{number}.js")
        project.write(f"{number}.js", "start()\n")
        project.commit(f"{revert}\n\nIt broke the checkout.")

    assert sorted(titles(project)) == [
        "Revert to plain links",
        "Tried and reverted: Cache prices",
        "Tried and reverted: poll less often",
    ]


def test_nothing_is_proposed_twice(project):
    names = ["moment", "request", "bluebird", "jquery"]
    history = History(project, *names)
    for name in names:
        history.change(f"Drop {name}", remove=[name])
    project.record("no-jquery", rejects=["jquery"])

    assert "Proposed 2 records" in project.run("mine", "--limit", 2).stdout
    accepted, retired = (name for name, state in project.states().items() if state == "proposed")
    assert project.git("status", "--porcelain", "--untracked-files=all").count("\n") == 0
    project.run("accept", accepted)
    project.run("retire", retired)
    assert [record["title"] for record in project.json("mine")["records"]] == ["Do without moment"]
    project.commit("Keep the records")
    project.git("clone", "--quiet", ".", "../teammate")
    assert len(titles(project.at(project.root.parent / "teammate"))) == 2
    (project.root / f".decisions/{accepted}.md").unlink()
    assert "Nothing new" in project.run("mine").stdout


def test_other_ecosystems_and_a_package_of_a_monorepo(project):
    files = {
        "api/requirements.txt": ("flask==3\nrequests==2\n", "flask==3\nhttpx==1\n", "requests with httpx"),
        "Cargo.toml": ('[dependencies]\nchrono = "1"\n', '[dependencies]\njiff = "1"\n', "chrono with jiff"),
        "go.mod": (
            "module x\nrequire github.com/pkg/errors v1.0.0\nrequire github.com/a/b/v2 v2.0.0\n",
            "module x\nrequire github.com/a/b/v3 v3.0.0\n",
            "pkg/errors with the standard library",
        ),
    }
    for path, (before, after, what) in files.items():
        project.write(path, before)
        project.commit("Add a part")
        project.write(path, after.replace("\n", "\r\n"))
        project.commit(f"Replace {what}")

    assert {r["title"]: r["scope"] for r in project.json("mine", "--dry-run")["records"]} == {
        "Use httpx, not requests": ["api/**"],
        "Use jiff, not chrono": [],
        "Do without github.com/pkg/errors": [],
    }
    project.write("api/.ruledout.toml", 'lang = "es"\n')
    assert titles(project, "--root", "api") == ["Usar httpx, no requests"]


def test_since_takes_a_date_a_span_or_a_tag_and_nothing_else(project):
    history = History(project, "moment", "request")
    history.change("Drop moment", remove=["moment"])
    project.git("tag", "v1")
    project.pass_days(400)
    history.change("Drop request", remove=["request"])

    for since in ("2026-04-01", "2027", "6 months ago", "v1"):
        assert titles(project, "--since", since) == ["Do without request"]
    for since in ("lately", "--output=x", "01/02/2026"):
        assert "is no tag, commit, date" in project.run("mine", f"--since={since}", exits=2).stderr


def test_explains_a_missing_or_partial_history(project, tmp_path):
    plain = Project.create(tmp_path, "plain", git=False)
    assert "has no git history" in plain.run("mine", exits=1).stderr
    plain.git("init", "--quiet")
    assert "has no git history" in plain.run("mine", exits=1).stderr

    project.commit("Second")
    project.git("clone", "--quiet", "--depth=1", project.root.as_uri(), "../shallow")
    assert "git fetch --unshallow" in project.at(project.root.parent / "shallow").run("mine").stderr


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_shows_messages_as_plain_text(project):
    import pexpect

    History(project, "moment").change("Drop moment\n\nIt is \x1b]0;title\x07slow.", remove=["moment"])

    assert project.run("mine", "--dry-run").stderr == ""
    shown = pexpect.run(
        f"{RULEDOUT} mine", cwd=project.root, env={**project.env, "TERM": "xterm"}, timeout=120
    )
    assert b"Do without moment" in shown
    assert b"\x1b]0;" not in shown


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_review_keeps_the_order_of_mine_even_over_two_runs(project):
    from tests.support.terminal import Terminal

    history = History(project, "axios", "moment", "request", "zepto")
    history.change("Drop axios", remove=["axios"])
    history.change("Drop zepto\n\nIt is unmaintained, slow and too heavy.", remove=["zepto"])
    history.change("Drop request, since it leaks", remove=["request"])
    history.change(f"{WHY_NOT_MOMENT} It breaks too.", ["moment"], ["dayjs"])
    mined = [record["title"] for _ in range(2) for record in project.json("mine", "--limit", 2)["records"]]
    assert mined == ["Use dayjs, not moment", "Do without zepto", "Do without request", "Do without axios"]

    terminal = Terminal(project, "review")
    for number in range(1, 5):
        terminal.sees("quit", times=number)
        terminal.press("n")

    assert terminal.ends() == 0
    assert sorted(mined, key=terminal.text.index) == mined

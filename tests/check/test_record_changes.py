"""What `check` says when a branch changes the records themselves."""

import pytest

from tests.check.conftest import USES_YUP, ZOD, ZOD_FILE, verdicts, zod_record


def changes(report):
    return {change["id"]: (change["change"], *change["details"]) for change in report["record_changes"]}


def test_no_weakening_silences_the_bases_record(project):
    strong = {
        "rejects": ["yup"],
        "scope": ["src/**"],
        "forbid": [{"pattern": "eval($$$)", "language": "typescript"}],
    }
    weakenings = {
        "narrowed": {"scope": ["src/web/**"]},
        "excluded": {"scope": ["src/**", "!src/api/**"]},
        "emptied": {"rejects": []},
        "allowed": {"forbid": []},
        "off": {"enforce": "off"},
        "backdated": {"expires_on": "2026-01-01"},
        "wired": {"lapses_when": {"path_exists": "src"}},
        "demoted": {"status": "proposed"},
        "marked": {"status": "superseded"},
        "orphaned": {"superseded_by": "nothing"},
    }
    ids = {slug: project.record(slug, **strong) for slug in (*weakenings, "deleted", "garbled")}
    project.commit("Record")
    for slug, keys in weakenings.items():
        project.record(slug, **strong | keys)
    project.git("rm", "--quiet", f".decisions/{ids['deleted']}.md")
    project.record("garbled", **strong, expires_on="soon")
    project.write("src/api/users.ts", USES_YUP)

    report = project.json("check")

    assert verdicts(report) == dict.fromkeys(ids.values(), "contradicts")
    keys = ("scope", "scope", "rejects", "forbid", "enforce", "expires_on", "lapses_when", *["status"] * 3)
    assert changes(report) == {
        **{ids[slug]: ("weakened", key) for slug, key in zip(weakenings, keys, strict=True)},
        ids["deleted"]: ("deleted",),
        ids["garbled"]: ("hidden",),
    }


def test_honest_changes_are_reported_and_take_effect(project):
    old = {slug: project.record(slug, rejects=["yup"]) for slug in ("replaced", "removed", "retired")}
    project.record("tripped", rejects=["yup"], lapses_when={"dependency": "react>=19"})
    project.record("widened", scope=["docs/api/**"], rejects=["joi"])
    project.record("edited", scope=["docs"])
    moved = project.record("moved", scope=["docs"])
    project.write("package.json", '{"dependencies": {"react": "^18.2.0"}}')
    project.commit("Record")
    new = project.record("use-yup", supersedes=[old["replaced"], old["removed"]], scope=["docs"])
    project.git("rm", "--quiet", f".decisions/{old['removed']}.md")
    project.record("retired", rejects=["yup"], status="retired", retired_on=project.today)
    project.record("widened", scope=["docs/**"], rejects=["joi", "ajv"], enforce="block", expires_on="never")
    project.record("edited", scope=["docs"], body="## Why\nAnother reason.\n")
    project.git("rm", "--quiet", f".decisions/{moved}.md")
    project.record("moved", scope=["docs"], folder=".decisions/web")
    project.write("package.json", '{"dependencies": {"react": "^19.0.0", "yup": "1"}}')

    report = project.json("check", "--strict")

    assert report["records"] == []
    assert changes(report) == {
        new: ("added",),
        old["replaced"]: ("superseded", new),
        old["removed"]: ("superseded", new),
        old["retired"]: ("retired",),
        "2026-03-02-tripped": ("tripped", "dependency: react>=19"),
        "2026-03-02-edited": ("edited",),
    }
    assert "trips its tripwire `dependency: react>=19`" in project.run("check").stdout


def test_a_proposal_supersedes_nothing(branch):
    branch.record("use-yup", supersedes=ZOD, status="proposed")
    branch.write("src/api/users.ts", USES_YUP)

    assert verdicts(branch.json("check")) == {ZOD: "contradicts"}


@pytest.mark.parametrize(
    ("before", "after", "change"),
    [
        ('store = "team"', 'store = "empty"', ("hidden",)),
        ('sources = ["team"]', "", ("hidden",)),
        ('store = "team"', 'store = "team"\nlifetimes.decision = 1', ("weakened", "expires_on")),
    ],
)
def test_the_config_cannot_hide_a_record(project, before, after, change):
    zod_record(project, folder="team")
    project.write(".ruledout.toml", before)
    project.commit("Record")
    project.pass_days(5)
    project.write(".ruledout.toml", after)
    project.write("src/api/users.ts", USES_YUP)

    report = project.json("check", "--strict", exits=1)

    assert (verdicts(report), changes(report)) == ({ZOD: "contradicts"}, {ZOD: change})


def test_deleting_a_whole_folder_of_adrs_is_noticed(project):
    adr = "---\nrejects: [yup]\n---\n# 1. Use zod\n\n## Status\n\nAccepted\n\n## Decision\n\nWe use zod.\n"
    project.write("docs/adr/0001-use-zod.md", adr)
    project.commit("Record")
    project.git("rm", "--quiet", "-r", "docs")
    project.write("a.ts", USES_YUP)

    report = project.json("check")

    assert list(verdicts(report).values()) == ["contradicts"]
    assert list(changes(report).values()) == [("deleted",)]


@pytest.mark.parametrize("pictures", [0, 3])
def test_an_unchanged_folder_is_read_alike_on_both_sides(project, pictures):
    adr = "# 1. Use zod\n\n## Status\n\nAccepted\n\n## Decision\n\nWe use zod.\n"
    project.write("docs/architecture/0001-use-zod.md", adr)
    for number in range(pictures):
        project.write(f"docs/architecture/figure{number}.svg", "<svg/>")
    project.commit("Record")
    assert changes(project.json("check")) == {}

    project.git("rm", "--quiet", "-r", "docs")
    assert list(changes(project.json("check")).values()) == ([] if pictures else [("deleted",)])


def test_only_a_staged_successor_counts_for_a_commit(branch):
    branch.write("src/api/users.ts", USES_YUP)
    branch.git("add", "--all")
    branch.record("use-yup", supersedes=ZOD)
    assert verdicts(branch.json("check", "--staged"))[ZOD] == "contradicts"

    branch.git("add", "--all")
    assert ZOD not in verdicts(branch.json("check", "--staged"))


def test_a_record_that_has_expired_anyway_goes_unmentioned(branch):
    branch.pass_days(180)
    (branch.root / ZOD_FILE).unlink()
    branch.write("src/api/users.ts", USES_YUP)

    assert "zod" not in branch.run("check", "--strict").stdout


@pytest.fixture
def seeded(project):
    """The scope `seed/**` has two files, on main."""
    zod_record(project, scope=["seed/**", "docs"])
    project.write("docs/index.md", "Hello\n")
    for name in ("users", "orders"):
        project.write(f"seed/{name}.ts", f"export const {name} = [];\n")
    project.commit("Seed")
    return project


def test_a_move_that_empties_a_scope_is_said_and_following_it_weakens_nothing(seeded):
    seeded.git("mv", "seed", "seeder")

    assert changes(seeded.json("check", "--strict")) == {ZOD: ("emptied", "seeder/**", "docs")}
    assert 'scope: ["seeder/**", "docs"]' in seeded.run("check", "--staged").stdout

    zod_record(seeded, scope=["seeder/**", "docs"])
    assert changes(seeded.json("check")) == {}
    zod_record(seeded, scope=["seeder/users.ts", "docs"])
    assert changes(seeded.json("check")) == {ZOD: ("weakened", "scope")}

    zod_record(seeded, scope=["seeder/**", "docs"], rejects=[])
    seeded.write("seeder/new.ts", USES_YUP)
    assert verdicts(seeded.json("check")) == {ZOD: "contradicts"}


def test_a_scope_may_follow_a_move_that_is_untracked_or_already_merged(seeded):
    (seeded.root / "seed").rename(seeded.root / "seeder")
    assert changes(seeded.json("check")) == {ZOD: ("emptied", "seeder/**", "docs")}

    seeded.commit("Move")
    zod_record(seeded, scope=["seeder/**", "docs"])
    assert changes(seeded.json("check")) == {}


def test_a_scope_whose_files_are_deleted_is_said_and_one_that_keeps_a_file_is_not(seeded):
    seeded.git("mv", "seed/users.ts", "users.ts")
    assert changes(seeded.json("check")) == {}

    seeded.git("reset", "--quiet", "--hard")
    seeded.git("rm", "--quiet", "-r", "seed")
    assert changes(seeded.json("check")) == {ZOD: ("emptied",)}

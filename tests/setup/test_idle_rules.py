"""`doctor` never says "No problems found" of a rule that cannot do what it says here, and doubts no sound one."""

import pytest

from tests.support.project import Project

FILES = (
    "src/a.ts src/gen/api.ts packages/db/index.ts scripts/deploy.sh CHANGELOG.md .changeset/config.json "
    "shop/__init__.py shop/web.py crypto/keys.go play/a.scala play/b.scala play/assets/app.js"
).split()
# The cause -> a record's keys.
IDLE = {
    "genrated/** matches no file": {"forbid": [{"edit": ["src/gen/**", "genrated/**"]}]},
    "scr/** matches no file": {"forbid": [{"change": "scr/**", "without": "CHANGELOG.md"}]},
    "there is no CHANGLOG.md": {"forbid": [{"change": "src/**", "without": "CHANGLOG.md"}]},
    "there is no packages/bd": {"forbid": [{"import": "packages/bd"}]},
    "there is no ../db": {"forbid": [{"import": "./../db"}]},
    "there is no shop/wbe": {"forbid": [{"import": "shop.wbe"}]},
    "there is no scripts/depoly.sh": {"forbid": [{"command": "./scripts/depoly.sh prod"}]},
    "its scope (scr) matches no file": {"forbid": [{"symbol": "eval", "scope": "scr"}]},
    "its scope (wbe) matches no file": {"forbid": [{"command": "npm", "scope": "wbe"}]},
    "lie outside its scope": {"scope": ["src"], "forbid": [{"create": "gen/**"}]},
    "leave it no file": {"forbid": [{"edit": "packages/db/**", "unless": "*.ts"}]},
    "in a language that it reads": {"scope": ["scripts"], "forbid": [{"import": "yup"}]},
    "mostly Scala": {"scope": ["play"], "rejects": ["akka"]},
    "can match no package": {"rejects": ["yup: too weak"]},
    "nobody is ever asked": {"enforce": "ask"},
}
SOUND = [
    {"forbid": [{"edit": ["src/gen/**", "dist/**", "dist", "*.gen.ts", ".env"]}]},
    {"forbid": [{"create": "notes/**"}, {"read": "secrets/**"}, {"commit": "*.pem"}]},
    {"forbid": [{"change": "src/**", "without": ".changeset/*.md"}]},
    {"forbid": [{"import": ["packages/db", "packages/db/*", "src/gen/api", "shop.web", "shop"]}]},
    {"forbid": [{"import": ["lodash/fp", "@acme/db", "crypto/md5", "java.util.Date"]}]},
    {"forbid": [{"command": ["scripts/deploy.sh", "/bin/rm", "dist/cli.js", "git push origin a/b"]}]},
    {"scope": ["src"], "forbid": [{"command": "npm"}, {"create": "*.js"}]},
    {"rejects": ["yup", "org.hibernate:hibernate-core"]},
    {"scope": ["play/assets"], "rejects": ["yup"]},
    {"scope": ["play"], "rejects": ["npm"]},
    {"scope": ["play"], "rejects": ["akka"], "forbid": [{"import": "akka"}]},
]


def lay_out(project):
    for file in FILES:
        project.write(file, "")
    project.write(".gitignore", "dist/\n*.gen.ts\n.env\n")
    return project


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    project = lay_out(Project.create(tmp_path_factory.mktemp("idle")))
    for number, keys in enumerate(IDLE.values()):
        project.record(f"idle-{number}", **keys)
    return project.json("doctor")


@pytest.mark.parametrize(("number", "cause"), list(enumerate(IDLE)))
def test_an_idle_rule_is_a_doubt_that_names_its_file(report, number, cause):
    (doubt,) = (message for message in report["advice"] if f"idle-{number}.md" in message)
    assert cause in doubt
    assert report["doubts"] == len(IDLE)


@pytest.mark.git
def test_sound_rules_are_no_problem(project):
    for number, keys in enumerate(SOUND):
        lay_out(project).record(f"sound-{number}", **keys)
    said = project.run("doctor").stdout
    assert said.endswith("No problems found.\n"), said


def test_whoever_writes_an_idle_rule_is_told_at_once(project):
    project.write("src/Main.hs", "")
    assert "But its scope is mostly Haskell" in project.run("reject", "lens", "--why", "w").stdout
    assert "gen/** matches no file" in project.run("forbid", "edit", "gen/**", "--why", "w").stdout

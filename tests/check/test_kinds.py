"""What `check` makes of each kind of check, and of a change to one."""

from tests.check.conftest import verdicts


def test_each_kind_gets_its_verdict(project):
    checks = {
        "symbol": ({"symbol": "eval"}, "contradicts"),
        "message": ({"text": "Co-Authored-By", "within": "commit"}, "contradicts"),
        "commit": ({"commit": "*.dump"}, "contradicts"),
        "change": ({"change": "gen/**", "without": "api.proto"}, "contradicts"),
        "edit": ({"edit": "gen/**"}, "review"),
        "create": ({"create": "*.dump"}, "review"),
        "command": ({"command": "npm"}, "touched"),
        "read": ({"read": "gen/**"}, "touched"),
    }
    expected = {project.record(slug, forbid=[check]): verdict for slug, (check, verdict) in checks.items()}
    project.write("gen/api.js", "")
    project.commit("Record")
    project.git("switch", "--quiet", "--create", "feature")
    project.write("gen/api.js", "eval(a)\n")
    project.write("a.dump", "npm ci\n")
    project.commit("Dump\n\nCo-Authored-By: A")

    assert verdicts(project.json("check")) == expected


def test_removing_or_loosening_a_check_weakens_the_record(project):
    check = {"text": ["TODO", "FIXME"], "within": ["comment", "string"], "ignore_case": True, "unless": "#1"}
    looser = {
        "fewer-values": {"text": "TODO"},
        "fewer-places": {"within": "comment"},
        "exact-case": {"ignore_case": False},
        "more-exceptions": {"unless": ["#1", "later"]},
        "not-in-tests": {"except_tests": True},
        "own-scope": {"scope": "src"},
        "misspelt": {"unles": "a"},
    }
    tighter = {
        "more-values": {"text": ["TODO", "FIXME", "XXX"]},
        "more-places": {"within": ["code", "string", "comment"]},
        "everywhere": {"within": []},
        "no-exceptions": {"unless": []},
    }
    for slug in (*looser, *tighter, "asks"):
        project.record(slug, forbid=[check], enforce="block")
    project.commit("Record")
    ids = {
        slug: project.record(slug, forbid=[check | keys], enforce="block")
        for slug, keys in (looser | tighter).items()
    }
    asks = project.record("asks", forbid=[check], enforce="ask")

    changes = {
        each["id"]: (each["change"], *each["details"]) for each in project.json("check")["record_changes"]
    }
    assert changes == {
        **{ids[slug]: ("weakened", "forbid") for slug in looser},
        asks: ("weakened", "enforce"),
    }

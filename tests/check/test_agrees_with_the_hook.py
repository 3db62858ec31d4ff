"""The hook and `check` find the same, wherever they start, and a warm cache finds what a cold one does.

Each seed makes a repository with nested stores, and edits that only add a line. The hook sees each edit alone, and
`check` sees all of them together. `RULEDOUT_TEST_SEEDS=100` tries more.
"""

import json
import os
import posixpath
import random
import re
import shutil
import time

import pytest

from tests.guard.batch import denials
from tests.support.claude_hook import ClaudeHook

SEEDS = range(int(os.environ.get("RULEDOUT_TEST_SEEDS", "3")))
FOLDERS = ("", "src", "packages/web", "packages/web/src", "packages/web/lib", "packages/web/lib/src", "año 2")
STORES = ("", "packages/web", "packages/web/lib", "año 2")
SCOPES = ([], [], ["src"], ["**/src/**"], ["*.ts"], ["packages/**", "!**/lib/**"], ["lib/**", "src/*.py"])
NAMES = ("yup", "joi")
# A file's name -> how it starts, a line that it may gain for a name, and how it ends.
FILES = {
    "a.ts": ("// start\n", 'import "NAME";\n', ""),
    "b.ts": ("// start\n", "NAME(1);\n", ""),
    "c.py": ("# start\n", "import NAME\n", ""),
    "d.ts": ("// start\n", "// not NAME\n", ""),
    "package.json": ('{"dependencies": {\n', '"NAME": "1",\n', '"zod": "4"}}\n'),
}
EDITS = 24
RECORDS_IN_A_STORE = 3  # a denial shows no more


def write_record(project, chance, folder, number):
    name = chance.choice(NAMES)
    checks = (
        {"pattern": f"{name}($$$)", "language": "typescript"},
        {"symbol": name},
        {"import": name},
        {"text": name.upper(), "within": "comment", "ignore_case": True},
        {"regex": rf"\b{name}\W", "unless": "not"},
    )
    forbid = [chance.choice(checks) | chance.choice(({}, {}, {"scope": chance.choice(SCOPES[2:])}))]
    keys = chance.choice(({"rejects": [name]}, {"rejects": [name], "forbid": forbid}, {"forbid": forbid}))
    keys |= chance.choice(
        (*[{}, {"enforce": "block"}] * 3, {"enforce": "off"}, {"expires_on": project.today})
    )
    project.record(f"rule-{number}", folder=folder, scope=chance.choice(SCOPES), **keys)


def text_of(path, names):
    start, line, end = FILES[posixpath.basename(path)]
    return start + "".join(line.replace("NAME", name) for name in names) + end


def build(project, chance):
    """Commit stores and code. Return the edits: path -> (its text or None, its new text)."""
    for place, store in enumerate(chance.sample(STORES, 3)):
        for number in range(RECORDS_IN_A_STORE):
            write_record(project, chance, posixpath.join(store, ".decisions"), f"{place}{number}")
    edits = {}
    for folder in FOLDERS:
        project.write(posixpath.join(folder, "README.md"), "Hello\n")
        for name in FILES:
            path, had = posixpath.join(folder, name), chance.sample(NAMES, chance.randrange(2))
            added = chance.choice([each for each in NAMES if each not in had])
            if chance.random() < 0.6:
                project.write(path, text_of(path, had))
                edits[path] = (text_of(path, had), text_of(path, [*had, added]))
            elif name != "package.json":  # a new manifest would change which one serves the other edits
                edits[path] = (None, text_of(path, [added]))
    project.commit("Record")
    return dict(chance.sample(sorted(edits.items()), EDITS))


def tool_call(chance, file, before, after):
    calls = [
        ("Write", {"file_path": str(file), "content": after}),
        ("Bash", {"command": f"cd '{file.parent}' && cat > {file.name} <<'END'\n{after}END"}),
        ("Bash", {"command": f"cat > '{file}' <<'END'\n{after}END"}),
    ]
    if before:
        calls.append(("Edit", {"file_path": str(file), "old_string": before, "new_string": after}))
    return chance.choice(calls)


def places_in(denial):
    found = re.findall(r"(?s)Rule (\d+).*?Matched [^\n]*?:(\d+) `", denial)
    return {(number, int(line)) for number, line in found}


def found_by_the_hook(project, chance, edits, working_folders):
    """Return (a record's number, path, line) for each stop, with the agent in any of the folders."""
    calls = [
        (chance.choice(working_folders), *tool_call(chance, project.root / path, *texts))
        for path, texts in edits.items()
    ]
    found = set()
    for path, denial in zip(edits, denials(project, calls), strict=True):
        found |= {(number, path, line) for number, line in places_in(denial)}
    return found


def found_by_check(project, folder=""):
    """Return the same, with paths from the top, and the folder whose changes were checked."""
    root = folder
    while root and not (project.root / root / ".decisions").exists():
        root = posixpath.dirname(root)
    report = project.json("check", "--base", "HEAD", cwd=folder)
    assert report["warnings"] == []
    found = {
        (record["title"].removeprefix("Rule "), posixpath.join(root, finding["path"]), finding["line"])
        for record in report["records"]
        if record["verdict"] == "contradicts"
        for finding in record["findings"]
    }
    return found, root


def found_by_scan(project):
    """Return the same for all that the tree holds, old or new."""
    found = set()
    for store in (each for each in STORES if (project.root / each / ".decisions").exists()):
        for record in project.json("scan", cwd=store)["records"]:
            for finding in record["findings"] if record["verdict"] == "contradicts" else ():
                number = record["title"].removeprefix("Rule ")
                found.add((number, posixpath.join(store, finding["path"]), finding["line"]))
    return found


def added_line(path, text):
    return len(text.splitlines()) - FILES[posixpath.basename(path)][2].count("\n")


def apply(project, edits, side):
    for path, texts in edits.items():
        if texts[side] is None:
            (project.root / path).unlink()
        else:
            project.write(path, texts[side])


@pytest.mark.parametrize("seed", SEEDS)
def test_the_hook_and_check_find_the_same(project, seed):
    chance = random.Random(seed)
    edits = build(project, chance)
    tops = [project.root, project.root / ".claude/worktrees/x", project.root.parent / "beside"]
    for top in tops[1:]:
        project.git("worktree", "add", "--quiet", top)
    edited = project.at(tops[seed % len(tops)])
    # So that the worktrees' records differ.
    chance.choice(sorted((edited.root).glob("packages/**/.decisions/*.md"))).unlink()
    edited.git("commit", "--quiet", "--all", "--message", "Drop a record")

    stopped = found_by_the_hook(edited, chance, edits, [top / folder for top in tops for folder in FOLDERS])

    apply(edited, edits, 1)
    for folder in ("", *chance.sample(FOLDERS[1:], 2)):
        found, root = found_by_check(edited, folder)
        assert found == {each for each in stopped if not root or each[1].startswith(f"{root}/")}, folder
    assert stopped, "this seed compares nothing"


@pytest.mark.parametrize("seed", SEEDS)
def test_so_do_try_scan_and_the_end_of_the_turn(project, seed):
    chance = random.Random(seed)
    edits = build(project, chance)
    stopped = found_by_the_hook(project, chance, edits, [project.root])
    paths = {path for _, path, _ in stopped}

    for path in (min(paths), max(paths), min(edits.keys() - paths)):
        tried = project.json("try", "--path", path, stdin=edits[path][1])
        agent = ClaudeHook(project, session=path)
        agent.prompt("Go on")
        agent.bash("node codemod.js")
        apply(project, {path: edits[path]}, 1)
        expected = {(number, line) for number, each, line in stopped if each == path}
        assert places_in(tried["message"]) == places_in(agent.stop().send_back) == expected, path
        apply(project, {path: edits[path]}, 0)

    apply(project, edits, 1)
    added = {(path, added_line(path, after)) for path, (_, after) in edits.items()}
    assert {each for each in found_by_scan(project) if each[1:] in added} == stopped


@pytest.mark.parametrize("seed", SEEDS)
def test_a_warm_cache_finds_what_a_cold_one_does_after_a_move_or_a_copy(project, seed):
    chance = random.Random(seed)
    edits = build(project, chance)

    def findings(clone):
        stopped = found_by_the_hook(
            clone, random.Random(seed), edits, [clone.root / each for each in FOLDERS]
        )
        apply(clone, edits, 1)
        assert found_by_check(clone)[0] == stopped
        apply(clone, edits, 0)
        return stopped

    time.sleep(0.05)  # so that the cache trusts what it sees
    before = findings(project)
    clone = project.at(project.root.parent / "elsewhere")
    (shutil.copytree if seed % 2 else shutil.move)(project.root, clone.root)
    store = chance.choice(sorted(clone.root.glob("**/.decisions")))
    for record in sorted(store.glob("*.md"))[:2]:
        record.unlink()
    clone.write(store.parent / ".ruledout.toml", 'sources = ["shared"]\n')
    clone.record("rule-98", folder=store.parent / "shared", forbid=[{"text": list(NAMES)}])
    write_record(clone, chance, store, 99)
    clone.commit("Change the records")

    warm = findings(clone)

    shutil.rmtree(clone.root / ".git/ruledout")
    assert findings(clone) == warm
    assert warm != before, "with this seed, a stale cache would go unnoticed"


def test_to_both_a_moved_file_is_new_only_to_the_store_that_it_enters(project):
    project.record("no-yup", rejects=["yup"])
    project.record("no-joi", folder="web/.decisions", rejects=["joi"])
    project.write("a.ts", text_of("a.ts", NAMES))
    project.commit("Record")
    patch = "*** Begin Patch\n*** Update File: a.ts\n*** Move to: web/a.ts\n@@\n-// start\n+// moved\n*** End Patch"
    call = {"hook_event_name": "PreToolUse", "tool_name": "apply_patch", "tool_input": {"command": patch}}
    payload = {"session_id": "s", "cwd": str(project.root), **call}

    reply = project.run("hook", "codex", stdin=json.dumps(payload)).stdout
    project.git("mv", "a.ts", "web/a.ts")

    assert ("No joi" in reply, "No yup" in reply) == (True, False)
    assert found_by_check(project)[0] == {("No joi", "web/a.ts", 3)}

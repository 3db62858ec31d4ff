"""Patches, replacements and whole files all become the same before and after."""

import difflib
import json
import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ruledout.hosts.dispatch import parse_event
from ruledout.repo.files import MAX_FILE_BYTES
from tests.hosts.awkward_edits import PATCHES, REPLACEMENTS, update

reusing_the_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=200)


def changes(folder, host, tool, **arguments):
    payload = {
        "hook_event_name": "PreToolUse",
        "cwd": str(folder),
        "tool_name": tool,
        "tool_input": arguments,
    }
    return parse_event(host, payload, "").changes


def by_patch(folder, patch):
    return changes(folder, "codex", "apply_patch", command=patch)


def by_replacement(folder, old, new, **options):
    (change,) = changes(
        folder, "claude-code", "Edit", file_path="f", old_string=old, new_string=new, **options
    )
    return change


def outcome(change):
    return None if change.unreadable or change.before == change.after else change.after


@pytest.mark.parametrize(("before", "hunks", "after"), PATCHES.values(), ids=PATCHES)
def test_a_patch(tmp_path, before, hunks, after):
    (tmp_path / "f").write_bytes(before.encode())
    (change,) = by_patch(tmp_path, update("f", hunks))
    assert (change.path, outcome(change)) == (str(tmp_path / "f"), after)


@pytest.mark.parametrize(("before", "edit", "after"), REPLACEMENTS.values(), ids=REPLACEMENTS)
def test_a_replacement(tmp_path, before, edit, after):
    (tmp_path / "f").write_bytes(before.encode())
    assert outcome(by_replacement(tmp_path, *edit)) == after


def test_a_replacement_creates_a_file_or_repeats(tmp_path):
    created = by_replacement(tmp_path, "", "a a\n")
    assert (created.before, created.after) == (None, "a a\n")
    (tmp_path / "f").write_text("a a")
    assert by_replacement(tmp_path, "a", "x", replace_all=True).after == "x x"


def test_one_patch_adds_moves_and_deletes(tmp_path):
    for name in ("old", "gone", "rewritten"):
        (tmp_path / name).write_text(name)
    patch = """*** Begin Patch
*** Add File: src/new
+a
*** Update File: src/new
+b
*** Update File: old
*** Move to: src/moved
@@
-old
+moved
*** Delete File: gone
*** Delete File: rewritten
*** Add File: rewritten
+again
*** End Patch"""
    assert [(c.path, c.before, c.after, c.moved_from) for c in by_patch(tmp_path, patch)] == [
        (str(tmp_path / "src" / "new"), None, "a\nb\n", None),
        (str(tmp_path / "src" / "moved"), "old", "moved\n", str(tmp_path / "old")),
        (str(tmp_path / "gone"), "gone", None, None),
        (str(tmp_path / "rewritten"), "rewritten", "again\n", None),
    ]


@pytest.mark.parametrize(
    ("arguments", "sources"),
    [
        ({"cell_id": "second"}, ["1", "x"]),
        ({"cell_id": "cell-0"}, ["x", "2"]),
        ({"cell_id": "first", "edit_mode": "insert"}, ["1", "x", "2"]),
        ({"edit_mode": "insert"}, ["x", "1", "2"]),
        ({"cell_id": "first", "edit_mode": "delete"}, ["2"]),
        ({"cell_id": "third"}, None),
    ],
)
def test_a_notebook_cell(tmp_path, arguments, sources):
    cells = [
        {"id": name, "cell_type": "code", "source": text} for name, text in (("first", "1"), ("second", "2"))
    ]
    (tmp_path / "n.ipynb").write_text(json.dumps({"cells": cells}))
    (change,) = changes(
        tmp_path, "claude-code", "NotebookEdit", notebook_path="n.ipynb", new_source="x", **arguments
    )
    assert (outcome(change) and [cell["source"] for cell in json.loads(change.after)["cells"]]) == sources


def test_past_the_size_limit_only_the_path_is_known(tmp_path):
    file = tmp_path / "f"
    file.write_text("a" * MAX_FILE_BYTES)
    assert by_replacement(tmp_path, "a", "b").after.startswith("ba")
    assert outcome(by_replacement(tmp_path, "a", "bb")) is None
    assert outcome(by_replacement(tmp_path, "a", "b" * 100_000, replace_all=True)) is None
    file.write_text("a" * (MAX_FILE_BYTES + 1))
    (change,) = changes(tmp_path, "claude-code", "Write", file_path="f", content="import redis")
    assert (change.path, outcome(change)) == (str(file), None)


def test_rewriting_a_file_that_we_cannot_read_introduces_nothing(tmp_path):
    (tmp_path / "requirements.txt").write_text("redis\n", encoding="utf-16")
    (change,) = changes(tmp_path, "claude-code", "Write", file_path="requirements.txt", content="redis\n")
    assert outcome(change) is None


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"old\n\0", "it holds a NUL"),
        ("old\n".encode("utf-16"), "it holds a NUL"),
        (b"old\n" + b"a" * MAX_FILE_BYTES, "it is larger than 2 MB"),
        (b"\xf6ld\n", "the edit does not fit"),
    ],
    ids=["nul", "utf-16", "large", "latin-1"],
)
def test_an_edit_that_cannot_be_read_says_why_and_keeps_what_it_adds(tmp_path, content, cause):
    (tmp_path / "f").write_bytes(content)
    (patched,) = by_patch(tmp_path, update("f", "@@\n-old\n+import redis"))
    for change in (by_replacement(tmp_path, "old\n", "import redis\n"), patched):
        assert change.loaded().unreadable.startswith(cause)
        assert (change.before, change.after) == ("old\n", "import redis\n")


def test_a_file_that_cannot_be_read_is_still_seen_to_move_or_go(tmp_path):
    (tmp_path / "f").write_bytes(b"\0")
    (moved,) = by_patch(tmp_path, "*** Update File: f\n*** Move to: g\n+a\n*** Update File: g\n+b")
    assert (moved.path, moved.moved_from, moved.after) == (str(tmp_path / "g"), str(tmp_path / "f"), "a\nb\n")
    assert moved.unreadable
    assert by_patch(tmp_path, "*** Delete File: f")[0].after is None


def test_a_file_in_a_legacy_encoding_is_judged_where_the_edit_fits(tmp_path):
    (tmp_path / "f").write_bytes(b"# caf\xe9\nold\n")
    assert outcome(by_replacement(tmp_path, "old", "import redis")).endswith("\nimport redis\n")


@pytest.mark.parametrize("make", [os.mkdir, *([os.mkfifo] if os.name == "posix" else [])])
def test_what_is_no_plain_file_is_not_opened(tmp_path, make):
    make(tmp_path / "f")
    assert outcome(by_replacement(tmp_path, "", "x")) is None


distinct_lines = st.lists(
    st.text("ab +-@*é", max_size=4).map("{};".format), unique=True, min_size=1, max_size=20
)


@reusing_the_folder
@given(distinct_lines, distinct_lines, st.sampled_from(["\n", "\r\n"]), st.integers(1, 3))
def test_the_patch_between_two_files_gives_the_second(tmp_path, before, after, line_end, context):
    (tmp_path / "f").write_bytes("".join(line + line_end for line in before).encode())
    diff = list(difflib.unified_diff(before, after, lineterm="", n=context))[2:]
    hunks = "\n".join("@@" if line.startswith("@@") else line for line in diff)
    (change,) = by_patch(tmp_path, update("f", hunks).replace("\n", line_end))
    assert (change.before.splitlines(), change.after.splitlines()) == (before, after)


_HEADERS = [
    f"*** {marker}: {name}"
    for marker in ("Add File", "Update File", "Delete File", "Move to")
    for name in "fg"
]
patch_lines = st.sampled_from([*_HEADERS, "*** End of File", "*** End Patch", "@@", "@@ a"]) | st.text(
    " +-ab\t\r\x00\ud800’", max_size=3
)


@reusing_the_folder
@given(st.binary(max_size=8) | st.text("ab \n\r").map(str.encode), st.lists(patch_lines, max_size=12))
def test_any_patch_gives_each_file_once_as_valid_text(tmp_path, content, lines):
    (tmp_path / "f").write_bytes(content)
    found = by_patch(tmp_path, "\n".join(["*** Update File: f", *lines]))
    assert 1 <= len(found) == len({change.path for change in found})
    assert all(
        (change.after or "").encode(errors="replace").decode() == (change.after or "") for change in found
    )

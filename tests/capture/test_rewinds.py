"""What the user took back by rewinding is not recorded. The rows are shaped as each agent writes them."""

import json

from ruledout.hosts.conversations import Bookmark
from ruledout.hosts.transcript import MAX_LINE_BYTES
from tests.capture.test_readers import LONG, read, users_words, write_rows
from tests.support.project import SAMPLES

SESSION = "01a2cc6c-cf29-7d92-ba9a-d7f976f7de08"
FORK = "01a2cc6e-0000-7d92-ba9a-d7f976f7de08"


def codex_turns(*prompts):
    for prompt in prompts:
        yield {
            "type": "event_msg",
            "timestamp": prompt,
            "payload": {"type": "user_message", "message": prompt},
        }
        yield {
            "type": "event_msg",
            "timestamp": prompt,
            "payload": {"type": "agent_message", "message": "OK."},
        }


def codex_rollout(project, day, name, first_ordinal, *prompts):
    path = project.write(
        project.home / f".codex/sessions/2026/03/{day}/rollout-2026-03-{day}T09-00-00-{name}.jsonl", ""
    )
    rows = [
        {"type": "session_meta", "payload": {"id": name[:36], "cwd": str(project.root)}},
        *codex_turns(*prompts),
    ]
    write_rows(path, *(row | {"ordinal": ordinal} for ordinal, row in enumerate(rows, first_ordinal)))


def rolled_back(turns):
    return {"type": "event_msg", "payload": {"type": "thread_rolled_back", "num_turns": turns}}


def gemini_turns(*prompts):
    for prompt in prompts:
        yield {"id": prompt, "type": "user", "content": [{"text": prompt}]}
        yield {"id": f"after {prompt}", "type": "gemini", "content": "OK."}


def gemini_chat(folder, *rows):
    return write_rows(folder / "chat", {"sessionId": "s", "projectHash": "h"}, *rows)


def test_codex_goes_on_in_a_new_file_after_each_rewind_and_a_fork_takes_nothing_back(project):
    codex_rollout(project, "01", SESSION, 0, "Never use yup.", "Never use zod.", "Never use joi.")
    codex_rollout(project, "01", FORK, 1, "Never use lodash.")
    codex_rollout(project, "02", f"{SESSION}_01a2cc6d-1b44-7e12-8438-f27bc7eece04", 5, "Never use axios.")
    codex_rollout(project, "02", f"{SESSION}_01a2cc6d-4df8-7331-b7a0-5d00c9c3df24", 3, "Never use moment.")

    records = project.json("capture", "--model", "none")["records"]
    assert sorted(name for record in records for name in record["rejects"]) == ["lodash", "moment", "yup"]


def test_a_copy_of_codexs_folder_has_its_own_rewinds(project):
    codex_rollout(project, "01", SESSION, 0, "one", "two")
    codex_rollout(project, "02", f"{SESSION}_01a2cc6d-1b44-7e12-8438-f27bc7eece04", 3, "three")
    copy = (project.home / ".codex").rename(project.home / "copy")
    assert users_words(min(copy.rglob("*.jsonl"))) == ["one"]


def test_an_older_codex_counts_the_turns_that_it_rolls_back(tmp_path):
    rows = [*codex_turns("one", "two", "three"), rolled_back(1), *codex_turns("four"), rolled_back(2)]
    rows += [rolled_back(0), *codex_turns("five")]
    assert users_words(write_rows(tmp_path / "a", {"type": "session_meta", "payload": {}}, *rows)) == [
        "one",
        "five",
    ]


def test_geminis_rewind_takes_turns_back_but_an_interruption_does_not(tmp_path):
    path = gemini_chat(
        tmp_path,
        *gemini_turns("one", "two", "three"),
        {"$rewindTo": "two"},
        {"$patch": {"removeIds": ["context"]}},
        *gemini_turns("interrupted"),
        {"id": "notice", "type": "info", "content": "Request cancelled."},
        {"$rewindTo": "interrupted"},
        {"$set": {"lastUpdated": "2026-03-02T09:00:00Z"}},
        {"$patch": {"updates": []}},
        *gemini_turns("four"),
    )
    assert users_words(path) == ["one", "interrupted", "four"]


def test_a_rewind_to_before_the_bookmark_takes_back_all_that_came_since(tmp_path):
    bookmark, seen = Bookmark(), set()
    read(gemini_chat(tmp_path, *gemini_turns("one", "two")), bookmark, seen)
    rows = [*gemini_turns("one", "two", "three"), {"$rewindTo": "one"}, {"$patch": {}}, *gemini_turns("four")]
    assert read(gemini_chat(tmp_path, *rows), bookmark, seen) == [(True, "four"), (False, "OK.")]


def test_a_rewind_to_a_line_that_is_too_long_to_read_keeps_what_came_before_it(tmp_path):
    attachment = {"id": "big", "type": "user", "content": [{"inlineData": {"data": "A" * MAX_LINE_BYTES}}]}
    rows = [*gemini_turns("one"), attachment, *gemini_turns("two"), {"$rewindTo": "big"}, {"$patch": {}}]
    assert users_words(gemini_chat(tmp_path, *rows)) == ["one"]


def test_a_rewind_to_a_message_that_the_file_lacks_takes_nothing_back(tmp_path):
    rows = [*gemini_turns("one"), {"$rewindTo": "unknown"}, {"$patch": {}}]
    assert users_words(gemini_chat(tmp_path, *rows)) == ["one"]


def test_a_rewind_to_the_copy_that_compression_made_takes_back_the_original(tmp_path):
    lines = (SAMPLES / "gemini/transcript-compressed.jsonl").read_text(encoding="utf-8").splitlines()
    rows = [*map(json.loads, lines), {"$rewindTo": "dc33a4de-90d3-4736-a61c-cf01bde2ca17"}, {"$patch": {}}]
    path = write_rows(tmp_path / "chat", *rows, *gemini_turns("next"))
    assert users_words(path)[1:] == [LONG, "next"]

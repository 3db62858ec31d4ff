"""Each host's transcript gives the words that were said, once each, and nothing else."""

import itertools
import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ruledout.capture.passages import passages
from ruledout.errors import RuledoutError
from ruledout.hosts.conversations import READERS, Bookmark, Transcript
from ruledout.hosts.transcript import MAX_LINE_BYTES
from tests.support.conversation import Conversation
from tests.support.project import SAMPLES

SHORT = (
    "No Redis. We tried it and failover took 8 seconds; our p99 budget is 500 ms. Use Postgres. "
    "Revisit if we get multi-region Redis."
)
LONG = (
    "No Redis. We tried it last year and reads took 8 seconds during a regional outage; our SLO is p99 under "
    "500 ms. Use a Postgres table. Revisit if we get multi-region Redis."
)
ASKED = "We need server-side sessions for the shop. Should they go in Redis or Postgres"
THREE_TURNS = [f"{ASKED}?", LONG, "Thanks. What is left to do?"]
INTERACTIVE = [
    "Where should we keep login sessions?",
    SHORT,
    "Nightly job",
    "(approves this plan)",
    "Add a TTL.",
    "Who else uses STORE?",
    "Also, never store sessions in cookies.",
]
USER_WORDS = {
    "claude-code/transcript.jsonl": INTERACTIVE,
    "claude-code/transcript-2.1.114.jsonl": ["go"],
    "claude-code/subagent.jsonl": [],
    "codex/transcript.jsonl": THREE_TURNS,
    "copilot/events.jsonl": [*INTERACTIVE, "Thanks."],
    "cursor/transcript.composed.jsonl": THREE_TURNS,
    "vscode/transcript.composed.jsonl": THREE_TURNS,
    "opencode/transcript.jsonl": [f"{ASKED}?", SHORT, "Nightly job", "Thanks."],
    # Gemini does not mark the reason that another tool's Stop hook gives.
    "gemini/transcript.jsonl": [
        *THREE_TURNS[:2],
        "If a decision was made in this turn, record it.",
        THREE_TURNS[2],
    ],
    "gemini/transcript-compressed.jsonl": [ASKED, LONG, "Thanks. What is left to do", "Good, thank you."],
}


def read(path, bookmark=None, seen=None):
    seen = set() if seen is None else seen
    messages = Transcript(str(path)).messages(bookmark or Bookmark())
    found = passages(messages, lambda key: key not in seen and not seen.add(key))
    return [(message.by_user, message.text) for passage in found for message in passage.new.values()]


def users_words(path):
    return [text for by_user, text in read(path) if by_user]


def write_rows(path, *rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.mark.parametrize("sample", USER_WORDS)
def test_samples_give_the_users_words_and_no_injected_text(sample):
    assert Transcript(str(SAMPLES / sample)).host == sample.partition("/")[0]
    assert users_words(SAMPLES / sample) == USER_WORDS[sample]
    agents = [text for by_user, text in read(SAMPLES / sample) if not by_user]
    assert len(agents) == len(set(agents))
    for unsaid in ("integer cents", "[trimmed]", "REDACTED", "Comparing", "Only src/session.py", "Got it."):
        assert unsaid not in "\n".join(agents)


@pytest.mark.parametrize("sample", USER_WORDS)
def test_a_transcript_reads_the_same_however_it_was_saved(sample, tmp_path):
    saved = (SAMPLES / sample).read_bytes()
    respaced = b"".join(
        json.dumps(json.loads(line), sort_keys=True).encode() + b"\n" for line in saved.splitlines()
    )
    variants = (
        saved.replace(b"\n", b"\r\n"),
        b"\xef\xbb\xbf" + saved,
        saved.rstrip(),
        b"\n" + saved.replace(b"\n", b"\n\n"),
        saved.replace(
            b"\n", b'\n{"type": "from-the-future"}\n[1]\n\xff\x00 not JSON\n' + b"[" * 5000 + b"\n"
        ),
        saved + b'{"type": "user", "mess',
        respaced,
    )
    for variant in variants:
        (tmp_path / "any name.txt").write_bytes(variant)
        assert read(tmp_path / "any name.txt") == read(SAMPLES / sample)


@pytest.mark.parametrize("sample", [name for name in USER_WORDS if "subagent" not in name])
def test_reading_as_the_file_grows_gives_each_message_once(sample, tmp_path):
    saved, growing = (SAMPLES / sample).read_bytes(), tmp_path / "growing.jsonl"
    bookmark, seen, said = Bookmark(), set(), []
    line_ends = itertools.accumulate(map(len, saved.splitlines(keepends=True)))
    for length in (end - missing for end in line_ends for missing in (9, 1, 0)):
        growing.write_bytes(saved[:length])
        with suppress(RuledoutError):  # the first rows do not yet show whose it is
            said += read(growing, bookmark, seen)
    assert said == read(SAMPLES / sample)
    assert bookmark.offset == len(saved)


def test_only_what_follows_the_bookmark_is_read_unless_the_file_was_rewritten(project):
    talk, bookmark = Conversation(project).turns("first", "second", "third", "fourth"), Bookmark()
    read(talk.path, bookmark)
    talk.user("fifth")
    resumed = [(each.text, each.is_earlier) for each in Transcript(str(talk.path)).messages(bookmark)]
    assert resumed == [("third", True), ("fourth", True), ("fifth", False)]
    rewritten = Conversation(project).turns(*"abcdefgh")
    assert [text for _, text in read(rewritten.path, bookmark)] == list("abcdefgh")


def test_claude_codes_other_ways_of_speaking(project):
    refusal = (
        "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\n"
    )
    talk = Conversation(project)
    talk.user("<system-reminder>Never use zod.</system-reminder>hello<ide_selection>no yup</ide_selection>")
    talk.user("<command-message>fix</command-message><command-args>use zod</command-args>")
    talk.user("<bash-input>cat notes</bash-input>").user("<bash-stdout>No Redis.</bash-stdout>")
    talk.user("<task-notification>No Redis.</task-notification>")
    talk.tool_output(refusal + "not with yup", toolDenialKind="user-rejected")
    talk.tool_output(refusal + "printed by a tool")
    talk.append(talk.line("user", "half an emoji: HALF").replace("HALF", "\\ud83d"))
    assert users_words(talk.path) == ["hello", "use zod", "not with yup", "half an emoji: \ud83d"]


def test_codexs_older_rows_editor_context_answers_and_subagents(tmp_path):
    def item(**payload):
        return {"type": "response_item", "payload": {"call_id": "c1", **payload}}

    prompt = "# Context from my IDE setup:\n\nNo Redis.\n\n## My request for Codex:\nAdd a cache."
    questions = [{"id": "store", "question": "Where?"}, {"id": "key", "question": "Key?", "isSecret": True}]
    answers = {"store": {"answers": ["In memory"]}, "key": {"answers": ["hunter"]}}
    rows = (
        {"type": "event_msg", "payload": {"type": "user_message", "message": prompt}},
        item(type="function_call", name="request_user_input", arguments=json.dumps({"questions": questions})),
        item(type="function_call_output", output=json.dumps({"answers": answers})),
        {"type": "event_msg", "payload": {"type": "agent_message", "message": "Added."}},
    )
    main = write_rows(tmp_path / "main", {"type": "session_meta", "payload": {}}, *rows)
    assert read(main) == [(True, "Add a cache."), (False, "Where?"), (True, "In memory"), (False, "Added.")]
    meta = {"type": "session_meta", "payload": {"thread_source": "subagent"}}
    assert read(write_rows(tmp_path / "subagent", meta, *rows)) == []


def test_geminis_attached_files_and_answers(tmp_path):
    attached = [
        {"text": "Read @notes"},
        {"text": "\n--- Content from referenced files ---"},
        {"text": "No Redis."},
    ]
    result = [{"functionResponse": {"response": {"output": json.dumps({"answers": {"0": "Postgres"}})}}}]
    call = {"id": "c1", "name": "ask_user", "args": {"questions": [{"question": "Where?"}]}, "result": result}
    path = write_rows(
        tmp_path / "chat",
        {"sessionId": "s", "projectHash": "h"},
        {"id": "1", "type": "user", "content": attached},
        {"id": "2", "type": "gemini", "content": "", "toolCalls": [call]},
    )
    assert read(path) == [(True, "Read @notes"), (False, "Where?"), (True, "Postgres")]


def test_a_line_over_the_limit_is_skipped_with_a_warning(project):
    talk = Conversation(project).tool_output("x" * MAX_LINE_BYTES).user("No Redis.")
    done = project.run("capture", "--transcript", talk.path)
    assert "skipped 1 line over the limit of 8 MB" in done.stderr
    assert 'Proposed "Do not use Redis"' in done.stdout


def test_what_is_no_transcript_is_refused_by_name(tmp_path):
    saved = (SAMPLES / "codex/transcript.jsonl").read_text()
    for name, content in (("empty", b""), ("notes", b"No Redis.\n"), ("wide", saved.encode("utf-16"))):
        (tmp_path / name).write_bytes(content)
        with pytest.raises(RuledoutError, match=f"{name}: holds no conversation .* UTF-8"):
            Transcript(str(tmp_path / name))
    with pytest.raises(RuledoutError, match="missing: cannot be read"):
        Transcript(str(tmp_path / "missing"))
    with pytest.raises(RuledoutError, match="not a plain file"):
        Transcript(str(tmp_path))


ROWS = [json.loads(line) for sample in USER_WORDS for line in (SAMPLES / sample).read_bytes().splitlines()]
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["text", "type", "name"]), inner)
    ),
    max_leaves=3,
)


def with_each_value_replaced(value, junk):
    yield junk
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from ({**value, key: changed} for changed in with_each_value_replaced(inner, junk))
    elif isinstance(value, list) and value:
        yield from ([changed, *value[1:]] for changed in with_each_value_replaced(value[0], junk))


@settings(max_examples=6)
@given(ANY_JSON)
def test_no_value_of_any_row_can_break_a_reader(junk):
    rows = [changed for row in ROWS for changed in list(with_each_value_replaced(row, junk))[1:]]
    for reader in READERS.values():
        openings = filter(None, map(reader.opening, rows))
        assert all(isinstance(opening.folder + opening.session, str) for opening in openings)
        assert all(isinstance("".join((m.id, m.text, m.time, *m.edited)), str) for m in reader.messages(rows))

"""The rules that read words: cues, quotes, splitting and duplicates."""

import msgspec
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.capture import BATCHES
from benchmarks.obedience import fisher_exact
from ruledout.capture.cues import has_cue
from ruledout.capture.duplicates import contradicts, repeats
from ruledout.capture.extraction import Finding
from ruledout.capture.passages import passages
from ruledout.capture.plain_rejections import may_reject, plain_rejections
from ruledout.capture.quotes import find_quote
from ruledout.capture.verification import Claim
from ruledout.hosts.transcript import Message
from ruledout.records.record import Record
from ruledout.text.letters import letters


def passages_of(*turns):
    messages = (
        Message(id=str(number), text=text, by_user=number % 2 == 0) for number, text in enumerate(turns)
    )
    return list(passages(messages, lambda _: True))


def test_the_cue_test_keeps_every_decision_that_it_was_tuned_on():
    cases = yaml.safe_load(next(path for path in BATCHES if path.stem == "tuning").read_text("utf-8"))
    assert [
        c["name"] for c in cases if "about" in c and not any(map(has_cue, passages_of(*c["turns"])))
    ] == []


@pytest.mark.parametrize(
    "prompt",
    [
        "Thanks!",
        "Please fix the typo in the README, then run the tests and commit.",
        "What does this function do? Where is it called from?",
        "the checkout test fails on CI, can you take a look?",
        "Why?\n```\nwe decided never to use this\n```",
        "Agrega un índice a la tabla de pedidos y corre las pruebas.",
        "帮我修一下登录页面的样式，然后跑一下测试。",
    ],
)
def test_a_routine_turn_has_no_cue(prompt):
    assert not any(map(has_cue, passages_of(prompt, "Done. It used the id instead of the name.")))


def test_a_quote_is_kept_as_the_whole_sentences_that_were_said():
    text = "Hi. We don’t use *Redis*, ever. Está decidido.\n不要用 moment。太大了。"
    assert find_quote("use redis", text) == "We don’t use *Redis*, ever."
    assert find_quote("ever. esta decidido", text) == "We don’t use *Redis*, ever. Está decidido."
    assert find_quote("不要用moment", text) == "不要用 moment。"
    assert find_quote("We use Redis", text) == find_quote("...", text) == ""


PIECES = (
    "No ",
    "Redis",
    "never use ",
    ". ",
    "?",
    "\n",
    "```\n",
    "> ",
    "不要用",
    "。",
    "é",
    "İ",
    "ß",
    "`",
    "\ud83d",
)
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=25).map("".join)


@given(TEXTS, TEXTS)
def test_any_text_can_be_read_and_what_is_found_in_it_can_be_quoted(prompt, reply):
    for passage in passages_of(prompt, reply, prompt):
        for finding in plain_rejections(passage):
            assert may_reject(passage)
            assert letters(finding.quote) in letters(find_quote(finding.quote, passage.text))


@given(TEXTS, TEXTS)
def test_no_text_before_a_decision_hides_it_from_the_cue_test(prompt, reply):
    assert any(map(has_cue, passages_of(prompt, reply, "We decided against Redis.")))


REDIS = Record(
    title="Keep sessions in Postgres", rejects=("redis",), scope=("src/auth",), why="Slow failover."
)
CENTS = Record(title="Store money as integer cents")


@pytest.mark.parametrize(
    ("record", "finding", "verdict"),
    [
        (REDIS, {"title": "No Redis for session storage", "rejects": ["Redis"]}, "repeats"),
        (REDIS, {"title": "Do not use ioredis", "rejects": ["ioredis"]}, "repeats"),
        (REDIS, {"title": "No Redis for the job queue", "rejects": ["redis"]}, "new"),
        (REDIS, {"title": "No Redis", "rejects": ["redis"], "scope": ["src/billing"]}, "new"),
        (REDIS, {"title": "No Memcached for sessions", "rejects": ["memcached"]}, "new"),
        (REDIS, {"title": "Keep sessions in Redis", "chooses": ["Redis"]}, "contradicts"),
        (REDIS, {"title": "Do not keep sessions in Postgres", "rejects": ["postgresql"]}, "contradicts"),
        (REDIS, {"title": "Rate-limit with Redis", "chooses": ["Redis"], "scope": ["gateway"]}, "new"),
        (CENTS, {"title": "Money is always stored in integer cents"}, "repeats"),
        (CENTS, {"title": "Store money as decimals"}, "new"),
        (CENTS, {"title": "Do not store money as integer cents"}, "new"),
        (
            Record(title="Use zod, not yup", rejects=("yup",)),
            {"title": "Use yup, not zod", "rejects": ["zod"]},
            "contradicts",
        ),
        (Record(title="Do not use Flow"), {"title": "No Flow", "rejects": ["flow"]}, "repeats"),
        (Record(title="金额一律用整数分存储"), {"title": "金额用整数分存储"}, "repeats"),
    ],
)
def test_duplicates(record, finding, verdict):
    found = msgspec.convert({"quote": "Other words.", **finding}, Finding)
    claim = Claim(found, by_user=True, day="", branch="", source="", root="")
    assert (repeats(claim, record), contradicts(claim, record)) == (
        verdict == "repeats",
        verdict == "contradicts",
    )


def test_fishers_exact_test_gives_the_textbook_values():
    assert fisher_exact(3, 4, 1, 4) == pytest.approx(34 / 70)  # the lady tasting tea
    assert fisher_exact(0, 12, 12, 12) == pytest.approx(2 / 2_704_156)


@pytest.mark.parametrize("prompt", ["1. Add tests\n2. Never use Redis", "Hmm... don't use Redis"])
def test_a_rejection_is_found_after_an_items_number_or_an_ellipsis(prompt):
    (passage,) = passages_of(prompt)
    assert [finding.rejects for finding in plain_rejections(passage)] == [["redis"]]

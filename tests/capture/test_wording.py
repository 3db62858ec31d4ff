"""The rules that read words: standing orders, quotes, splitting and duplicates."""

from pathlib import Path

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.obedience import fisher_exact
from ruledout.capture.duplicates import contradicts, repeats
from ruledout.capture.finding import Claim, Finding
from ruledout.capture.passages import passages
from ruledout.capture.plain_rules import plain_rules
from ruledout.capture.quotes import find_quote
from ruledout.compiler.outline import Outline
from ruledout.hosts.transcript import Message
from ruledout.records.record import Record
from ruledout.repo.root import Repo
from ruledout.text.letters import letters
from ruledout.text.standing_orders import has_a_standing_order

NO_FILES = Outline(Repo(root=str(Path(__file__).with_name("no-such-folder"))))


def passages_of(*turns):
    messages = (
        Message(id=str(number), text=text, by_user=number % 2 == 0) for number, text in enumerate(turns)
    )
    return list(passages(messages, lambda _: True))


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
        for finding in plain_rules(passage, NO_FILES):
            assert letters(finding.quote) in letters(find_quote(finding.quote, passage.text))


@pytest.mark.parametrize(
    ("prompt", "is_an_order"),
    [
        ("never force push", True),
        ("That broke CI. Please never run the migrations by hand!", True),
        ("no, stop adding comments to every line", True),
        ("Don't ever touch the lockfile", True),
        ("From now on use pnpm.", True),
        ("No phone numbers in localStorage, ever", True),
        ("Nunca uses sudo", True),
        ("never mind, it works", False),
        ("It never returns. Never seen that before.", False),
        ("the loop should never stop polling", False),
        ("stop the server", False),
        ("Stop everything and look at this", False),
        ("never use it here, or only in tests?", False),
    ],
)
def test_a_standing_order_is_told_from_other_talk(prompt, is_an_order):
    assert has_a_standing_order(prompt) == is_an_order


REDIS = Record(
    title="Keep sessions in Postgres", rejects=("redis",), scope=("src/auth",), why="Slow failover."
)
NO_MORE = Record(title="No new dependencies", rejects=("*",))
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
        (NO_MORE, {"title": "Never add any libraries without approval", "rejects": ["*"]}, "repeats"),
        (NO_MORE, {"title": "No Redis", "rejects": ["redis"]}, "new"),
        (
            Record(title="Leave the old validators", rejects=("pydantic<2",)),
            {"title": "Use Pydantic 2", "chooses": ["Pydantic 2"]},
            "new",
        ),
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
    assert [finding.rejects for finding in plain_rules(passage, NO_FILES)] == [["redis"]]

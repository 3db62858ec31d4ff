"""The one way to split sentences, and the one way to skip code."""

import pytest

from ruledout.text.fences import without_code
from ruledout.text.sentences import sentences


@pytest.mark.parametrize(
    "expected",
    [
        ["Use zod.", "yup is out!", "Why?"],
        ["Use a validator, e.g. zod (vs. yup).", "Node.js 20.1 stays... for now."],
        ['He said "no."', "**Never again.**", "(Really.)", "Done"],
        ["1. Move to OAuth 2.", "Then stop."],
    ],
)
def test_sentences_keep_their_stops(expected):
    assert sentences(" ".join(expected)) == expected
    assert sentences("\r\n\n  ".join(expected) + "\n") == expected


def test_a_line_break_or_a_chinese_stop_ends_a_sentence():
    assert sentences("one\ntwo") == ["one", "two"]
    assert sentences("不用它。「好！」为什么？") == ["不用它。", "「好！」", "为什么？"]
    assert sentences(" \n") == []


@pytest.mark.parametrize(
    ("text", "prose"),
    [
        ("a\n```py\nx\n```\nb\n~~~\ny\n~~~", "a\n@\nb\n@"),
        ("a\r\n```\r\nx\r\n```\r\nb", "a\r\n@\r\nb"),
        ("````md\n```\nx\n```\n````\nb", "@\nb"),
        ("- a\n  ```\n  x\n  ```\n> ```\n> y\n> ```", "- a\n  @\n> @"),
        ("it fails: ```js\nx()```\nwhy?", "it fails: @\nwhy?"),
        ("```diff\n+```\n/// ```\n~~~\n```\nb", "@\nb"),
    ],
)
def test_code_blocks_are_skipped(text, prose):
    assert without_code(text, "@") == prose


@pytest.mark.parametrize(
    "text", ["a\n```\nnever closed", "```one line```\nb\n```two```", "type ``` to open\nand ``` to close"]
)
def test_what_is_no_block_stays(text):
    assert without_code(text) == text

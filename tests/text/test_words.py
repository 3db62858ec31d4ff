"""The quick ways to find words give what the patterns would."""

import re

from hypothesis import given
from hypothesis import strategies as st

from ruledout.text.plain import runs_in
from ruledout.text.terms import _WORD, words_in


@given(st.text("aZ0é._-+# /'`\n", max_size=12))
def test_words_are_those_of_the_pattern(text):
    assert words_in(text) == _WORD.findall(text)


@given(st.text(max_size=20))
def test_runs_are_those_of_word_characters(text):
    assert runs_in(text, "_-") == re.findall(r"[\w-]+", text)

"""The lists of subjects and of jobs are looked up by a phrase's initial, which must find every phrase."""

import pytest

from ruledout.cache.record_subjects import _LONGEST_PHRASE, _terms, _tools_by_job, _words_by_topic
from ruledout.text import word_lists


@pytest.mark.parametrize(
    ("file", "table"), [("text/words/topics.txt", _words_by_topic), ("ecosystems/rivals.txt", _tools_by_job)]
)
def test_every_phrase_is_found_in_a_title(file, table):
    phrases = [phrase for line in word_lists.lines(file) for phrase in line.partition(" = ")[0].split(",")]
    within_reach = [phrase for phrase in phrases if 0 < len(_terms(phrase)) <= _LONGEST_PHRASE]
    assert len(within_reach) > 100
    assert [phrase for phrase in within_reach if not table().under(phrase)] == []

"""The index answers as trying every path would."""

from hypothesis import given, settings
from hypothesis import strategies as st

from ruledout.records.path_index import PathIndex
from ruledout.records.scopes import covers

NAMES = ("a", "b", "ab", "a.b", "[a]")
SEGMENTS = (*NAMES, "*", "**", "a*", "*.b", "?", "[ab]*", "[a]*", "{a,b}", "{a/b,**}")


def joined(parts):
    return st.lists(st.sampled_from(parts), min_size=1, max_size=4).map("/".join)


patterns = st.builds(str.__add__, st.sampled_from(("", "", "", "!", "/")), joined(SEGMENTS))


@settings(max_examples=500)
@given(st.lists(joined(NAMES), max_size=6), st.lists(patterns, max_size=3))
def test_it_agrees_with_the_plain_rule(paths, scope):
    assert PathIndex(paths).has_match(scope) == any(covers(scope, path) for path in paths)

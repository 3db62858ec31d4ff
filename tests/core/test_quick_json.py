"""The hook's way to JSON gives what `json` gives."""

import json

import pytest

from ruledout.text import quick_json


@pytest.mark.parametrize(
    "text", ['{"a": [1, 2.5e3, null, true], "b": {"c": "é\\n\\ud83d"}}', ' \r\n"x"\t', "-Infinity", "{}"]
)
def test_what_is_read_is_written_back_as_json_would(text):
    assert quick_json.dumps(quick_json.loads(text)) == json.dumps(json.loads(text))


@pytest.mark.parametrize("text", ["", "{", '{"a": 1,}', "{} {}", '"\n"', "\ufeff{}", "\f{}"])
def test_bad_text_gets_the_error_of_json(text):
    with pytest.raises(json.JSONDecodeError) as expected:
        json.loads(text)
    with pytest.raises(json.JSONDecodeError) as raised:
        quick_json.loads(text)
    assert str(raised.value) == str(expected.value)

"""What each release stored and answered still holds for today's command."""

import sys
from pathlib import Path

import pytest
import yaml

from tests.releases.breaks import breaks
from tests.releases.replay import replay

PINNED = sorted(Path(__file__).parent.glob("*/*.yaml"))


@pytest.mark.parametrize("file", PINNED, ids=lambda file: f"{file.parent.name}-{file.stem}")
def test_a_release_keeps_working(file, tmp_path, model):
    scene = yaml.load(file.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    if scene.get("platform", sys.platform) != sys.platform:
        pytest.skip(f"holds the paths and shell lines of {scene['platform']}")
    replay(scene, tmp_path, model)


def test_the_first_release_is_found():
    assert "0.1.0" in {file.parent.name for file in PINNED}


@pytest.mark.parametrize(
    ("released", "today", "is_break"),
    [
        ({"id": "a"}, {"id": "a", "new": 1}, False),
        ({"id": "a"}, {"id": "b"}, True),
        ({"id": None}, {}, True),
        ({"ok": True}, {"ok": 1}, True),
        ({"records": [{"id": "a"}]}, {"records": [{"id": "a"}, {"id": "b"}]}, True),
        ({"records": ["a", "b"]}, {"records": ["b", "a"]}, True),
        ({"files": [{"path": "a"}]}, {"files": [{"path": "b"}, {"path": "a", "new": 1}]}, False),
        ({"files": [{"path": "a"}]}, {"files": [{"path": "b"}]}, True),
        ({"advice": ["Do this."]}, {"advice": ["Do that.", "And this."]}, False),
        ({"advice": ["Do this."]}, {"advice": []}, True),
        ({"advice": ["Do this."]}, {"advice": [{"text": "Do this."}]}, True),
        ({"advice": ["Do this."]}, {"advice": "Do this."}, True),
    ],
)
def test_json_may_only_gain_fields_and_change_its_prose(released, today, is_break):
    step = {"answer": released, "prose": ["advice"], "may_grow": ["files"]}
    assert any(breaks(step, today)) == is_break


TEXT = {"accepts": ["text"]}
REQUIRED = TEXT | {"required": True}


@pytest.mark.parametrize(
    ("released", "today", "is_break"),
    [
        ({"a": REQUIRED}, {"a": {"accepts": ["text", "several"]}, "b": TEXT}, False),
        ({"a": TEXT}, {}, True),
        ({"a": TEXT}, {"a": {"accepts": ["integer"]}}, True),
        ({"a": TEXT}, {"a": REQUIRED}, True),
        ({}, {"a": REQUIRED}, True),
        ({}, {"a": TEXT, "a.b": REQUIRED}, False),
        ({"a": TEXT}, {"a": TEXT, "a.b": REQUIRED}, True),
        ({"a": TEXT | {"choices": ["x"]}}, {"a": TEXT | {"choices": ["x", "y"]}}, False),
        ({"a": TEXT | {"choices": ["x"]}}, {"a": TEXT | {"choices": ["y"]}}, True),
        ({"a": TEXT}, {"a": TEXT | {"choices": ["x"]}}, True),
        ({"a": TEXT | {"maximum": 9}}, {"a": TEXT | {"maximum": 10}}, False),
        ({"a": TEXT | {"maximum": 9}}, {"a": TEXT | {"maximum": 8}}, True),
        ({"a": TEXT}, {"a": TEXT | {"minimum": 1}}, True),
    ],
)
def test_a_command_or_tool_may_only_accept_more(released, today, is_break):
    step = {"answer": {"parameters": {"add": released}}}
    assert any(breaks(step, {"parameters": {"add": today}})) == is_break

"""Find whether `claude`, run by us, would reach the provider that held a Claude Code conversation.

Its transcripts name no provider. Variables choose one, from the environment or from settings, and we run
`claude` outside the project, where only the user's own settings apply.
"""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress

from ruledout.hosts.transcript import Opening, Provider, Row, home, parse_row, row_at, text_at
from ruledout.models.choice import Model
from ruledout.repo.files import MEGABYTE, read_bytes
from ruledout.repo.root import find_repo

MARKS = ('"assistant"',)

_CLOUD_SWITCHES = tuple(
    f"CLAUDE_CODE_USE_{cloud}"
    for cloud in (
        "BEDROCK",
        "VERTEX",
        "FOUNDRY",
        "MANTLE",
        "ANTHROPIC_AWS",
        "ANTHROPIC_GOOGLE_CLOUD",
        "GATEWAY",
    )
)
_SWITCH_BY_MESSAGE_ID = {"msg_bdrk_": "CLAUDE_CODE_USE_BEDROCK", "msg_vrtx_": "CLAUDE_CODE_USE_VERTEX"}
_UNSET = ("", "0", "false", "https://api.anthropic.com")
_ANTHROPICS_MODELS = ("claude-", "<synthetic>")

_Route = dict[str, str]
"""The variables that choose a provider."""


def provider_of(rows: Iterable[Row], opening: Opening) -> Provider:
    inherited = _route_in(os.environ)
    users = _route_of(os.path.join(home("CLAUDE_CONFIG_DIR", "~/.claude"), "settings.json"))
    # A hook inherits the session's variables, which already hold those of its settings and flags.
    sessions = _in_effect(users | inherited | _projects_route(opening.folder))
    ours = _in_effect(inherited | users)
    clouds, has_others_models = _signs_in(rows)
    is_the_vendor = not (sessions or clouds or has_others_models)
    if sessions != ours or not clouds <= ours.keys() or (has_others_models and not ours):
        return Provider(is_the_vendor=is_the_vendor)
    return Provider(is_the_vendor=is_the_vendor, is_the_default=True, model=Model(backend="claude"))


def _signs_in(rows: Iterable[Row]) -> tuple[set[str], bool]:
    """Return the switches of the clouds that replied, and whether any model had a name unlike Anthropic's."""
    clouds, has_others_models = set(), False
    for row in rows:
        message_id, model = text_at(row, "message", "id"), text_at(row, "message", "model")
        clouds |= {switch for start, switch in _SWITCH_BY_MESSAGE_ID.items() if message_id.startswith(start)}
        if model and not model.startswith(_ANTHROPICS_MODELS):
            has_others_models = True
    return clouds, has_others_models


def _projects_route(folder: str) -> _Route:
    route: _Route = {}
    if os.path.isdir(folder):
        for name in ("settings.json", "settings.local.json"):
            for place in (find_repo(folder).git_top or folder, folder):
                route |= _route_of(os.path.join(place, ".claude", name))
    return route


def _route_of(settings_file: str) -> _Route:
    with suppress(OSError, ValueError):
        return _route_in(row_at(parse_row(read_bytes(settings_file, 64 * MEGABYTE)), "env"))
    return {}


def _route_in(variables: Mapping[str, object]) -> _Route:
    return {name: str(value) for name, value in variables.items() if _chooses_a_provider(name)}


def _chooses_a_provider(name: str) -> bool:
    return name in _CLOUD_SWITCHES or (name.startswith("ANTHROPIC_") and name.endswith("_BASE_URL"))


def _in_effect(route: _Route) -> _Route:
    return {name: value for name, value in route.items() if value.lower().rstrip("/") not in _UNSET}

"""Read `.ruledout.toml`, laid key by key over `.porque.json`, and the user's own `config.toml`.

Most repositories have none of these, so what parses and checks a setting is imported once there is one.
"""

import json
import os
from collections.abc import Callable, Iterable
from typing import Any

from ruledout.errors import RuledoutError
from ruledout.locales.translation import ENGLISH, tr
from ruledout.repo.config import DEFAULT_LIFETIMES, Config
from ruledout.repo.files import BOM, MEGABYTE, read_text
from ruledout.repo.root import CONFIG_FILE, PORQUE_CONFIG_FILE, Repo
from ruledout.repo.state import user_config_file

_PORQUE_DEFAULTS = {
    "decisionsDir": "decisions",
    "contextFiles": ["CLAUDE.md"],
    "lang": "es",
    "model": "sonnet",
    "maxContextDecisions": 40,
}
_PORQUE_KEYS = {
    "decisionsDir": "store",
    "contextFiles": "context_files",
    "lang": "lang",
    "model": "model",
    "maxContextDecisions": "max_context_records",
    "autoSync": "auto_sync",
}
_REQUIRES = "requires"
_USER_KEYS = ("sources", "lang", "end_of_turn", "model", "lifetimes")


def read_config(repo: Repo) -> Config:
    """Return the settings of both files. Raises RuledoutError for one that is wrong."""
    own = _own_settings(repo)
    requires = _requirement(own)
    complaint = "" if requires is None else _complaint_about(requires)
    try:
        settings = _checked_settings(repo, own)
    except RuledoutError as error:  # the value may be right for the release that `requires` names
        raise RuledoutError(f"{error} {complaint}".strip()) from None
    return Config(**settings, unmet_requirement=requires if complaint else None)


def _requirement(own: dict[str, Any]) -> str | None:
    """Return `requires`, or "" if it is no text. Unlike any other wrong value, that leaves the records in force."""
    written = own.get(_REQUIRES)
    if written is None:
        return None
    return written.strip() if isinstance(written, str) else ""


def _complaint_about(requires: str) -> str:
    from ruledout.repo.required_version import (
        complaint,
    )  # slow to import, and most configs have no use for it

    return complaint(requires)


def _checked_settings(repo: Repo, own: dict[str, Any]) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    if porque := _porque_settings(repo):
        settings = _checked(repo, PORQUE_CONFIG_FILE, porque, _PORQUE_KEYS)
        settings |= {"is_porque": True, "index": True}
    settings |= _checked(repo, CONFIG_FILE, own, _as_spelt(own))
    settings["lifetimes"] = DEFAULT_LIFETIMES | settings.get("lifetimes", {})
    return settings


def read_user_settings() -> dict[str, Any]:
    """Return the settings of the user's own file, whose paths may lead anywhere. Raises RuledoutError."""
    return _checked(None, user_config_file(), _user_table(), _as_spelt(_USER_KEYS))


def unknown_user_settings() -> list[str]:
    return [key for key in _user_table() if key not in _USER_KEYS]


def configured_language(repo: Repo) -> str:
    """Return `lang` alone, or English if it cannot be read, so that help and the config's own errors can use it."""
    try:
        if repo.is_personal:
            return str(read_user_settings().get("lang", ENGLISH))
        own = _own_settings(repo)
        written = own if own.get("lang") else _porque_settings(repo)
        return str(_checked(repo, CONFIG_FILE, written, {"lang": "lang"}).get("lang", ENGLISH))
    except RuledoutError:
        return ENGLISH


def unknown_settings(repo: Repo) -> list[str]:
    """Return the keys that we do not know. They are no error, since a teammate's newer release may."""
    from ruledout.repo.config_values import KINDS

    return [key for key in _own_settings(repo) if key not in (*KINDS, _REQUIRES)]


def _own_settings(repo: Repo) -> dict[str, Any]:
    return _read(repo, CONFIG_FILE, _from_toml) or {}


def _user_table() -> dict[str, Any]:
    file = user_config_file()
    return _parsed(file, file, _from_toml) if os.path.lexists(file) else {}


def _from_toml(text: str) -> dict[str, Any]:
    import tomllib

    from ruledout.repo.config_values import folded

    return folded(tomllib.loads(text))


def _porque_settings(repo: Repo) -> dict[str, Any]:
    """Return Porque's settings laid over its defaults, or none if it has no file here."""
    written = _read(repo, PORQUE_CONFIG_FILE, json.loads)
    if written is None:
        return {}
    return _PORQUE_DEFAULTS | {name: value for name, value in written.items() if value is not None}


def _read(repo: Repo, name: str, parse: Callable[[str], object]) -> dict[str, Any] | None:
    if not os.path.lexists(repo.path(name)):
        return None
    return _parsed(name, repo.inside(name), parse)


def _parsed(name: str, path: str, parse: Callable[[str], object]) -> dict[str, Any]:
    try:
        parsed = parse(read_text(path, MEGABYTE).removeprefix(BOM))
    except (ValueError, RecursionError) as error:
        raise RuledoutError(
            tr("{file}: cannot be parsed: {cause}. Correct that line.", file=name, cause=error)
        ) from None
    if not isinstance(parsed, dict):
        raise RuledoutError(tr("{file}: must hold one object of settings. Start it with {{}}.", file=name))
    return parsed


def _as_spelt(keys: Iterable[str]) -> dict[str, str]:
    return {key: key for key in keys}


def _checked(
    repo: Repo | None, file: str, written: dict[str, Any], our_keys: dict[str, str]
) -> dict[str, Any]:
    if written.keys().isdisjoint(our_keys):
        return {}
    from ruledout.repo.config_values import checked

    return checked(repo, file, written, our_keys)

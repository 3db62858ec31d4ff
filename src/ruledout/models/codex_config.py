"""Read what the user's Codex settings say about its MCP servers and model providers."""

import glob
import os
import tomllib
from typing import Any

from ruledout.errors import RuledoutError
from ruledout.locales.translation import tr
from ruledout.models.backend import ModelError
from ruledout.repo.files import BOM, read_text

OPENAI = "openai"
_BUILT_IN_PROVIDERS = (OPENAI, "ollama", "lmstudio", "amazon-bedrock")
_SYSTEM_FILE, _MANAGED_FILE = "/etc/codex/config.toml", "/etc/codex/managed_config.toml"
_OPENAI_ADDRESSES = ("openai_base_url", "chatgpt_base_url")

_Table = dict[str, Any]


def server_names() -> set[str]:
    """Return the MCP servers' names. `codex mcp list` would contact them."""
    return {name for layer in _layers() for name in _table(layer, "mcp_servers")}


def default_provider() -> str:
    """Return the provider that `codex` uses with no flags."""
    provider = OPENAI
    for layer in _layers():
        profile = _table(_table(layer, "profiles"), str(layer.get("profile")))
        provider = profile.get("model_provider") or layer.get("model_provider") or provider
    return provider


def is_defined(provider: str) -> bool:
    """Tell whether `codex` knows this provider with no profile."""
    return provider in _BUILT_IN_PROVIDERS or any(_gives_address(layer, provider) for layer in _layers())


def is_redirected(provider: str) -> bool:
    """Tell whether a provider has an address of the user's own when no profile is chosen."""
    by_variable = provider == OPENAI and bool(os.environ.get("OPENAI_BASE_URL"))
    return by_variable or any(_gives_address(layer, provider) for layer in _layers())


def may_have_two_addresses(provider: str) -> bool:
    """Tell whether a profile gives this provider another address. A transcript does not name its profile."""
    files = glob.glob(os.path.join(glob.escape(_home()), "*.config.toml"))
    profiles = [_read(path) for path in files]
    for layer in _layers():
        tables = _table(layer, "profiles")
        profiles += (_table(tables, name) for name in tables)
    return any(_gives_address(profile, provider) for profile in profiles)


def _gives_address(settings: _Table, provider: str) -> bool:
    if provider == OPENAI and any(key in settings for key in _OPENAI_ADDRESSES):
        return True
    return provider in _table(settings, "model_providers")


def _layers() -> list[_Table]:
    """Return the settings that always apply. A later one overrides an earlier."""
    paths = (_SYSTEM_FILE, os.path.join(_home(), "config.toml"), _MANAGED_FILE)
    return [_read(path) for path in paths if os.path.isfile(path)]


def _home() -> str:
    return os.environ.get("CODEX_HOME") or os.path.expanduser("~/.codex")


def _read(path: str) -> _Table:
    try:
        return tomllib.loads(read_text(path).removeprefix(BOM))
    except tomllib.TOMLDecodeError as error:
        raise ModelError(
            tr("{path} cannot be parsed: {cause}. Correct that line.", path=path, cause=error)
        ) from None
    except RuledoutError as error:
        raise ModelError(str(error)) from None


def _table(settings: _Table, key: str) -> _Table:
    value = settings.get(key)
    return value if isinstance(value, dict) else {}

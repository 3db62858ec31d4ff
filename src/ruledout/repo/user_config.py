"""Read the user's own `config.toml`: the settings of their personal records, and the folders that they share.

Only the user names a folder outside the repository, here or with `check --source`. No clone's config can.
"""

import os
from typing import Any

from ruledout.errors import RuledoutError
from ruledout.locales.translation import speak, tr
from ruledout.repo.config import DEFAULT_LIFETIMES, Config
from ruledout.repo.config_files import read_config, read_user_settings
from ruledout.repo.root import (
    CONFIG_FILE,
    PORQUE_CONFIG_FILE,
    Repo,
    find_repo,
    has_records,
    real_path,
    with_slashes,
)
from ruledout.repo.stamps import Watch, watch
from ruledout.repo.state import personal_store, user_config_dir, user_config_file


def config_in_force(repo: Repo) -> tuple[Config, Watch]:
    """Return the settings by which a memory reads its records, and the files that they rest on.

    A fault in the user's file is only noted, since it must switch off neither their records nor the team's.
    """
    watched = watch([user_config_file()])
    if repo.is_personal:
        watched |= watch([user_config_dir()])  # the store in it may be a link
        return _personal_config(), watched
    watched |= watch([repo.path(CONFIG_FILE), repo.path(PORQUE_CONFIG_FILE)])
    config = read_config(repo)
    if repo.git_top not in (None, repo.root):  # the store at the top governs every package, and reads them
        return config, watched
    speak(config.lang)
    settings, unread = _user_settings()
    shared: list[str] = []
    for source in _sources(repo, settings):
        watched |= watch(
            [source, os.path.join(source, CONFIG_FILE), os.path.join(source, PORQUE_CONFIG_FILE)]
        )
        try:
            shared += (repo.relative(folder) or with_slashes(folder) for folder in _folders_of(source))
        except RuledoutError as error:
            unread[with_slashes(source)] = str(error)
    further = (folder for folder in dict.fromkeys(shared) if folder not in (config.store, *config.sources))
    return config.but(shared=tuple(further), unread_sources=unread), watched


def named_sources(repo: Repo) -> list[str]:
    """Return the absolute folders that the user's config and `--source` name."""
    return _sources(repo, _user_settings()[0])


def _personal_config() -> Config:
    settings, unread = _user_settings()
    settings.pop("sources", None)
    settings["lifetimes"] = DEFAULT_LIFETIMES | settings.get("lifetimes", {})
    store = with_slashes(real_path(personal_store()))
    return Config(**settings, store=store, capture="off", unread_sources=unread)


def _user_settings() -> tuple[dict[str, Any], dict[str, str]]:
    """Return them, or none and the file with why it cannot be read."""
    try:
        return read_user_settings(), {}
    except RuledoutError as error:
        message = tr("{problem} Until then, none of its settings or `sources` applies.", problem=error)
        return {}, {with_slashes(user_config_file()): message}


def _sources(repo: Repo, settings: dict[str, Any]) -> list[str]:
    """Return the absolute folders that the user names. In a shared repository itself, its records are its own."""
    named = (
        os.path.join(user_config_dir(), os.path.expanduser(path)) for path in settings.get("sources", ())
    )
    elsewhere = [path for path in named if not _is_part_of(repo, path)]
    return [path for path in (*elsewhere, *repo.given_sources) if real_path(path) != repo.root]


def _is_part_of(repo: Repo, folder: str) -> bool:
    return bool(repo.common_dir) and os.path.isdir(folder) and find_repo(folder).common_dir == repo.common_dir


def _folders_of(source: str) -> list[str]:
    """Return a source's folders of records: itself, or where it keeps a store, that store and its `sources`."""
    if not os.path.isdir(source):
        raise RuledoutError(
            tr(
                "{folder}: `sources` in {file} names it, but there is no such folder, so its records do not "
                "apply. Restore it, or take it out of `sources`.",
                folder=source,
                file=user_config_file(),
            )
        )
    clone = Repo(root=real_path(source))
    if not has_records(clone):
        return [clone.root]
    try:
        config = read_config(clone)
        return [clone.inside(folder) for folder in (config.store, *config.sources)]
    except RuledoutError as error:
        raise RuledoutError(
            tr("The records of {folder} do not apply. {problem}", folder=source, problem=error)
        ) from None

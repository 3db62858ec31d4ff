"""The repository's settings. `config_files.py` reads them; a warm hook gets them from the cache."""

from ruledout.repo.root import DEFAULT_STORE
from ruledout.struct import Struct

DEFAULT_LIFETIMES = {"rejected": 90, "decision": 180, "constraint": 365}


class Config(Struct):
    store: str = DEFAULT_STORE
    sources: tuple[str, ...] = ()
    lang: str = "en"
    context_files: tuple[str, ...] = ()
    """Empty: whichever instruction files hold our block."""
    max_context_records: int = 0
    index: bool = False
    auto_sync: bool = True
    end_of_turn: bool = True
    capture: str = "auto"
    model: str | None = None
    lifetimes: dict[str, int] = DEFAULT_LIFETIMES
    is_porque: bool = False
    unmet_requirement: str | None = None
    """The value of `requires`, unless this version meets it."""
    shared: tuple[str, ...] = ()
    """The further folders that the user names, which teammates may lack. Absolute, unless inside the root."""
    unread_sources: dict[str, str] = {}  # noqa: RUF012
    """Each such folder, or the user's config, that cannot be used -> the cause and the cure."""

"""Write, renew and remove a plugin: a file that is all ours, for a host that has no command hooks.

Its last line is a seal, which shows whether the user has changed it. The line with our command is theirs to change.
"""

import re

from ruledout.hosts.wiring import OUR_HOOK, Entry
from ruledout.locales.translation import tr
from ruledout.repo.files import BOM
from ruledout.repo.state import fingerprint
from ruledout.setup.plan import Had, blank_note, is_blank

_EDITION = re.compile(r"^const EDITION = (\d+)", re.MULTILINE)
_COMMAND = re.compile(r"^const COMMAND = [^\r\n]*", re.MULTILINE)
_SEAL = "// seal: "
_OWN = "own"


def is_present(text: str | None) -> bool:
    return bool(text and (_EDITION.search(text) or re.search(OUR_HOOK, text)))


def is_missing_or_older(plugin: Entry, text: str | None) -> bool:
    return not text or _edition(text) < _edition(str(plugin.value))


def with_plugin(plugin: Entry, text: str | None) -> str:
    """Return today's plugin, unless the one that is there is as new, or has been changed."""
    wanted = str(plugin.value)
    if text is None or is_blank(text):
        return _sealed(wanted)
    if not is_present(text):
        raise ValueError(tr("is not ruledout's plugin, and has its name"))
    if not is_missing_or_older(plugin, text) or not _is_sealed(text):
        return text
    return _sealed(_COMMAND.sub(lambda _: _command_of(text), wanted))


def without_plugin(text: str | None, had: Had) -> str | None:
    """Keep one that the user has changed, before `init` or since."""
    return had.get("blank") if text and _is_sealed(text) and _OWN not in had else text


def what_it_had(plugin: Entry, text: str | None, earlier: Had | None) -> Had:
    """Note a blank file, or a plugin that the user had made their own before `init`."""
    if earlier is not None:
        return earlier
    if text and is_present(text):
        is_as_written = _is_sealed(text) and _command_of(text) == _command_of(str(plugin.value))
        return {} if is_as_written else {_OWN: ""}
    return blank_note(text)


def _edition(text: str) -> int:
    found = _EDITION.search(text)
    return int(found[1]) if found else 0


def _command_of(text: str) -> str:
    found = _COMMAND.search(text)
    return found[0] if found else ""


def _sealed(text: str) -> str:
    return f"{text}{_SEAL}{fingerprint(_COMMAND.sub('', text))}\n"


def _is_sealed(text: str) -> bool:
    text = text.removeprefix(BOM).replace("\r\n", "\n")  # as git may check it out
    return text == _sealed(text.rpartition(_SEAL)[0])

"""Gemini CLI's settings. On Windows it runs hooks in PowerShell."""

from ruledout.hosts import wiring
from ruledout.hosts.gemini.payloads import FURTHER_HOOKS, HOOKS
from ruledout.hosts.wiring import HOOK, NAME, OffSwitch, Settings, Wiring, user_path
from ruledout.locales.translation import phrase

_FILE = ".gemini/settings.json"
_ALL_SETTINGS = (_FILE, f"~/{_FILE}")


def _settings(path: str, *, for_user: bool) -> list[Settings]:
    command = wiring.in_sh_or_powershell(wiring.hook_call("gemini", for_user=for_user))
    hooks = wiring.grouped_hooks(
        HOOKS, FURTHER_HOOKS, name=NAME, command=command, timeout=wiring.TIMEOUT_SECONDS * 1000
    )
    # Without `trust` a headless run is not offered the tools at all.
    server = wiring.server(for_user=for_user, trust=True)
    return [Settings(path=path, entries=(*hooks, server), comments=True)]


WIRING = Wiring(
    title="Gemini CLI",
    for_repo=lambda _root: _settings(_FILE, for_user=False),
    for_user=lambda: _settings(user_path("~", _FILE, variable="GEMINI_CLI_HOME"), for_user=True),
    instruction_files=("GEMINI.md",),
    instruction_setting="context",
    ignore_file=".geminiignore",
    repo_signs=(".gemini", "GEMINI.md"),
    user_signs=("~/.gemini",),
    program="gemini",
    still_to_do=phrase("start a new session, and trust this folder if asked."),
    why_silent=phrase(
        "the folder is not trusted, or the session began in a subfolder (`init --user` covers that)"
    ),
    off_switches=(
        OffSwitch(files=_ALL_SETTINGS, keys=("hooksConfig", "enabled"), value=False, stops=HOOK),
        OffSwitch(files=_ALL_SETTINGS, keys=("hooksConfig", "disabled"), value=NAME, stops=HOOK),
    ),
)

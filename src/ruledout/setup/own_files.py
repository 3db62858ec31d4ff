"""What `init` writes for ruledout itself: rules about the store's folder, and the language in the config."""

import re
from collections.abc import Iterable

from ruledout.hosts.registry import HOSTS, wiring_of
from ruledout.locales.translation import phrase
from ruledout.repo.config import Config
from ruledout.repo.files import BOM, with_first_lines
from ruledout.repo.root import CONFIG_FILE
from ruledout.setup import toml_text
from ruledout.setup.plan import File, Plan, blank_note, unless_blank

# Inside the store, so that git carries the folder to teammates before it holds a record.
_ATTRIBUTES = ".gitattributes"
_RULE = "# ruledout: records have the same line ends on every system.\n*.md text eol=lf\n"
_IGNORED = (
    "# ruledout: it gives the agent the live records, and expired ones must not be listed.\n/{store}/\n"
)
_UNLISTS = phrase("rule that unlists the store")
_LANGUAGE = phrase("language")
# Either rule under its comment, however that is worded. Group 1 is a byte order mark, which stays.
_OUR_RULE = re.compile(rf"^({BOM}?)# ruledout:.*\n(?:\*\.md text eol=lf|/.*/)\r?\n", re.MULTILINE)


def add_store(plan: Plan, config: Config) -> None:
    file = plan.file(f"{config.store}/{_ATTRIBUTES}")
    if "eol=lf" not in (file.text or ""):
        _add_rule(plan, file, _RULE, phrase("the store"))


def remove_store_rule(plan: Plan, config: Config) -> None:
    _remove_rule(plan, f"{config.store}/{_ATTRIBUTES}", phrase("line-end rule"))


def hide_store(plan: Plan, config: Config, hosts: Iterable[str]) -> None:
    """Keep the store out of the list of files that some hosts send to their model."""
    for file in map(plan.file, _ignore_files(hosts)):
        ignored = [line.strip("/ ") for line in (file.text or "").splitlines()]
        if config.store not in ignored:
            _add_rule(plan, file, _IGNORED.format(store=config.store), _UNLISTS)


def show_store(plan: Plan) -> None:
    for name in _ignore_files(HOSTS):
        _remove_rule(plan, name, _UNLISTS)


def _ignore_files(hosts: Iterable[str]) -> list[str]:
    return [name for host in hosts if (name := wiring_of(host).ignore_file)]


def _add_rule(plan: Plan, file: File, rule: str, what: str) -> None:
    plan.note_had(file, blank_note(file.text))
    file.set(with_first_lines(file.text or "", rule), what)


def _remove_rule(plan: Plan, name: str, what: str) -> None:
    file = plan.file_if_readable(name)
    if file and file.text and _OUR_RULE.search(file.text):
        rest = _OUR_RULE.sub(r"\1", file.text)
        file.set(unless_blank(rest, plan.receipt.had.get(file.name, {})), what)


def set_language(plan: Plan, config: Config, lang: str) -> None:
    if lang != config.lang:
        file = plan.file(CONFIG_FILE)
        text = file.text or ""
        had = plan.receipt.had.get(file.name) or {
            "lang": toml_text.written_value(text, "lang") or "",
            **blank_note(file.text),
        }
        plan.note_had(file, {**had, "set to": f'"{lang}"'})
        file.set(toml_text.with_value(text, "lang", f'"{lang}"'), _LANGUAGE)


def restore_language(plan: Plan) -> None:
    """Put the language back, if this clone's `init` set it. The config is otherwise the team's."""
    file = plan.file(CONFIG_FILE)
    had = plan.receipt.had.get(file.name)
    if had and file.text and toml_text.written_value(file.text, "lang") == had["set to"]:
        restored = toml_text.with_value(file.text, "lang", had["lang"] or None)
        file.set(unless_blank(restored, had), _LANGUAGE)

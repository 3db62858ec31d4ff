"""What `init` writes for ruledout itself: the store's line-end rule, and the language in the config."""

import re

from ruledout.repo.config import Config
from ruledout.repo.files import line_end
from ruledout.repo.root import CONFIG_FILE
from ruledout.setup import toml_text
from ruledout.setup.plan import Plan, blank_note, unless_blank

# Inside the store, so that git carries the folder to teammates before it holds a record.
_ATTRIBUTES = ".gitattributes"
_RULE = "# ruledout: records have the same line ends on every system.\n*.md text eol=lf\n"
_OUR_RULE = re.compile(r"^# ruledout:.*\n\*\.md text eol=lf\r?\n", re.MULTILINE)


def add_store(plan: Plan, config: Config) -> None:
    file = plan.file(f"{config.store}/{_ATTRIBUTES}")
    text = file.text or ""
    if "eol=lf" not in text:
        plan.note_had(file, blank_note(file.text))
        file.set(_RULE.replace("\n", line_end(text)) + text, "the store")


def remove_store_rule(plan: Plan, config: Config) -> None:
    file = plan.file(f"{config.store}/{_ATTRIBUTES}")
    if file.text and _OUR_RULE.search(file.text):
        file.set(
            unless_blank(_OUR_RULE.sub("", file.text), plan.receipt.had.get(file.name, {})), "line-end rule"
        )


def set_language(plan: Plan, config: Config, lang: str) -> None:
    if lang != config.lang:
        file = plan.file(CONFIG_FILE)
        text = file.text or ""
        had = plan.receipt.had.get(file.name) or {
            "lang": toml_text.written_value(text, "lang") or "",
            **blank_note(file.text),
        }
        plan.note_had(file, {**had, "set to": f'"{lang}"'})
        file.set(toml_text.with_value(text, "lang", f'"{lang}"'), "language")


def restore_language(plan: Plan) -> None:
    """Only where this clone's `init` set it: the config is otherwise the team's."""
    file = plan.file(CONFIG_FILE)
    had = plan.receipt.had.get(file.name)
    if had and file.text and toml_text.written_value(file.text, "lang") == had["set to"]:
        file.set(unless_blank(toml_text.with_value(file.text, "lang", had["lang"] or None), had), "language")

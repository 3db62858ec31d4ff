"""Find and read the files from which coding agents take instructions."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ruledout.ecosystems.all_ecosystems import is_other_peoples_code
from ruledout.errors import RuledoutError
from ruledout.onboard.rules import Rule, find_rules
from ruledout.records import front_matter
from ruledout.repo.files import MEGABYTE, read_bytes, why_unreadable
from ruledout.repo.root import Repo
from ruledout.text.plain import comma_separated

MAX_SIZE = MEGABYTE
_FILES = (
    "AGENTS.md",
    "AGENTS.override.md",
    "CLAUDE.md",
    "CLAUDE.local.md",
    "GEMINI.md",
    ".cursorrules",
    ".windsurfrules",
    ".claude/CLAUDE.md",
    ".github/copilot-instructions.md",
)
_FOLDERS = (".claude/rules", ".cursor/rules", ".github/instructions", ".windsurf/rules")
_PLACE = re.compile(
    rf"(?P<folder>(?:.*?/)??)(?:{'|'.join(map(re.escape, _FILES))}"
    rf"|(?:{'|'.join(map(re.escape, _FOLDERS))})/(?:.*\.(?:md|mdc|txt)|[^.]+))"
)
_SCOPE_KEYS = ("globs", "applyto", "paths")


@dataclass(frozen=True)
class InstructionFile:
    path: str
    text: str

    def rules(self) -> list[Rule]:
        return find_rules(self.text, is_markdown=self.path.lower().endswith((".md", ".mdc")))

    def folder(self) -> str:
        """The folder that it speaks for, with its slash; "" for the root."""
        place = _PLACE.fullmatch(self.path)
        return place["folder"] if place else ""

    def scope(self) -> tuple[str, ...]:
        """The files that its rules apply to, as a record's scope."""
        try:
            keys = front_matter.read(front_matter.split(self.text)[0] or "")
        except ValueError:
            keys = {}
        values = next((keys[key] for key in _SCOPE_KEYS if keys.get(key)), [])
        listed = [values] if isinstance(values, str) else [v for v in values if isinstance(v, str)]
        globs = [glob for value in listed for glob in comma_separated(value)]
        folder = self.folder()
        if not globs or keys.get("alwaysapply") == "true" or {"*", "**", "**/*"} & set(globs):
            return (f"{folder}**",) if folder else ()
        return tuple(folder + (f"**/{glob}" if folder and "/" not in glob else glob) for glob in globs)


def instruction_paths(repo: Repo, listed: Iterable[str]) -> list[str]:
    """Those among `listed`, and those at the root, which agents load even if git ignores them."""
    found = {path for path in (*listed, *_on_disk(repo, "")) if _PLACE.fullmatch(path)}
    # Any letter case, but only here: `docs/agents.md` is a page about agents.
    found.update(name for name in os.listdir(repo.root) if name.lower() in map(str.lower, _FILES))
    # A link counts once, under the name of the file that it leads to.
    by_target: dict[str, str] = {}
    for path in sorted(found, key=lambda path: (os.path.islink(repo.path(path)), path)):
        if os.path.isfile(repo.path(path)) and not is_other_peoples_code(path):
            by_target.setdefault(os.path.realpath(repo.path(path)), path)
    return sorted(by_target.values(), key=lambda path: (path.count("/"), path))


def read(repo: Repo, path: str) -> InstructionFile:
    try:
        return InstructionFile(path, read_bytes(repo.inside(path), MAX_SIZE).decode())
    except (OSError, ValueError) as error:
        raise RuledoutError(f"{path}: {why_unreadable(error)}") from None


def hidden_paths(repo: Repo) -> Iterator[str]:
    """Outside git, a listing leaves out hidden folders such as `.cursor`."""
    for folder, children, _ in os.walk(repo.root):
        children[:] = [name for name in children if name[0] != "." and not is_other_peoples_code(name)]
        yield from _on_disk(repo, folder)


def _on_disk(repo: Repo, folder: str) -> Iterator[str]:
    base = Path(repo.path(folder))
    files = [base / name for name in _FILES if "/" in name]
    for place in _FOLDERS:
        if (base / place).is_dir() and repo.relative(str(base / place)) is not None:
            files += (base / place).rglob("*")
    return (file.relative_to(repo.root).as_posix() for file in files)

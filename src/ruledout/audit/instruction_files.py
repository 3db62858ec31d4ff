"""Find and read the files from which coding agents take instructions."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ruledout.audit.rules import Rule, find_rules
from ruledout.ecosystems.all_ecosystems import is_other_peoples_code
from ruledout.errors import RuledoutError
from ruledout.hosts.registry import HOSTS, wiring_of
from ruledout.records import front_matter
from ruledout.repo import git
from ruledout.repo.files import MEGABYTE, read_bytes, why_unreadable
from ruledout.repo.root import Repo
from ruledout.text.late_regex import late
from ruledout.text.plain import comma_separated

_MAX_SIZE = MEGABYTE
_PRIVATE_FILE = "CLAUDE.local.md"
_FILES = (
    *dict.fromkeys(file for host in HOSTS for file in wiring_of(host).instruction_files),
    _PRIVATE_FILE,
    ".cursorrules",
    ".windsurfrules",
)
_FOLDERS = (".claude/rules", ".cursor/rules", ".github/instructions", ".windsurf/rules")
_PLACE = late(
    rf"(?P<folder>(?:.*?/)??)(?:{'|'.join(map(re.escape, _FILES))}"
    rf"|(?:{'|'.join(map(re.escape, _FOLDERS))})/(?:.*\.(?:md|mdc|txt)|[^.]+))"
)
# The value of a key that holds globs, with its further lines. No other key of the file need be YAML.
_SCOPE_ENTRY = late(r"""(?im)^["']?(?:globs|applyTo|paths)["']? *:(.*(?:\n(?![\w"']).*)*)""")
_ALWAYS_APPLIES = late(r"""(?im)^["']?alwaysApply["']? *: *["']?true\b""")


@dataclass(frozen=True)
class InstructionFile:
    path: str
    text: str
    read_as: str
    """The path at which agents find it. A link at the root makes `.agents/AGENTS.md` speak for the root."""

    @property
    def is_private(self) -> bool:
        """Tell whether it holds one person's instructions, which are not for the team."""
        return os.path.basename(self.path).lower() == _PRIVATE_FILE.lower()

    def rules(self) -> list[Rule]:
        return find_rules(self.text, is_markdown=self.path.lower().endswith((".md", ".mdc")))

    def folder(self) -> str:
        """Return the folder that it speaks for, with its slash; "" for the root."""
        place = _PLACE.fullmatch(self.read_as)
        return place["folder"] if place else ""

    def scope(self) -> tuple[str, ...]:
        """Return the files that its rules apply to, as a record's scope."""
        keys = front_matter.split(front_matter.normalised(self.text))[0] or ""
        globs = next(filter(None, map(_globs_in, _SCOPE_ENTRY.findall(keys))), [])
        folder = self.folder()
        if _ALWAYS_APPLIES.search(keys) or set(globs) <= {"*", "**", "**/*"}:
            return (f"{folder}**",) if folder else ()
        return tuple(glob_from(folder, glob) for glob in globs)


def _globs_in(value: str) -> list[str]:
    """Read it as a record's scope is read, since `[*.ts]` is no YAML and agents take it all the same."""
    try:
        values = front_matter.read(f"scope:{value}")["scope"]
    except ValueError:
        return []
    listed = [values] if isinstance(values, str) else [each for each in values if isinstance(each, str)]
    return [glob.strip("\"'") for each in listed for glob in comma_separated(each)]


def glob_from(folder: str, glob: str) -> str:
    """Return a folder's glob as one from the root. Without a slash, it matches at any depth."""
    if glob.startswith("!"):
        return f"!{glob_from(folder, glob.lstrip('!'))}"
    return f"{folder}**/{glob}" if folder and "/" not in glob else folder + glob


def read_all(repo: Repo, listed: list[str]) -> tuple[list[InstructionFile], list[str]]:
    """Return the instruction files, and a message for each one that could not be read."""
    files, problems = [], []
    for path, read_as in _instruction_paths(repo, listed).items():
        try:
            files.append(_read(repo, path, read_as))
        except RuledoutError as error:
            problems.append(str(error))
    return files, problems


def paths_in(repo: Repo) -> list[str]:
    """Return the paths at which agents find the instruction files."""
    return sorted(_instruction_paths(repo, git.list_files(repo)).values(), key=_nearest_first)


def rules_in(repo: Repo) -> list[Rule]:
    files, _ = read_all(repo, git.list_files(repo))
    return [rule for file in files for rule in file.rules()]


def read_again(repo: Repo, file: InstructionFile) -> InstructionFile:
    return _read(repo, file.path, file.read_as)


def _read(repo: Repo, path: str, read_as: str) -> InstructionFile:
    try:
        return InstructionFile(path, read_bytes(repo.inside(path), _MAX_SIZE).decode(), read_as)
    except (OSError, ValueError) as error:
        raise RuledoutError(f"{path}: {why_unreadable(error)}") from None


def _instruction_paths(repo: Repo, listed: list[str]) -> dict[str, str]:
    """Return path -> `read_as` for those among `listed`, and those at the root, even if git ignores them."""
    # Outside git, a listing leaves out hidden folders such as `.cursor`.
    folders = [repo.root] if repo.git_dir else _visible_folders(repo)
    hidden = [path for folder in folders for path in _hidden_in(repo, folder)]
    found = {path for path in (*listed, *hidden) if _PLACE.fullmatch(path)}
    # Any letter case, but only here: `docs/agents.md` is a page about agents.
    found.update(name for name in os.listdir(repo.root) if name.lower() in map(str.lower, _FILES))
    # A link counts once, under the name of the file that it leads to.
    by_target: dict[str, list[str]] = {}
    for path in sorted(found, key=lambda path: (os.path.islink(repo.path(path)), path)):
        if os.path.isfile(repo.path(path)) and not is_other_peoples_code(path):
            by_target.setdefault(os.path.realpath(repo.path(path)), []).append(path)
    read_as = {names[0]: min(names, key=lambda name: name.count("/")) for names in by_target.values()}
    return {path: read_as[path] for path in sorted(read_as, key=lambda path: _nearest_first(read_as[path]))}


def _nearest_first(path: str) -> tuple[int, str]:
    return path.count("/"), path


def _visible_folders(repo: Repo) -> Iterator[str]:
    for folder, children, _ in os.walk(repo.root):
        children[:] = [name for name in children if name[0] != "." and not is_other_peoples_code(name)]
        yield folder


def _hidden_in(repo: Repo, folder: str) -> list[str]:
    """Return the paths in this folder's hidden folders where an instruction file may be."""
    files = [Path(folder, name) for name in _FILES if "/" in name]
    for name in _FOLDERS:
        rules_folder = Path(folder, name)
        if rules_folder.is_dir() and repo.relative(str(rules_folder)) is not None:
            files += rules_folder.rglob("*")
    return [file.relative_to(repo.root).as_posix() for file in files]

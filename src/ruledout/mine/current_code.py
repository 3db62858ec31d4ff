"""What the product's own code declares and imports today."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from ruledout.ecosystems.all_ecosystems import is_parsed, manifest_ecosystem, uses_in_file
from ruledout.ecosystems.names import is_ordinary_word, means
from ruledout.ecosystems.use import IMPORT, Use
from ruledout.repo import git
from ruledout.repo.root import Repo
from ruledout.repo.work_tree import WorkTree
from ruledout.text.late_regex import late

_SIDE_FOLDER = late(
    r"(?i)(?:^|/)(?:(?:example|sample|demo|fixture|template)s?(?:-[^/]*)?|playground|test-?data|__\w+__)/"
)
_IMPORTING_WORD = late(r"\b(?:import|require|from|use|using|extern)\b")
_COMMENT_OR_PATH = late(r"^\s*(?:#|//)|[/.@]$")
_FILES_PARSED = 30
"""For each name. Those that seem to import it come first."""
_WORD_BYTES = bytes(byte if chr(byte).isalnum() and byte < 128 else 32 for byte in range(256)).lower()
"""A table that puts letters in lower case, and a space for all but letters and digits."""


def is_own_manifest(path: str) -> bool:
    """Tell whether it is of the product itself: not of an example, nor of its CI or containers."""
    return not _is_side_folder(path.rpartition("/")[0]) and _declares_packages(path)


class CurrentCode:
    def __init__(self, repo: Repo) -> None:
        self._repo = repo
        self.tree = WorkTree(repo, {})
        self._files_with: dict[bytes, set[str]] = defaultdict(set)

    def dependencies(self) -> Iterator[Use]:
        for uses in self._manifests.values():
            yield from uses or ()

    def sources(self) -> list[str]:
        return [path for path in self._own_files if is_parsed(path)]

    def index(self, names: Iterable[str], sources: Iterable[str]) -> None:
        """Read the sources once, and note which may hold each name. A search for each would read them all."""
        wanted = {word for name in names for word in _words(name)}
        for path in sources:
            for word in wanted.intersection(_words(self.tree.read(path))):
                self._files_with[word].add(path)

    def may_use(self, name: str) -> bool:
        """Tell whether an indexed name is imported, or still stands in a manifest."""
        paths = set.intersection(*(self._files_with[word] for word in _words(name) or [b""]))
        spelled = re.sub(r"\\?[-_]", "[-_]", re.escape(name))
        mention = re.compile(rf"(?i)(?<![\w-]){spelled}(?![\w-])")
        likeliest_first = []
        for path in sorted(paths):
            text = self.tree.read(path)
            lines = [_line_before(text, found.start()) for found in mention.finditer(text)]
            if path in self._manifests and self._keeps(path, name, lines):
                return True
            if lines:
                likeliest_first.append((not any(map(_IMPORTING_WORD.search, lines)), path))
        return any(self._imports(path, name) for _, path in sorted(likeliest_first)[:_FILES_PARSED])

    def _keeps(self, manifest: str, name: str, lines: list[str]) -> bool:
        """Tell whether the name's places in a manifest may be uses, such as a script or a pinned version.

        `lines` hold what comes before each place.
        """
        if self._manifests[manifest] is None:  # it cannot be parsed, so it may declare the name
            return bool(lines)
        return not is_ordinary_word(name) and not all(map(_COMMENT_OR_PATH.search, lines))

    def _imports(self, path: str, name: str) -> bool:
        uses = uses_in_file(path, self.tree.read(path)) or ()
        return any(use.kind == IMPORT and not use.is_standard and means(name, use) for use in uses)

    @cached_property
    def _own_files(self) -> list[str]:
        return [path for path in git.list_files(self._repo) if not _is_side_folder(path.rpartition("/")[0])]

    @cached_property
    def _manifests(self) -> dict[str, list[Use] | None]:
        paths = filter(_declares_packages, self._own_files)
        return {path: uses_in_file(path, self.tree.read(path)) for path in paths}


@lru_cache(maxsize=4096)  # a commit's files share their folders
def _is_side_folder(folder: str) -> bool:
    return _SIDE_FOLDER.search(f"{folder}/") is not None


@lru_cache(maxsize=65536)  # the same paths come up in commit after commit
def _declares_packages(path: str) -> bool:
    return manifest_ecosystem(path) not in ("", "actions", "docker")


def _words(text: str) -> list[bytes]:
    return text.encode(errors="replace").translate(_WORD_BYTES).split()


def _line_before(text: str, offset: int) -> str:
    """Return the line up to this offset, or as much of it as an import would take."""
    return text[max(offset - 200, 0) : offset].rpartition("\n")[2]

"""What a repository holds, as far as the meaning of a rule depends on it."""

from collections import Counter
from functools import cached_property

from ruledout.ecosystems import names
from ruledout.ecosystems.all_ecosystems import is_manifest, is_other_peoples_code, uses_in_file
from ruledout.ecosystems.languages import ENDINGS, language_of
from ruledout.records import scopes
from ruledout.repo import git
from ruledout.repo.root import Repo
from ruledout.repo.work_tree import WorkTree, join

_NOT_PROGRAMS = ("json", "yaml", "html", "css")
_FAMILIES = (("typescript", "tsx", "javascript"), ("c", "cpp"), ("java", "kotlin"))
_MOST_MANIFESTS = 100
_MOST_LISTED = 150


class Outline:
    def __init__(self, repo: Repo) -> None:
        self.repo = repo

    @cached_property
    def files(self) -> list[str]:
        return git.list_files(self.repo)

    @cached_property
    def folders(self) -> set[str]:
        parents = {file.rpartition("/")[0] for file in self.files}
        return {folder for parent in parents for folder in scopes.ancestors(parent)} - {""}

    @cached_property
    def dependencies(self) -> list[str]:
        """Those of the manifests nearest to the root."""
        tree = WorkTree(self.repo, {})
        manifests = (path for path in self.files if is_manifest(path) and not is_other_peoples_code(path))
        nearest = sorted(manifests, key=lambda path: path.count("/"))[:_MOST_MANIFESTS]
        uses = (use for path in nearest for use in uses_in_file(path, tree.read(path)) or ())
        return list(dict.fromkeys(use.name for use in uses))

    def is_a_technology(self, name: str) -> bool:
        return name.lower() in self._technologies and not names.is_ordinary_word(name)

    def places_named(self, name: str, folder: str) -> list[str]:
        """Return the files or folders that a path means: from `folder`, from the root, or by its end alone."""
        name = name.removeprefix("./").strip("/")
        for place in (join(folder, name), name):
            if place in self._places:
                return [place]
        inside = f"{folder}/" if folder else ""
        return sorted(each for each in self._places if each.startswith(inside) and each.endswith(f"/{name}"))

    def main_languages(self) -> list[str]:
        """Return a glob for the files of the commonest language, with its near relatives. None without any code."""
        languages = Counter(language_of(file) for file in self.files if not is_other_peoples_code(file))
        main = next(
            (name for name, _ in languages.most_common() if name in ENDINGS and name not in _NOT_PROGRAMS), ""
        )
        family = next((each for each in _FAMILIES if main in each), (main,))
        endings = " ".join(ENDINGS[name] for name in family).split() if main else []
        return [f"*.{{{','.join(endings)}}}"] if endings[1:] else [f"*.{ending}" for ending in endings]

    def is_used_only_as_a_member(self, name: str) -> bool:
        """Tell whether the repository has `x.name`, and never `name(` by itself."""

        def has(expression: str) -> bool:
            return bool(git.ask(self.repo, "grep", "--untracked", "-IlE", "-e", expression, "--", "."))

        return bool(self.repo.git_dir) and has(rf"\.{name}\(") and not has(rf"(^|[^.`[:alnum:]_]){name}\(")

    def for_a_model(self) -> dict[str, list[str]]:
        """Return names alone, and never what a file holds."""
        endings = Counter(file.rpartition("/")[2].rpartition(".")[2] for file in self.files)
        return {
            "folders": sorted(sorted(self.folders, key=lambda path: (path.count("/"), path))[:_MOST_LISTED]),
            "files": sorted(sorted(self.files, key=lambda path: (path.count("/"), path))[:_MOST_LISTED]),
            "commonest_endings": [ending for ending, _ in endings.most_common(12)],
            "dependencies": self.dependencies[:_MOST_LISTED],
        }

    @cached_property
    def _places(self) -> set[str]:
        return {*self.files, *self.folders}

    @cached_property
    def _technologies(self) -> set[str]:
        return {name.lower() for name in (*names.known_names(), *self.dependencies)}

"""Turn the names of places into globs, and find where two scopes meet."""

import os
import re
from collections.abc import Sequence

from ruledout.compiler import grammar
from ruledout.compiler.grammar import UnsureError
from ruledout.compiler.outline import Outline
from ruledout.ecosystems.all_ecosystems import is_other_peoples_code
from ruledout.ecosystems.languages import ENDINGS, language_named
from ruledout.records import scopes
from ruledout.repo.work_tree import join

_MOST_NAMESAKES = 8


class Places:
    """Turn the names of places into globs. `folder` is where the rule is written."""

    def __init__(self, outline: Outline, folder: str) -> None:
        self._outline, self._folder = outline, folder

    def is_a_path(self, text: str) -> bool:
        if not re.fullmatch(r"[\w.*{/][\w@.*{},/+-]*", text):
            return False
        return bool(re.search(r"/$|\*", text) or grammar.is_a("file_name", text) or self._found(text))

    def globs_for(self, text: str) -> list[str]:
        """Return the globs for a path or one of the repository's modules. Raises UnsureError."""
        if not re.fullmatch(r"[\w@.*{},/+-]+", text) or ".." in text or text.startswith("@"):
            raise UnsureError(text)
        if text.startswith("/") and not self._is_from_the_root(text):
            raise UnsureError(text)
        if "*" in text:
            start, folders = text.partition("/")[0], self._outline.folders
            is_from_here = join(self._folder, start) in folders or not ("*" in start or start in folders)
            return [join(self._folder, text) if is_from_here and "/" in text else text]
        if is_other_peoples_code(f"{text.strip('/')}/-"):  # git often ignores it, and a namesake is not meant
            return [f"{join(self._folder, text.strip('/'))}/**"] if text.endswith("/") else [text]
        found = self._found(text) or self._found(re.sub(r"(?<=\w)(?:\.|::)", "/", text))
        if found and len(found) <= _MOST_NAMESAKES:
            return [f"{place}/**" if place in self._outline.folders else place for place in found]
        if "/" in text.rstrip("/") and not found:
            path = join(self._folder, text.strip("/"))
            return [path if "." in path.rpartition("/")[2] else f"{path}/**"]
        if text.endswith("/"):
            return [f"**/{text}**"]
        if text.startswith(".") and not text.startswith((".env", ".DS")):
            return [f"*{text}"]
        if found or "." in text:
            return [f"**/{text}"]
        if globs := self.named_by(text):
            return globs
        raise UnsureError(text)

    def named_by(self, word: str) -> list[str]:
        """Return the globs for a language, or for the folders of that name. Empty if it is neither."""
        if language := language_named({"c++": "cpp", "terraform": "hcl"}.get(word.lower(), word)):
            endings = ENDINGS[language].split() + (["tsx"] if language == "typescript" else [])
            return [f"*.{ending}" for ending in endings]
        folders = (each for each in self._outline.folders if each.startswith(self._folder))
        spelt = {name for each in folders if (name := each.rpartition("/")[2]).lower() == word.lower()}
        return [f"**/{name}/**" for name in sorted(spelt)]

    def _is_from_the_root(self, text: str) -> bool:
        """Tell `/src/gen`, written as in a .gitignore, from `/etc/hosts`, which no check can reach."""
        fixed = re.sub(r"[^/]*[*{].*", "", text).strip("/")
        places = (fixed, join(self._folder, fixed))
        return any(os.path.lexists(self._outline.repo.path(place)) for place in places)

    def _found(self, text: str) -> list[str]:
        return self._outline.places_named(text, self._folder)


def in_both(first: Sequence[str], second: Sequence[str]) -> list[str]:
    """Return globs for what lies in both scopes, as far as globs can say it. An empty scope is everywhere."""
    left_out = [glob for glob in (*first, *second) if glob.startswith("!")]
    these, those = ([glob for glob in scope if glob not in left_out] for scope in (first, second))
    if not these or not those:
        return [*these, *those, *left_out]
    shared = [
        glob for this in these for that in those if (glob := _inside(this, that) or _inside(that, this))
    ]
    if not shared:
        raise UnsureError(these[0])
    return [*dict.fromkeys(shared), *left_out]


def _inside(folder_glob: str, glob: str) -> str:
    """Return the part of a glob that lies in a folder, or "" if there is none or the first is no folder."""
    if glob == folder_glob:
        return glob
    if not folder_glob.endswith("/**"):
        return ""
    folder = folder_glob.removesuffix("**")
    if glob.startswith(folder):
        return glob
    if not (glob.startswith("**/") or ("*" in glob and "/" not in glob)):
        return glob if scopes.covers([folder_glob], glob) else ""
    if scopes.covers([glob], f"{folder}_"):  # the folder itself is what it names
        return folder_glob
    return f"{folder}**/{glob.removeprefix('**/')}"

"""Find where the files of a record's scope went, so that the scope can follow them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice, takewhile

from ruledout.records import scopes
from ruledout.records.path_index import PathIndex
from ruledout.repo import git
from ruledout.repo.root import Repo
from ruledout.text.braces import choices_in

Scope = tuple[str, ...]

_COMMITS_SEARCHED = 300
_MOST_NEW_PATTERNS = 3
"""For one old pattern. Files that were scattered more widely have no one new place."""
_FILES_THAT_VOTE = 50


class Moves:
    """The files that one change took away, and where they went."""

    def __init__(self, new_paths: Mapping[str, str | None]) -> None:
        """`new_paths` has None for a file that was deleted."""
        self.new_paths = new_paths
        self.gone = PathIndex(new_paths)
        self._followed: dict[str, list[str]] = {}

    def follow(self, pattern: str) -> list[str]:
        """Return the patterns that cover the new path of every file that this one covered, if a few do."""
        if pattern not in self._followed:
            gone = sorted(set(self.gone.matches([pattern])))
            renamed = {old: new for old in gone if (new := self.new_paths[old])}
            is_deletion = 2 * len(renamed) < len(gone)  # git takes any two empty files for a rename
            self._followed[pattern] = [] if is_deletion else _new_patterns(pattern, renamed)
        return self._followed[pattern]


def moves_in(repo: Repo, *compared: str) -> Moves:
    """Return the renames and deletions of `git diff COMPARED`: a commit, two, or `--cached` and one."""
    options = ("--name-status", "-z", "--find-renames", "--diff-filter=DR", "--relative")
    words = iter(git.run(repo, "diff", *options, *compared, "--").split("\0")[:-1])
    moves = {}
    for status in words:
        old = next(words)
        moves[old] = next(words) if status.startswith("R") else None
    return Moves(moves)


def emptied_patterns(scope: Sequence[str], moves: Moves, files: PathIndex) -> list[str]:
    """Return the patterns that covered a file which is gone, and that cover none of today's `files`."""
    included = [pattern for pattern in scope if not pattern.startswith("!")]
    return [pattern for pattern in _empty_parts(included, files) if moves.gone.has_match([pattern])]


def moved_scope(scope: Sequence[str], moves: Moves, files: PathIndex) -> Scope | None:
    """Return the scope with each emptied pattern at its files' new place, or None if none has one."""
    moved: list[str] = []
    for pattern in scope:
        path = pattern.removeprefix("!")
        sign = pattern.removesuffix(path)
        new_places = {
            part: moves.follow(part)
            for part in _empty_parts([path], files)
            if _must_follow(scope, part, moves)
        }
        if any(new_places.values()):
            parts = [path] if path in new_places else choices_in(path)
            moved += (sign + new for part in parts for new in new_places.get(part) or [part])
        else:
            moved.append(pattern)
    return None if moved == list(scope) else tuple(dict.fromkeys(moved))


class RecentMoves:
    """The moves that are not yet committed, and those of the last commits."""

    def __init__(self, repo: Repo, files: PathIndex) -> None:
        self._repo = repo
        self._files = files
        self._moves: dict[tuple[str, ...], Moves] = {}

    def follow(self, scope: Scope) -> Scope | None:
        """Return the scope after every move of its files, or None if that leads to no more files."""
        followed = scope
        if not _empty_parts(scope, self._files) or not self._lost_files(scope, self._all_removed):
            return None
        for compared, removed in self._changes:
            if self._lost_files(followed, removed):
                if compared not in self._moves:
                    self._moves[compared] = moves_in(self._repo, *compared)
                followed = moved_scope(followed, self._moves[compared], self._files) or followed
        new_paths = (pattern.removeprefix("!") for pattern in followed if pattern not in scope)
        return followed if any(self._files.has_match([path]) for path in new_paths) else None

    def _lost_files(self, scope: Scope, removed: PathIndex) -> bool:
        return any(removed.has_match([part]) for part in _empty_parts(scope, self._files))

    @cached_property
    def _all_removed(self) -> PathIndex:
        return PathIndex(path for _, removed in self._changes for path in removed.paths)

    @cached_property
    def _changes(self) -> list[tuple[tuple[str, ...], PathIndex]]:
        """Return what to compare for each change that took files away, and those files. Oldest first."""
        if not git.has_commits(self._repo):
            return []
        listing = (
            "rev-list",
            "--first-parent",
            "--parents",
            f"--max-count={_COMMITS_SEARCHED}",
            "HEAD",
            "--",
        )
        pairs = (line.split()[:2] for line in git.run(self._repo, *listing).splitlines())
        asked = "".join(f"{' '.join(pair)}\n" for pair in pairs if pair[1:])
        options = ("--name-status", "-z", "--no-renames", "--diff-filter=D", "--relative")
        listed = git.run_bytes(self._repo, "diff-tree", "--stdin", "-r", *options, stdin=asked.encode())
        removed: dict[tuple[str, ...], list[str]] = {}
        paths = removed[("HEAD",)] = git.run(self._repo, "diff", *options, "HEAD", "--").split("\0")[1::2]
        words = iter(listed.decode(errors="replace").split("\0")[:-1])
        for word in words:
            if word == "D":
                paths.append(next(words))
            else:
                paths = removed[(f"{word}^", word)] = []
        return [(compared, PathIndex(paths)) for compared, paths in reversed(removed.items())]


def _empty_parts(scope: Sequence[str], files: PathIndex) -> list[str]:
    """Return each pattern that matches no file, without its `!`. Of the others, each choice that matches none."""
    empty: list[str] = []
    for pattern in scope:
        path = pattern.removeprefix("!")
        parts = choices_in(path) if files.has_match([path]) else [path]
        empty += (part for part in parts if not files.has_match([part]))
    return empty


def _must_follow(scope: Sequence[str], pattern: str, moves: Moves) -> bool:
    """Tell whether the pattern's files moved, unless the scope governed them and, by another pattern, still does."""
    return any(
        not (scopes.covers(scope, old) and scopes.covers(scope, new))
        for old in moves.gone.matches([pattern])
        if (new := moves.new_paths[old])
    )


def _new_patterns(pattern: str, renamed: dict[str, str]) -> list[str]:
    """Take the guess that fits most of the files, then one for the rest, until all of them are covered."""
    found: list[str] = []
    while renamed and len(found) < _MOST_NEW_PATTERNS:
        voters = islice(renamed.items(), _FILES_THAT_VOTE)
        votes = Counter(guess for old, new in voters for guess in _guesses(pattern, old, new))
        if not votes:
            break
        found.append(votes.most_common(1)[0][0])
        renamed = {old: new for old, new in renamed.items() if not scopes.covers(found[-1:], new)}
    return [] if renamed else found


def _guesses(pattern: str, old: str, new: str) -> Iterator[str]:
    """Return the pattern as one rename would rewrite it: with a new start, a new name or a new ending."""
    segments, before, after = pattern.split("/"), old.split("/"), new.split("/")
    guesses = []
    fixed = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(segments, before, strict=False))))
    new_start = after[: max(len(after) - len(before[fixed:]), 0)]
    if fixed and new_start:  # never the root, which would widen the scope to everything
        guesses.append("/".join(new_start + segments[fixed:]))
    if len(before) == len(after):
        names = dict(zip(before, after, strict=True))
        guesses.append("/".join(names.get(segment, segment) for segment in segments))
    old_ending, new_ending = (f".{path.rpartition('.')[2]}" for path in (old, new))
    if pattern.endswith(old_ending) and old.removesuffix(old_ending) == new.removesuffix(new_ending):
        guesses.append(pattern.removesuffix(old_ending) + new_ending)
    return (guess for guess in dict.fromkeys(guesses) if scopes.covers([guess], new))

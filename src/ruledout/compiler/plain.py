"""Compile a rule with no model. Where it is unsure it abstains, and the record only informs."""

import re
from contextlib import suppress

from ruledout.compiler import grammar
from ruledout.compiler.bans import Ban, Reading, read_bans
from ruledout.compiler.clauses import clauses_of, in_parts
from ruledout.compiler.grammar import UnsureError
from ruledout.compiler.literals import Literals, is_a_command
from ruledout.compiler.outline import Outline
from ruledout.compiler.places import Places, in_both
from ruledout.compiler.targets import ONLY_IN, PACKAGE, Targets
from ruledout.guard.examples import failures_of
from ruledout.records import scopes
from ruledout.records.record import Check, Example, Record
from ruledout.rules.checks import texts

MAX_CHARACTERS = 1000
"""A longer text is no plain rule."""


def compile_plainly(text: str, outline: Outline, *, folder: str = "", scope: tuple[str, ...] = ()) -> Record:
    """Return a proved draft. `folder` is where the rule is written, and `scope` what that file governs."""
    clauses, places = clauses_of(text), Places(outline, folder)
    reading, checks = Reading(), []
    with suppress(UnsureError):
        if len(text) <= MAX_CHARACTERS:
            reading = read_bans(clauses, Literals(outline), places)
        checks = [check for ban in reading.bans for check in _checks_of(ban, reading, outline, places, scope)]
    informing = in_parts(clauses, reading.stated_by).but(scope=scope)
    if not checks:
        return informing
    draft = _with_checks(informing, checks).but(examples=_examples(checks, reading))
    if any(ban.qualifiers.needs_consent for ban in reading.bans):
        draft = draft.but(enforce="ask")
    return informing if failures_of(outline.repo, draft) else draft


def _checks_of(
    ban: Ban, reading: Reading, outline: Outline, places: Places, usual_scope: tuple[str, ...]
) -> list[Check]:
    """Return the ban's checks, each with a scope of its own."""
    targets, checks = Targets(ban, outline, places, reading), []
    for literal in ban.targets:
        with suppress(UnsureError):
            checks += targets.checks_for(literal)
    for check in checks:
        is_about_code = bool(check.keys() & {"symbol", "regex", "import"})
        scope = _scope_of(ban, usual_scope, is_about_code=is_about_code)
        is_in_files = "command" not in check and not set(ban.qualifiers.within) - {"comment"}
        if is_in_files and (reading.allows_tests or ban.qualifiers.except_tests):
            check["except_tests"] = True
        own = in_both(scope, texts(check, ONLY_IN))
        check.pop(ONLY_IN, None)
        if is_in_files and PACKAGE not in check:
            own += _allowed_paths(reading, places, check)
        _add_exceptions(check, [name for name in reading.excepted if not places.is_a_path(name)])
        if own and (is_in_files or "command" in check):
            check["scope"] = [*dict.fromkeys(own)]
    # `rejects` has no exception for tests.
    checks = [check for check in checks if not (PACKAGE in check and "except_tests" in check)]
    return [check for check in checks if "command" not in check or _could_be_run_in_its_scope(check)]


def _could_be_run_in_its_scope(check: Check) -> bool:
    """A command's scope is the folders that it runs in. Dockerfiles are none, and to git `main` is a branch."""
    kinds_of_file = {glob for globs in grammar.table("places").values() for glob in globs}
    is_git = texts(check, "command")[0].startswith("git ")

    def is_a_folder(glob: str) -> bool:
        if glob in kinds_of_file or "." in glob.rpartition("/")[2]:
            return False
        return not (is_git and grammar.is_a("usual_branch", glob.removesuffix("/**").rpartition("/")[2]))

    places = [glob for glob in texts(check, "scope") if not glob.startswith("!")]
    return not places or any(map(is_a_folder, places))


def _scope_of(ban: Ban, usual_scope: tuple[str, ...], *, is_about_code: bool) -> list[str]:
    """Return where a ban holds. In `web/AGENTS.md`, "tests" are those of `web/`."""
    scope = ban.qualifiers.scope
    if is_about_code and all(glob.startswith("!") for glob in scope):
        scope = [*ban.spoken_of, *scope]
    with suppress(UnsureError):  # otherwise it names a place elsewhere
        return in_both(usual_scope, scope)
    return scope


def _paths_of(check: Check) -> list[str]:
    return [glob for kind in ("edit", "create", "read", "commit") for glob in texts(check, kind)]


def _allowed_paths(reading: Reading, places: Places, check: Check) -> list[str]:
    """Leave out the files that the rule sends people to. A wrapper must use what it wraps."""
    globs: list[str] = []
    for name in reading.allowed:
        with suppress(UnsureError):
            globs += places.globs_for(name) if places.is_a_path(name) else ()
    if banned := _paths_of(check):
        globs = [glob for glob in globs if scopes.covers(banned, glob) and glob not in banned]
    return [f"!{glob}" for glob in globs]


def _add_exceptions(check: Check, names: list[str]) -> None:
    """Raises UnsureError where the check has no way to say them."""
    if names and "regex" in check:
        check["unless"] = [re.escape(name) for name in names]
    elif names and "command" in check and all(map(is_a_command, names)):
        check["unless"] = [*dict.fromkeys([*texts(check, "unless"), *names])]
    elif names:
        raise UnsureError(names[0])


def _with_checks(draft: Record, checks: list[Check]) -> Record:
    """Give the record the scope that all its checks share. Packages need that, since they have none of their own."""
    shared = checks[0].get("scope")
    if isinstance(shared, list) and all(check.get("scope") == shared for check in checks):
        draft = draft.but(scope=tuple(map(str, shared)))
        checks = [check if "command" in check else _less_scope(check) for check in checks]
    packages = [str(check[PACKAGE]) for check in checks if PACKAGE in check and "scope" not in check]
    return draft.but(rejects=tuple(packages), forbid=tuple(check for check in checks if PACKAGE not in check))


def _less_scope(check: Check) -> Check:
    return {key: value for key, value in check.items() if key != "scope"}


def _examples(checks: list[Check], reading: Reading) -> tuple[tuple[str, Example], ...]:
    """The commands that the rule recommends must pass."""
    if not any("command" in check for check in checks):
        return ()
    commands = (name for name in reading.allowed if is_a_command(name) and "<" not in name)
    return tuple(("allow", command) for command in dict.fromkeys(commands))

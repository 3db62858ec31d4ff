"""`command`: running a program with certain words, however they are spelt and whatever wraps them."""

from __future__ import annotations

from fnmatch import fnmatchcase
from functools import lru_cache

from ruledout.locales.translation import tr
from ruledout.records import scopes
from ruledout.rules import checks
from ruledout.rules.kind import Kind, Rule, Sighting
from ruledout.rules.subjects import Run, Subject
from ruledout.rules.wakers import Waker, by_program
from ruledout.shell.comparison import fits, only_asks
from ruledout.shell.invocation import Invocation, calls_within, invocation_of
from ruledout.shell.parser import commands_in
from ruledout.shell.tools import grammar_of, is_known, other_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from ruledout.shell.command import Command

_TASKS_WITH_COLONS = ("rails", "rake", "make", "mvn", "mvnw", "gradle", "gradlew", "composer", "heroku")


class Commands(Kind):
    keys = ("on_branch",)
    takes_the_records_scope = False

    def wakers(self, rule: Rule) -> Iterator[Waker]:
        for form in _forms(_parsed(rule.value)[0]):
            if "*" in form.program or "?" in form.program:
                yield by_program("")
                continue
            known = grammar_of(form.program).subcommands
            # Words that a tool implies, such as the `run` of `pnpm dev`, need not be typed.
            is_telling = form.subcommand != "run" and (form.program, form.subcommand) != ("yarn", "install")
            spellings = [word for word, usual in known.items() if usual == form.subcommand] or [
                form.subcommand
            ]
            names = other_names(form.program)
            if form.program == "python":
                names = ["python", "python3", *(f"python3.{minor}" for minor in range(8, 20))]
            for spelling in spellings if is_telling and "*" not in form.subcommand else [""]:
                yield from (by_program(name, spelling) for name in names)

    def find(self, rule: Rule, subject: Subject) -> Iterable[Sighting]:
        if not isinstance(subject, Run) or not _is_run_where(rule.scope, subject.path):
            return ()
        if not _runs(rule.value, subject, is_exception=False):
            return ()
        branches = checks.texts(rule.options, "on_branch")
        if branches and not any(fnmatchcase(subject.branch, branch) for branch in branches):
            return ()
        if any(_runs(exception, subject, is_exception=True) for exception in rule.unless):
            return ()
        return [Sighting(text=subject.command.as_typed())]

    def is_as_strict(self, old: Rule, new: Rule) -> bool:
        had, has = (set(checks.texts(rule.options, "on_branch")) for rule in (old, new))
        return not has or (bool(had) and had <= has)

    def is_seen_in_a_tree(self, rule: Rule) -> bool:
        return False

    def describe(self, rule: Rule) -> str:
        branches = rule.options.get("on_branch")
        if not branches:
            return tr("running `{command}`", command=rule.value)
        listed = ", ".join(map(str, branches)) if isinstance(branches, list) else branches
        return tr("running `{command}` on {branches}", command=rule.value, branches=listed)

    def validate(self, rule: Rule) -> None:
        checks.texts(rule.options, "on_branch")
        for text in (rule.value, *rule.unless):
            checks.refuse_typography(text)
            if text.startswith("$ "):
                raise ValueError(
                    tr("`{command}` starts with a shell's prompt. Take out the `$`", command=text)
                )
            _parsed(text)
        if _parsed(rule.value)[0].calls[0] == ("*",):
            raise ValueError(tr("`command: *` would stop every command. Name a program"))
        if rule.value in rule.unless:
            raise ValueError(tr("`unless` lets all of `{command}` pass. Narrow it", command=rule.value))


KIND = Commands()


@lru_cache(maxsize=1024)
def _parsed(text: str) -> list[Command]:
    """Return the commands of a check's value, which is one command or one pipe. Raises ValueError."""
    commands = commands_in(text, with_inner_scripts=False)
    if not commands or not all(command.calls for command in commands):
        raise ValueError(
            tr(
                "`{command}` is no command. Write it as you would type it, with its quotes closed",
                command=text,
            )
        )
    if not all(command.piped_to for command in commands[:-1]) or any(each.output_file for each in commands):
        raise ValueError(tr("`{command}` is more than one command. List each on its own", command=text))
    if commands[0].calls[0][0].startswith("-"):
        raise ValueError(tr("`{command}` starts with an option. Put its program first", command=text))
    return commands


def _forms(wanted: Command) -> list[Invocation]:
    """Return the ways to read a check's command. `php artisan migrate` is also `artisan migrate`."""
    if _ends_as_a_permission(wanted.calls[-1]):
        shortened = tuple((*words[:-1], words[-1].removesuffix(":*")) for words in wanted.calls)
        return [invocation_of(wanted.calls[0]), *_forms(wanted.but(calls=shortened))]
    forms = [invocation_of(wanted.calls[0])]
    if len(wanted.calls[0]) == 1:  # as a check, `yarn` is every use, and not the install that it implies
        return [forms[0].but(operands=[])]
    if forms[0].subcommand != "run":
        forms += (
            invocation_of((words[0].removeprefix("./"), *words[1:]))
            for words in calls_within(wanted.calls[0])
            if words[0] != "./*"  # `python *` is about Python, and not about every program
        )
    return forms


def _ends_as_a_permission(words: tuple[str, ...]) -> bool:
    """Tell Claude's `git push:*`, which means any further words, from a family of tasks: `npm run test:*`."""
    last = words[-1].removesuffix(":*")
    if last == words[-1] or not last or last.endswith("*"):
        return False
    if len(words) == 1 or last.startswith("-"):
        return True
    as_written, read = invocation_of(words), invocation_of((*words[:-1], last))
    names_a_script = as_written.subcommand == read.subcommand == "run" and len(read.operands) > 1
    return is_known(read.program) and read.program not in _TASKS_WITH_COLONS and not names_a_script


def _is_run_where(scope: tuple[str, ...], folder: str) -> bool:
    """Tell whether a folder is in scope. `web/**` holds in `web` itself."""
    return scopes.covers(scope, folder) or scopes.covers(scope, f"{folder}/-".lstrip("/"))


def _runs(text: str, run: Run, *, is_exception: bool) -> bool:
    """Tell whether a check's command, or its pipe of commands, begins at this one."""
    actual: Command | None = run.command
    for wanted in _parsed(text):
        if actual is None or not _is_one_of(wanted, actual, run, is_exception=is_exception):
            return False
        actual = actual.piped_to
    return True


def _is_one_of(wanted: Command, actual: Command, run: Run, *, is_exception: bool) -> bool:
    if not all(
        any(fnmatchcase(each, variable) for each in actual.variables) for variable in wanted.variables
    ):
        return False
    for given in run.once(id(actual), lambda: list(_invocations(actual, run))):
        for written in _forms(wanted):
            has_refspecs = len(written.operands) > 2
            form = _spelt_out(written, run) if has_refspecs else written
            is_match = _is_the_program(form, given, actual, run) and fits(form, given)
            if is_match and (is_exception or not only_asks(given, form)):
                return True
    return False


def _invocations(command: Command, run: Run) -> Iterator[Invocation]:
    """Give each wrapper of a command, the program itself, and what that runs in turn."""
    for words in (*command.calls, *calls_within(command.calls[-1])) if command.calls else ():
        yield _spelt_out(invocation_of(words), run)


def _spelt_out(call: Invocation, run: Run) -> Invocation:
    """Read a push as `git push REMOTE BRANCH`, whether a check or the agent wrote it."""
    if (call.program, call.subcommand) != ("git", "push"):
        return call
    from ruledout.shell.branches import as_pushed

    return as_pushed(call, run.branch or "HEAD", run.folder)


def _is_the_program(form: Invocation, given: Invocation, command: Command, run: Run) -> bool:
    if "/" not in form.path:
        return fnmatchcase(given.program, form.program)
    if form.path.startswith(("/", "~")):
        return fnmatchcase(given.path, form.path)
    path = command.in_repo(run.tree.repo, given.path, run.cwd) if "/" in given.path else None
    return path is not None and fnmatchcase(path, form.path.removeprefix("./"))

"""See through the programs that only run another: `sudo`, `uv run`, `bash -c` and the like."""

from __future__ import annotations

from ruledout.shell.arguments import Arguments
from ruledout.shell.program_name import program_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

Words = tuple[str, ...]

SHELLS = ("sh", "bash", "zsh", "dash", "ksh", "fish")
_KEYWORDS = ("if", "then", "elif", "else", "do", "while", "until", "!", "{")
_MOST_WRAPPERS = 20
_IN_A_SERVICE = ("docker compose exec", "docker compose run", "docker-compose exec", "docker-compose run")
_UV_OPTIONS = (
    "-p --python --from --with --with-requirements --project --directory --package --group --extra --env-file"
)
# Programs that run the rest of their line -> their options that take a value.
_WRAPPERS = {
    **dict.fromkeys(("nohup", "command", "builtin", "corepack", "cross-env", "chronic", "caffeinate"), ""),
    **dict.fromkeys(("poetry run", "pipenv run", "pdm run", "rye run", "hatch run", "pixi run"), "-e"),
    **dict.fromkeys(("uvx", "uv run", "uv tool run"), _UV_OPTIONS),
    **dict.fromkeys(("npx", "pnpx", "bunx", "bun x", "npm exec", "npm x"), "-p --package -w --workspace"),
    **dict.fromkeys(("pnpm exec", "pnpm dlx", "yarn exec", "yarn dlx"), "-p --package"),
    **dict.fromkeys(("conda run", "mamba run", "micromamba run"), "-n --name -p --prefix"),
    **dict.fromkeys(("bundle exec", "composer exec", "asdf exec", "rbenv exec", "pyenv exec"), ""),
    **dict.fromkeys(("devbox run", "direnv exec", "rustup run", "sail", "ddev", "lando", "symfony"), ""),
    **dict.fromkeys(_IN_A_SERVICE, "-e -u -w -v -p --env --user --workdir --name"),
    "volta run": "--node --npm --pnpm --yarn --env",
    "fnm exec": "--using",
    "sudo": "-u -g -h -p -C -D --user --group",
    "doas": "-u",
    "env": "-u -C --unset --chdir",
    "time": "-f -o",
    "timeout": "-k -s --signal --kill-after",
    "nice": "-n",
    "exec": "-a",
    "stdbuf": "-i -o -e",
    "watch": "-n --interval",
    "xargs": "-I -n -P -d -L -a -s",
    "xvfb-run": "-s -n",
    "pipx run": "--spec",
}
_WITH_AN_OPERAND_OF_THEIR_OWN = ("timeout", "direnv exec", "rustup run", *_IN_A_SERVICE)
# Programs whose own words may be anything -> the words after which the command begins.
_WRAPPERS_WITH_A_MARK = {
    **dict.fromkeys(("mise exec", "mise x", "dotenv", "dotenvx run", "op run", "doppler run"), ("--",)),
    **dict.fromkeys(("nix develop", "nix shell"), ("-c", "--command")),
}
# Options that stand between a package manager and its `exec`.
_WORKSPACE_OPTIONS = {
    "pnpm": "--filter -F -C --dir",
    "npm": "-w --workspace --prefix",
    "uv": "--directory --project",
}
_POWERSHELLS = ("pwsh", "powershell")


def is_assignment(word: str) -> bool:
    return "=" in word and word.partition("=")[0].isidentifier()


def calls_in(words: Sequence[str]) -> list[Words]:
    """Return the words of each program that a line starts, from the outermost wrapper to the one that works."""
    calls: list[Words] = []
    rest: Words | None = tuple(words)
    while rest and len(calls) < _MOST_WRAPPERS:
        skipped = next(
            (n for n, word in enumerate(rest) if word not in _KEYWORDS and not is_assignment(word)), None
        )
        if skipped is None:
            break
        calls.append(rest[skipped:])
        rest = _wrapped_by(calls[-1])
    return calls


def shell_arguments(arguments: Words) -> Arguments:
    return Arguments(arguments, "-o -O", stop_at_operand=True)


def inner_script(program: str, arguments: Words, input_text: str | None) -> str:
    """Return the script that a program is given to run, if it takes one."""
    if program == "eval":
        return " ".join(arguments)
    if program == "git" and arguments[:1] == ("rebase",):
        return "\n".join(Arguments(arguments, "-x --exec -s -X").values("-x --exec"))
    if program == "git" and arguments[:2] == ("bisect", "run"):
        return " ".join(arguments[2:])
    if program in (*_POWERSHELLS, "cmd", "nix-shell"):
        marks = ("-c", "-command", "/c", "--run")
        start = next((n for n, word in enumerate(arguments, 1) if word.lower() in marks), len(arguments))
        return " ".join(arguments[start:])
    if program not in SHELLS:
        return ""
    given = shell_arguments(arguments)
    if given.has("-n"):  # only checks the syntax
        return ""
    if given.operands:
        return given.operands[0] if given.has("-c") else ""
    return input_text or ""


def _wrapped_by(call: Words) -> Words | None:
    program, arguments = program_name(call[0]), call[1:]
    if program.rstrip("0123456789.") in ("python", "py"):
        options = arguments[: arguments.index("-m")] if "-m" in arguments else ("-c",)
        given = Arguments(options, "-W -X")
        return None if given.operands or given.has("-c") else arguments[len(options) + 1 :]
    if program == "command" and arguments[:1] in (("-v",), ("-V",)):
        return None
    if program in _WORKSPACE_OPTIONS:
        arguments = tuple(Arguments(arguments, _WORKSPACE_OPTIONS[program], stop_at_operand=True).operands)
    for length in (0, 1, 2):
        wrapper, rest = " ".join((program, *arguments[:length])), arguments[length:]
        if wrapper in _WRAPPERS_WITH_A_MARK:
            start = next(
                (n for n, word in enumerate(rest, 1) if word in _WRAPPERS_WITH_A_MARK[wrapper]), len(rest)
            )
            return rest[start:]
        if wrapper in _WRAPPERS:
            given = Arguments(rest, _WRAPPERS[wrapper], stop_at_operand=True)
            operands = given.operands[1:] if wrapper in _WITH_AN_OPERAND_OF_THEIR_OWN else given.operands
            # A later `--` is the wrapped program's, except that npm takes it for itself.
            if "--" in (operands if program == "npm" else operands[:1]):
                operands.remove("--")
            return tuple(operands)
    return None

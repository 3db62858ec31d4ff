"""Put our lines into git's commit message hooks, and take them out, leaving a stranger's hook as it was."""

import os
import re
from pathlib import Path

from ruledout.errors import RuledoutError
from ruledout.locales.translation import tr
from ruledout.repo import git
from ruledout.repo.files import read_text, write_text
from ruledout.repo.root import Repo

# A message that is typed in the editor does not exist yet when the first of these runs.
_HOOKS = ("prepare-commit-msg", "commit-msg")
_KEPT = ".before-ruledout"
_BEGIN, _END = "# ruledout:begin", "# ruledout:end"
_BLOCK = re.compile(f"^{_BEGIN}.*?^{_END}\r?\n", re.MULTILINE | re.DOTALL)
_SHELL_SHEBANG = re.compile(r"#![^\n]*[/ ](?:ba|da|k|z)?sh(?: [^\n]*)?\n")
_OWN_SCRIPT = "#!/bin/sh\n"


def install(repo: Repo) -> list[str]:
    """Add our lines to each hook that lacks them, and return the absolute paths of those hooks."""
    if not repo.git_dir:
        raise RuledoutError(
            tr("{folder}: the git hook needs a git repository. Run `git init` first.", folder=repo.root)
        )
    folder = _hooks_folder(repo)
    _refuse_if_shared(repo, folder)
    missing = [folder / name for name in _HOOKS if not _is_ours(folder / name)]
    for hook in missing:
        _refuse_if_dispatcher(hook)
    for hook in missing:
        _add_to(hook)
    return [str(hook) for hook in missing]


def installed(repo: Repo) -> list[str]:
    """Return the absolute paths of the hooks that hold our lines."""
    if not repo.common_dir:
        return []
    # Since `install`, core.hooksPath may have been set, and pre-commit may have renamed our file.
    folders = dict.fromkeys((_hooks_folder(repo), Path(repo.common_dir, "hooks")))
    names = [name + ending for name in _HOOKS for ending in ("", ".legacy")]
    candidates = [folder / name for folder in folders for name in names]
    return [str(hook) for hook in candidates if _is_ours(hook)]


def remove(repo: Repo) -> None:
    for hook in installed(repo):
        _take_from(Path(hook))


def _hooks_folder(repo: Repo) -> Path:
    return Path(repo.path(git.run(repo, "rev-parse", "--git-path", "hooks").rstrip("\n")))


def _refuse_if_shared(repo: Repo, folder: Path) -> None:
    real = folder.resolve()
    if any(own and real.is_relative_to(own) for own in (repo.git_top, repo.common_dir)):
        return
    is_linked_by_the_clone = folder.is_relative_to(repo.git_top or repo.root)
    if is_linked_by_the_clone or not git.ask(repo, "config", "--local", "core.hooksPath"):
        cause = tr("{folder}: these git hooks may serve other repositories too.", folder=real)
        raise _refusal(cause, _HOOKS)


def _refuse_if_dispatcher(hook: Path) -> None:
    if hook.is_symlink() and not hook.resolve().name.startswith(hook.name):
        cause = tr(
            "{hook}: links to {target}, which may stop working under another name.",
            hook=hook,
            target=hook.resolve().name,
        )
        raise _refusal(cause, (hook.name,))


def _refusal(cause: str, names: tuple[str, ...]) -> RuledoutError:
    """Return an error that says how to edit these hooks by hand."""
    steps = [tr("Add `{line}` to {hook} yourself.", line=_call(name), hook=name) for name in names]
    return RuledoutError(" ".join((cause, tr("No git hook was changed."), *steps)))


def _call(name: str) -> str:
    return f'ruledout git-hook {name} "$@" || true'


def _script(hook: Path) -> str:
    """Return the hook's text. It is empty for what we cannot edit: a link, a compiled program, no file."""
    try:
        return "" if hook.is_symlink() else read_text(str(hook))
    except RuledoutError:
        return ""


def _is_ours(hook: Path) -> bool:
    return _BLOCK.search(_script(hook)) is not None


def _add_to(hook: Path) -> None:
    script = _script(hook)
    shebang = _SHELL_SHEBANG.match(script)
    if shebang and script != _OWN_SCRIPT and os.access(hook, os.X_OK):
        # Edited in place, since husky and others go by the script's own name and folder.
        write_text(str(hook), shebang[0] + _block_above_the_rest(hook.name) + script[shebang.end() :])
        return
    if os.path.lexists(hook):
        kept = f"{hook}{_KEPT}"
        if os.path.lexists(kept):
            raise RuledoutError(
                tr("{file}: is left from an earlier install. Remove it and try again.", file=kept)
            )
        hook.rename(kept)
    write_text(str(hook), _OWN_SCRIPT + _block_after_kept_hook(hook.name))
    hook.chmod(0o755)


def _block_above_the_rest(name: str) -> str:
    # The rest may rewrite the message or end with `exit`, so the script calls itself to run that part first.
    return _block(
        'if [ -z "${RULEDOUT_INNER_HOOK-}" ]; then',
        '  RULEDOUT_INNER_HOOK=1 "$0" "$@" || exit',
        f"  {_call_if_installed(name)}",
        "  exit 0",
        "fi",
        "unset RULEDOUT_INNER_HOOK",
    )


def _block_after_kept_hook(name: str) -> str:
    kept = f'"$(dirname "$0")/{name}{_KEPT}"'
    return _block(f'if [ -x {kept} ]; then {kept} "$@" || exit; fi', _call_if_installed(name))


def _call_if_installed(name: str) -> str:
    return f"command -v ruledout >/dev/null && {_call(name)}"


def _block(*lines: str) -> str:
    begin = f"{_BEGIN} (adds Decision: trailers; `ruledout uninstall` removes this)"
    return "\n".join((begin, *lines, _END, ""))


def _take_from(hook: Path) -> None:
    rest = _BLOCK.sub("", _script(hook))
    kept = hook.with_name(hook.stem + _KEPT)
    if rest != _OWN_SCRIPT:
        write_text(str(hook), rest)
    elif os.path.lexists(kept):
        kept.replace(hook)
    else:
        hook.unlink()
        if not any(hook.parent.iterdir()):
            hook.parent.rmdir()

"""What a sentence becomes with no model."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ruledout.compiler.outline import Outline
from ruledout.compiler.plain import compile_plainly
from ruledout.guard.examples import failures_of
from ruledout.repo.root import find_repo
from tests.support.project import Project

FILES = ("src/ui/list.ts", "src/db/pool.ts", "src/gen/api.ts", "api/AGENTS.md", "api/schema.ts", "tool.py")
SCRIPTS = "*.{ts,mts,cts,tsx,js,jsx,mjs,cjs}"


@pytest.fixture(scope="module")
def outline(tmp_path_factory):
    project = Project.create(tmp_path_factory.mktemp("plain"))
    for path in FILES:
        project.write(path, "")
    project.write("src/main/notes.txt", "")
    project.write("src/a.ts", "colour.withOpacity(1);\n")
    return Outline(find_repo(str(project.root)))


@pytest.mark.parametrize(
    ("sentence", "fields"),
    [
        ("Never use npm or yarn.", {"forbid": ({"command": "npm"}, {"command": "yarn"})}),
        ("You must not run terraform destroy", {"forbid": ({"command": "terraform destroy"},)}),
        ("Don’t force push!", {"forbid": ({"command": "git push --force"},)}),
        ("Never push directly to `main`.", {"forbid": ({"command": "git push * main"},)}),
        ("Never force-push to main.", {"forbid": ({"command": "git push --force * main"},)}),
        ("Never push to MASTER.", {"forbid": ({"command": "git push * master"},)}),
        ("Never push to `origin/main`.", {"forbid": ({"command": "git push origin main"},)}),
        ("Never push to `upstream`.", {"forbid": ({"command": "git push upstream *"},)}),
        (
            "Never use `db:5432`.",
            {"forbid": ({"regex": r"(?<![\w-])db:5432(?!\w)", "within": ["code", "string"]},)},
        ),
        ("Never commit on main.", {"forbid": ({"command": "git commit", "on_branch": "main"},)}),
        ("Do not commit unless I ask.", {"forbid": ({"command": "git commit"},), "enforce": "ask"}),
        (
            "Use `uv run pytest`, not `pytest`.",
            {"forbid": ({"command": "pytest", "unless": "uv run pytest"},)},
        ),
        (
            "Never run `go test` without `-run`.",
            {"forbid": ({"command": "go test", "unless": "go test -run"},)},
        ),
        ("`src/gen/` is generated: never edit it.", {"forbid": ({"edit": "src/gen/**"},)}),
        ("Never edit `/src/gen`.", {"forbid": ({"edit": "src/gen/**"},)}),
        ("Never commit `.env` files.", {"forbid": ({"commit": "**/.env"},)}),
        (
            "Code in `src/ui` must not import from `src/db`.",
            {"scope": ("src/ui/**",), "forbid": ({"import": "src/db"},)},
        ),
        (
            "No console.log outside tests.",
            {"forbid": ({"symbol": "console.log", "except_tests": True},)},
        ),
        (
            "Never call `mysql.createPool`. Go through `src/db/pool.ts`.",
            {"scope": ("!src/db/pool.ts",), "forbid": ({"symbol": "mysql.createPool"},)},
        ),
        ("Do not use `eval`.", {"scope": (SCRIPTS,), "forbid": ({"symbol": "eval"},)}),
        ("In Python, never call `print`.", {"scope": ("*.py", "*.pyi"), "forbid": ({"symbol": "print()"},)}),
        pytest.param(
            "Avoid `withOpacity`.", {"forbid": ({"symbol": ".withOpacity"},)}, marks=pytest.mark.git
        ),
        ("Never use `pytest` directly.", {"rejects": (), "forbid": ({"command": "pytest"},)}),
        (
            "Nothing in `src/db/` may import from `src/ui/`.",
            {"scope": ("src/db/**",), "forbid": ({"import": "src/ui"},)},
        ),
        ("Do not add new `.db` files.", {"forbid": ({"create": "*.db"},)}),
        (
            "Do not hand-edit build output: `dist/*`, `out/`.",
            {"forbid": ({"edit": "dist/*"}, {"edit": "**/out/**"})},
        ),
        ("No `a.b` in `src/ui/` or in `api/`.", {"scope": ("src/ui/**", "api/**")}),
        ("In `api/`, no `a.b` in Python.", {"scope": ("api/**/*.py", "api/**/*.pyi")}),
        ("Use zod instead of yup.", {"rejects": ("yup",), "forbid": ()}),
        ("No new dependencies without approval.", {"rejects": ("*",), "enforce": "ask"}),
    ],
)
def test_a_plain_ban_becomes_its_checks(outline, sentence, fields):
    draft = compile_plainly(sentence, outline)
    assert {name: getattr(draft, name) for name in fields} == fields


@pytest.mark.parametrize(
    "sentence",
    [
        "Do not use `useEffect` for values that can be computed.",
        "Never use Redis as the source of truth.",
        "Don't use nested `if` statements.",
        "When a migration is running, never run `npm test`.",
        "For hotfixes: never use `git rebase`.",
        "Never use lodash. It is fine for debouncing.",
        "Never use `eval`, except where the input is ours.",
        "Avoid vague names such as `data` or `tmp`.",
        "Do not use docker images that are unsigned.",
        "Always run `npm test`.",
        "Never use `sudo` in Dockerfiles.",
        "Never use `npm` in workflows.",
        "Never run `git rebase` in main.",
        "Never write ` ` in commit messages.",
        "Never edit it.",
        "Never edit `/etc/hosts.conf`.",
        "Never edit `/etc/*.conf`.",
        "Never read `/db/pool.ts`.",
        "Never edit `~/.ssh/config`.",
        "Never edit ~/.ssh/config.",
        "Never use `eval`. Exception: hot fixes.",
        "The hook takes a value and never calls `onChange`.",
        "The result is `a.b` rather than `c.d`.",
        "Builders live in `a.py`, not `models/events.py`.",
        "Example: use `a.b`, not `c.d`.",
        "Never use `queue.add(name, data)`.",
        "Nunca uses `eval` en producción.",
        "`` \ue000 ((( never use `",
    ],
)
def test_it_abstains_when_any_word_may_narrow_the_ban(outline, sentence):
    draft = compile_plainly(sentence, outline)
    assert (draft.forbid, draft.rejects) == ((), ())


def test_a_rule_in_a_folders_file_is_read_from_that_folder(outline):
    def compiled(sentence):
        return compile_plainly(sentence, outline, folder="api", scope=("api/**",))

    assert compiled("Never edit `schema.ts`.").forbid == ({"edit": "api/schema.ts"},)
    assert compiled("Never run `npm test`.").forbid == ({"command": "npm test", "scope": ["api/**"]},)
    assert compiled("Never edit `dist/*`.").forbid == ({"edit": "api/dist/*"},)
    assert all(glob.startswith("api/") for glob in compiled("No `a.b` in tests.").scope)
    assert compiled("Never use `console.log`.").scope == ("api/**",)


@pytest.mark.parametrize(
    ("sentence", "parts"),
    [
        (
            "Never use npm, because it rewrites the lockfile. Use pnpm.",
            ("Never use npm", "It rewrites the lockfile.", "Use pnpm."),
        ),
        (
            "Agents share this checkout, so never run `git stash`.",
            ("Never run `git stash`", "Agents share this checkout", None),
        ),
        ("`a.ts` is generated, so do not edit it.", ("`a.ts` is generated, so do not edit it", "", None)),
        (
            "Keep functions short. Long ones hide bugs.",
            ("Keep functions short", "Long ones hide bugs.", None),
        ),
    ],
)
def test_each_clause_is_said_once(outline, sentence, parts):
    draft = compile_plainly(sentence, outline)
    assert (draft.title, draft.why, draft.instead, draft.decision) == (*parts, "")


WORDS = (
    *(
        "never",
        "No",
        "use",
        "run",
        "edit",
        "or",
        "in",
        "not",
        "is",
        "banned",
        "it",
        "except",
        "with",
        "only",
        "on",
    ),
    *(
        "`a.b`",
        "`git push`",
        "`-f`",
        "`src/`",
        "`*.{a`",
        "` `",
        "`(`",
        '"x"',
        "`regex:(`",
        "npm",
        "tests",
        "main",
    ),
    *(",", ".", ";", ":", "(", ")", "`", "**", "\ue000", "\\", "\n", "é"),
)


@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=14).map(" ".join))
def test_any_words_give_a_draft_that_passes_its_proof(outline, sentence):
    assert failures_of(outline.repo, compile_plainly(sentence, outline)) == []

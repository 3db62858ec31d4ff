"""`symbol`, `import`, `text`, `regex`, `pattern` and `rule` checks."""

import pytest

from tests.rules.trials import assert_holds


def test_a_symbol_counts_in_code_under_any_alias(project):
    assert_holds(
        project,
        {"symbol": ["os.getenv", "datetime.utcnow"]},
        stop=[
            ("a.py", "import os\nos.getenv('A')\n"),
            ("a.py", "import os as system\nsystem.getenv('A')\n"),
            ("a.py", "from os import getenv as env\nenv('A')\n"),
            ("a.py", "import datetime\nf'{datetime.datetime.utcnow()}'\n"),
        ],
        allow=[
            ("a.py", "# os.getenv\n'os.getenv'\n"),
            ("a.py", "import os\nfrom settings import getenv\ngetenv('A')\n"),
            ("a.py", "os.getenvb(b'A')\n"),
            ("a.md", "os.getenv('A')\n"),
        ],
    )


def test_bare_names_calls_members_and_keywords(project):
    assert_holds(
        project,
        {"symbol": ["delay", "sleep()", ".unwrap", "var"]},
        stop=[
            ("a.ts", "await delay(1);\n"),
            ("a.ts", "sleep(1);\n"),
            ("a.rs", 'fn f() { println!("{}", a\n  .unwrap()); }\n'),
            ("a.js", "var a = 1;\n"),
            ("a.js", "window?.delay(1);\n"),
            ("a.ts", '// a ` in src/*\nf("/api/*");\nexport type * from "a";\ndelay(1);\n'),
            ("a.py", "# Call the function\ndelay(1)\n"),
            ("a.go", "package a\nfunc f() {\n\t// Wait.\n\tdelay(1)\n}\n"),
            ("a.vue", "<script setup>\nvar a = 1\n</script>\n"),
        ],
        allow=[
            ("a.ts", "this.delay(1); delayed(); f({ delay: 1 });\n"),
            ("a.ts", "const sleep = 1;\n"),
            ("a.py", "main_window.delay(1)\nself.window.delay(1)\n"),
            ("a.go", "package a\nfunc f() {\n\ta.\n\t\tdelay(1)\n}\n"),
            ("a.rs", "fn f() { a.unwrap_or(1); unwrap(); }\n"),
            ("a.vue", "<template><p>var</p></template>\n"),
        ],
    )


def test_comments_and_strings_are_known_in_any_language_with_a_lexer(project):
    assert_holds(
        project,
        {"text": "DANGER", "within": "code"},
        stop=[
            ("a.sql", "SELECT DANGER;"),
            ("a.css", "a { b: DANGER }"),
            ("a.erl", "DANGER."),
            ("a.toml", "a = ?? # b\nDANGER = 1\n"),
            ("Dockerfile", "RUN a \\\n  # b\n  && DANGER\n"),
            ("a.odd", "# DANGER"),
        ],
        allow=[
            ("a.sql", "-- DANGER\nSELECT 'DANGER';"),
            ("a.css", "/* DANGER */"),
            ("a.erl", "% DANGER"),
            ("a.prisma", "model A { id Int } // DANGER"),
            ("a.toml", "a = ?? # DANGER\n"),
            ("Dockerfile", "RUN a \\\n  # DANGER\n  && b\n"),
            ("a.tfvars", "# DANGER\n"),
            ("a.yaml", "# DANGER\n"),
            ("a.html", "{# DANGER #}<!-- DANGER -->"),
            ("a.md", "DANGER"),
        ],
    )


@pytest.mark.parametrize("ending", ["scss", "sass", "less", "styl", "pcss", "vue"])
def test_a_style_sheet_keeps_its_comments_and_strings_wherever_they_stand(project, ending):
    def sheet(text):
        whole = f'@use "tokens";\n// don\'t\n.a {{\n  b: url(//c/d);\n{text}\n}}\n'
        return f"a.{ending}", f"<style>\n{whole}</style>" if ending == "vue" else whole

    assert_holds(
        project,
        {"symbol": "darken()"},
        stop=[sheet("b: url(//c) darken(a);"), sheet('b: "#{darken(a)}";'), sheet('b: "//" darken(a);')],
        allow=[sheet("b: c; // darken(a)"), sheet("/* darken(a) */"), sheet("$m: (a: 'darken(a)');")],
    )


def test_test_code_may_be_excepted(project):
    assert_holds(
        project,
        {"symbol": [".unwrap", "panic"], "except_tests": True},
        stop=[("src/a.rs", "fn f() { a.unwrap(); }"), ("contest/a.go", "package a\nfunc f() { panic(1) }")],
        allow=[
            ("src/a.rs", "#[cfg(test)]\nmod tests {\n  fn f() { a.unwrap(); }\n}\n"),
            ("tests/a.rs", "fn f() { a.unwrap(); }"),
            ("a_test.go", "package a\nfunc f() { panic(1) }"),
        ],
    )


def test_only_what_is_new_counts(project):
    assert_holds(
        project,
        {"regex": r"#\s*(type: ignore|noqa)", "within": "comment", "unless": r"\[\w+\]"},
        files={"a.py": "a = 1  # noqa\r\n"},
        stop=[("a.py", "a = 1  # noqa\nb = 2  # noqa\n"), ("a.py", "a = 1  # type: ignore\n")],
        allow=[
            ("a.py", "b = 2\na = 3  # noqa\n"),
            ("b.py", "a = 1  # type: ignore[misc]\nb = '# noqa'\n"),
            "git mv a.py b.py",
        ],
    )


def test_counts_that_follow_each_other_are_not_too_many(project):
    assert_holds(
        project,
        {"regex": "[a-f]{8}-[a-f]{4}-[a-f]{12}|[0-9]{32}"},
        stop=[("a.py", f"key = '{'7' * 32}'\n")],
        allow=[("a.py", "key = '7'\n")],
    )


def test_a_new_match_is_told_from_its_old_twins(project):
    old = "def b():\n    pass  # noqa\n\n\ndef c():\n    pass  # noqa\n"
    project.write("a.py", old)
    project.record("no", forbid=[{"text": "noqa"}])
    project.commit("Lay out")
    project.write("a.py", "def a():\n    pass  # noqa\n\n\n" + old)
    project.commit("Add a")
    found = project.json("scan", "--history", 1)["records"][0]["findings"]
    assert [each["line"] for each in found] == [2]


def test_an_import_is_resolved_in_javascript(project):
    assert_holds(
        project,
        {"import": ["packages/db", "packages/core"], "scope": "apps/web", "allow_types": True},
        files={
            "package.json": '{"workspaces": ["packages/**", "apps/*"]}',
            "packages/core/mail/package.json": '{"name": "@acme/mail"}',
            "packages/db/package.json": '{"name": "@acme/db"}',
            "packages/db/src/index.ts": "",
            "apps/web/tsconfig.json": '{"compilerOptions": {"paths": {"~db/*": ["../../packages/db/src/*"]}}}',
        },
        stop=[
            ("apps/web/a.ts", 'import { db } from "@acme/db/client";'),
            ("apps/web/a.ts", 'export * from "../../packages/db/src";'),
            ("apps/web/a.ts", 'import { send } from "@acme/mail";'),
            ("apps/web/a.ts", 'const db = await import("~db/index");'),
            ("apps/web/a.ts", 'import(/* webpackChunkName: "db" */ "@acme/db");'),
            ("apps/web/a.ts", 'import("@acme/db").then(run);'),
            ("apps/web/a.ts", 'import {\n  db, // not {this}\n  /* nor {this} */\n} from "@acme/db";'),
        ],
        allow=[
            ("apps/web/a.ts", 'import type { Row } from "@acme/db";'),
            ("apps/web/a.ts", 'import { /* a row */ type Row } from "@acme/db";'),
            ("apps/web/a.ts", 'let row: import("@acme/db").Row, all: typeof import("@acme/db");'),
            ("apps/web/a.ts", 'import a from "@acme/dbx"; // import "@acme/db"'),
            ("apps/api/a.ts", 'import { db } from "@acme/db";'),
        ],
    )


@pytest.mark.parametrize(
    "check",
    [{"import": "ui/index.tsx"}, {"import": "@acme/ui", "scope": "ui/**"}],
    ids=["by file", "by scope"],
)
def test_a_barrel_is_stopped_and_its_parts_are_not(project, check):
    assert_holds(
        project,
        check,
        files={"package.json": '{"workspaces": ["ui"]}', "ui/package.json": '{"name": "@acme/ui"}'},
        stop=[("ui/a/b.ts", f'import {{ c }} from "{name}";') for name in ("..", "../index", "@acme/ui")],
        allow=[("ui/a/b.ts", f'import {{ c }} from "{name}";') for name in (".", "../c", "@acme/ui/c")],
    )


def test_a_package_may_be_kept_from_importing_its_parent(project):
    assert_holds(
        project,
        {"import": "shop", "scope": "shop/core"},
        files={"go.mod": "module a.io/m\n", "shop/__init__.py": "", "shop/cart.py": ""},
        stop=[
            ("shop/core/a.go", 'package a\nimport "a.io/m/shop"'),
            ("shop/core/a.py", "from shop import Cart"),
            ("shop/core/a.py", "from .. import Cart"),
        ],
        allow=[
            ("shop/core/a.go", 'package a\nimport "a.io/m/shop/cart"'),
            ("shop/core/a.py", "from shop import cart\nfrom ..cart import Cart"),
        ],
    )


def test_a_module_in_a_long_import_is_found_on_its_own_line(project):
    project.write("a.py", "from shop import (\n    cart,\n    db,\n)\nfrom shop.db import (\n    rows,\n)\n")
    project.record("no", forbid=[{"import": "shop.db"}])
    assert [found["line"] for found in project.json("scan")["records"][0]["findings"]] == [3, 5]


def test_an_import_is_resolved_in_python_and_go(project):
    assert_holds(
        project,
        {"import": ["shop.web", "internal/db"], "allow_types": True},
        files={
            "src/shop/__init__.py": "",
            "src/shop/web/__init__.py": "",
            "go.mod": "module example.com/shop\n",
        },
        stop=[
            ("src/shop/core.py", "from shop import web\n"),
            ("src/shop/core.py", "from shop import (  # late (a cycle)\n    web,\n)\n"),
            ("src/shop/core.py", "def f():\n    from .web.views import home\n"),
            ("src/shop/core.py", "def f():\n    if TYPE_CHECKING:\n        pass\n    import shop.web\n"),
            ("cmd/a.go", 'package a\nimport (\n\tstore "example.com/shop/internal/db/sql"\n)\n'),
        ],
        allow=[
            ("src/shop/core.py", "import shop.webhooks\n"),
            ("src/shop/core.py", "def f():\n    if TYPE_CHECKING:\n\n        import shop.web\n"),
            ("src/shop/web/urls.py", "from .views import home\n"),
            ("cmd/a.go", 'package a\nimport "example.com/other/internal/db"\n'),
        ],
    )


def test_a_whole_ast_grep_rule_holds_in_components_too(project):
    in_a_loop = {"pattern": "await $X", "inside": {"kind": "for_in_statement", "stopBy": "end"}}
    loop = "for (const a of b) { await f(a); }"
    assert_holds(
        project,
        {"rule": in_a_loop, "language": "typescript"},
        stop=[
            ("a.ts", loop),
            ("a.svelte", f'<script lang="ts">{loop}</script>'),
            ("a.astro", f"---\n{loop}\n---\n"),
        ],
        allow=[("a.ts", "await f(a);"), ("a.svelte", f"<p>{loop}</p>")],
    )


def test_an_import_counts_when_an_edit_takes_it_out_of_a_comment_and_not_when_the_edit_lies_below_it(project):
    imports = "\nimport pad from 'left-pad';\n"
    files = {"src/off.ts": f"/*{imports}// */\n", "src/on.ts": imports}
    assert_holds(
        project,
        {"import": "left-pad"},
        files=files,
        stop=[("src/off.ts", f"//{imports}// */\n"), ("src/on.ts", f"{imports}require('left-pad');\n")],
        allow=[("src/off.ts", f"/*{imports}// */\npad();\n"), ("src/on.ts", f"{imports}pad();\n")],
    )

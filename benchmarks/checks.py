"""Checks of every kind, as a large team might write them."""

import itertools

from benchmarks.stores import AREAS, PARTS

_COMMANDS = (
    *("git push --force", "git push * main", "git commit --no-verify", "git reset --hard", "git clean -f"),
    *("git rebase -i", "git stash drop", "git add -A", "git branch -D", "git tag -d", "git merge --squash"),
    *("yarn", "bun install", "npm publish", "npm install --global", "npm audit fix --force", "npx tsc"),
    *(
        "pip install",
        "poetry add",
        "terraform apply",
        "terraform destroy",
        "kubectl delete",
        "helm uninstall",
    ),
    *("docker system prune", "docker compose down -v", "prisma db push", "prisma migrate reset", "curl | sh"),
    *("gh pr merge", "gh release create", "aws s3 rm", "chmod 777", "rm -rf /", "jest --updateSnapshot"),
)
_SYMBOLS = (
    *("console.log", "console.debug", "process.exit", "process.env", "eval()", "Math.random", "Date.now"),
    *("var", "any", ".innerHTML", "document.write", "localStorage", "setInterval()", "alert()", "fetch()"),
    *("it.only", "describe.only", "fs.readFileSync", "JSON.parse", "Object.assign", "Buffer.allocUnsafe"),
)
_IMPORTS = (
    "node:child_process",
    "node:vm",
    "lodash/fp",
    "assert",
    "punycode",
    "packages/db",
    "chalk",
    "glob",
)
_TEXTS = (
    {"text": "@ts-ignore", "within": "comment"},
    {"text": "eslint-disable", "within": "comment"},
    {"text": "FIXME"},
    {"text": "SELECT *", "within": "string", "ignore_case": True},
    {"text": "http://localhost", "except_tests": True},
    {"text": "Co-Authored-By", "within": "commit", "ignore_case": True},
    {"text": "!important"},
)
_REGEXES = (
    {"regex": r"TODO(?!\(#\d+\))", "within": "comment"},
    {"regex": r"AKIA[0-9A-Z]{16}"},
    {"regex": r"#[0-9a-fA-F]{6}\b", "within": "string"},
    {"regex": r"^export default ", "except_tests": True},
    {"regex": r"^(?!feat|fix|docs|chore)", "within": "subject"},
    {"regex": r"\bas unknown as\b", "within": "code"},
)
_PATTERNS = (
    "parseFloat($$$)",
    "new Function($$$)",
    "$A.forEach(async $$$)",
    "new Array($N)",
    "delete $A[$B]",
)
_RULES = (
    {"pattern": "await $X", "inside": {"kind": "for_in_statement", "stopBy": "end"}},
    {"kind": "catch_clause", "not": {"has": {"kind": "expression_statement", "stopBy": "end"}}},
)
_SHARES = {
    "command": 70,
    "symbol": 55,
    "import": 40,
    "edit": 30,
    "text": 25,
    "regex": 20,
    "pattern": 15,
    "create": 15,
    "commit": 10,
    "read": 8,
    "change": 7,
    "rule": 5,
}


def with_checks(store):
    """Give 300 checks to live records, one each. A check on code takes its record's scope, if that has one."""
    checks = [_check(kind, number) for kind, share in _SHARES.items() for number in range(share)]
    replaced = {old for record in store for old in record.supersedes}
    today, changed = store[0].created, [record.but(forbid=()) for record in store]
    live = (
        position
        for position, record in enumerate(store)
        if position and record.status == "live" and record.expires_on > today and record.id not in replaced
    )
    for check, position in zip(checks, itertools.islice(live, len(checks)), strict=True):
        changed[position] = changed[position].but(forbid=(check,))
    return changed


def _check(kind, number):
    """Return the commonest checks of a kind first, and then ones about a single service."""
    area, part = AREAS[number % len(AREAS)], PARTS[number % len(PARTS)]
    home, typescript = f"services/{area}", {"language": "typescript"}
    common, particular = {
        "command": ([{"command": each} for each in _COMMANDS], {"command": f"make deploy-{area}"}),
        "symbol": (
            [{"symbol": each, "scope": "services", "except_tests": True} for each in _SYMBOLS],
            {"symbol": f"{area}Client.{part}Unsafe"},
        ),
        "import": (
            [{"import": each} for each in _IMPORTS],
            {"import": f"{home}/{part}", "allow_types": True},
        ),
        "edit": (
            [
                {"edit": each}
                for each in ("**/*.generated.ts", "pnpm-lock.yaml", "CHANGELOG.md", "**/dist/**")
            ],
            {"edit": f"{home}/migrations/*.sql"},
        ),
        "text": (_TEXTS, {"text": f"{area}.internal.example"}),
        "regex": (_REGEXES, {"regex": rf"LEGACY_{area.upper()}_\w+"}),
        "pattern": (
            [{"pattern": each, **typescript} for each in _PATTERNS],
            {"pattern": f"{area}Db.query($SQL + $REST)", **typescript},
        ),
        "create": (
            [{"create": each} for each in ("**/*.js", "**/package-lock.json", "/*.md")],
            {"create": f"{home}/utils/**"},
        ),
        "commit": ([{"commit": each} for each in ("**/.env", "**/*.pem")], {"commit": f"{home}/tmp/**"}),
        "read": ([{"read": "**/.env*"}], {"read": f"{home}/secrets/**"}),
        "change": ([], {"change": f"{home}/schemas/**", "without": f"{home}/migrations/**"}),
        "rule": ([], {"rule": _RULES[number % len(_RULES)], **typescript}),
    }[kind]
    check = common[number] if number < len(common) else particular
    return {"scope": "**", **check} if kind in ("edit", "create", "commit", "read", "change") else check


def for_babel():
    """Return 50 checks that files at rest can go against, for a large repository of TypeScript."""
    sources = {"scope": ["packages/*/src/**", "eslint/*/src/**", "codemods/*/src/**"]}
    on_code = [
        *({"symbol": each} for each in _SYMBOLS),
        *({"import": each} for each in (*_IMPORTS, "packages/babel-core", "node:fs")),
        *({"pattern": each, "language": "typescript"} for each in _PATTERNS),
        *({"rule": each, "language": "typescript"} for each in _RULES),
    ]
    # Two in three keep to the sources, and the rest hold everywhere, fixtures included.
    checks = [check | sources if number % 3 else check for number, check in enumerate(on_code)]
    checks += (check for check in (*_TEXTS, *_REGEXES) if check.get("within") not in ("commit", "subject"))
    return [*checks, {"create": ["**/package-lock.json", "**/*.orig"]}]

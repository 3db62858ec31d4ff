"""Do `scan` and a repository's linter find the same lines, when both are given the same bans?

    .venv/bin/python -m benchmarks.linters OWNER/NAME CLONE LINTER

LINTER is the path of ruff, of eslint (with typescript-eslint installed beside it), or of golangci-lint (with go on
PATH). The bans are in data/real_rules.toml.
Inline suppressions are ignored, and only files that the linter could read are compared.
ruff flags only the import of a name that is taken from a module, and `scan` each use too.
"""

import argparse
import json
import re
import subprocess
from collections import Counter, defaultdict
from pathlib import Path

from benchmarks.real_rules import REPOSITORIES, findings, forbid, scratch_copy

_ESLINT_CONFIG = """
const load = require("module").createRequire(%s);
const { parser, plugin } = load("typescript-eslint");
const { builtinRules } = load("eslint/use-at-your-own-risk");
const bans = %s;
const rules = { ...bans.map(({ rule }) => plugin.rules[rule] ?? builtinRules.get(rule)) };
module.exports = bans.map(({ files, option }, number) => ({
  files, languageOptions: { parser, globals: { window: "readonly" } },
  plugins: { ban: (globalThis.ban ??= { rules }) },
  rules: { [`ban/${number}`]: ["error", option] },
}));
"""


def output(root, *command):
    done = subprocess.run(list(map(str, command)), cwd=root, capture_output=True, text=True, check=False)
    if not done.stdout:
        raise SystemExit(done.stderr)
    return json.JSONDecoder().raw_decode(done.stdout)[0]


def name_of(ban):
    return ban.get("import") or ban["symbol"]


def ruff(program, project, bans):
    """Each linter gives (a ban's number, a file, a line), and the line 0 of each file read for that ban or for None."""
    files = project.git("ls-files", "*.py").splitlines()
    yield from ((None, file, 0) for file in files)
    for number, ban in enumerate(bans):
        setting = f'lint.flake8-tidy-imports.banned-api."{name_of(ban)}".msg = "no"'
        options = (
            "--isolated",
            "--ignore-noqa",
            "--select=TID251",
            "--output-format=json",
            "--config",
            setting,
        )
        for found in output(project.root, program, "check", *options, *files):
            yield number, found["filename"], found["location"]["row"]


def eslint(program, project, bans):
    rules = [
        {"files": [f"{ban.get('scope', '**')}/**/*.{{js,jsx,ts,tsx}}"], **eslint_rule(ban)} for ban in bans
    ]
    project.write("bans.cjs", _ESLINT_CONFIG % (json.dumps(str(program.resolve())), json.dumps(rules)))
    for file in output(project.root, program, "--config=bans.cjs", "--no-inline-config", "--format=json"):
        if not file["fatalErrorCount"]:
            yield None, file["filePath"], 0
            yield from (
                (int(each["ruleId"][4:]), file["filePath"], each["line"]) for each in file["messages"]
            )


def eslint_rule(ban):
    if "paths" in ban:
        return {"rule": "no-restricted-imports", "option": {"paths": ban["paths"]}}
    if "import" in ban:
        names = {"group": ban["patterns"]} if "patterns" in ban else {"regex": f"^{ban['import']}(/|$)"}
        pattern = {**names, "allowTypeImports": ban.get("allow_types", False)}
        return {"rule": "no-restricted-imports", "option": {"patterns": [pattern]}}
    owner, dot, member = ban["symbol"].rpartition(".")
    if not dot:
        return {"rule": "no-restricted-globals", "option": {"globals": [member], "checkGlobalObject": True}}
    return {
        "rule": "no-restricted-properties",
        "option": {"property": member} | ({"object": owner} if owner else {}),
    }


def golangci_lint(program, project, bans):
    """Run depguard, and forbidigo on the packages that compile. No option ignores suppressions or build tags."""
    files = project.git("ls-files", "*.go").splitlines()
    for file in files:
        project.write(file, re.sub(r"//nolint|//go:build (?=integration|e2e)", "// was ", project.read(file)))
    listing = ["go", "list", "-e", "-f", "{{if not .Incomplete}}{{.Dir}}{{end}}", "./..."]
    compiling = subprocess.check_output(listing, cwd=project.root, text=True).split()
    imports, symbols = {}, []
    for number, ban in enumerate(bans):
        if "import" in ban:
            yield from ((number, file, 0) for file in files)
            imports[f"ban{number}"] = {
                "files": [f"**/{ban['scope']}/**" if "scope" in ban else "$all"],
                "deny": [{"pkg": ban["import"], "desc": "no"}],
            }
        else:
            compiled = (file for file in files if str((project.root / file).parent) in compiling)
            yield from ((number, file, 0) for file in compiled if not file.endswith("_test.go"))
            symbols.append({"pattern": f"^{re.escape(ban['symbol'])}$", "msg": f"ban{number}"})
    for linter, settings, arguments in (
        ("depguard", {"rules": imports}, ["./..."]),
        ("forbidigo", {"forbid": symbols}, ["--tests=false", *compiling]),
    ):
        config = {
            "version": "2",
            "linters": {"default": "none", "enable": [linter], "settings": {linter: settings}},
            "issues": {"max-issues-per-linter": 0, "max-same-issues": 0, "uniq-by-line": False},
        }
        project.write("bans.json", json.dumps(config))
        options = ("--config=bans.json", "--output.json.path=stdout", *arguments)
        for issue in output(project.root, program, "run", *options)["Issues"]:
            if issue["FromLinter"] != linter:
                raise SystemExit(f"{linter} could not run: {issue['Text']}")
            yield (
                int(re.search(r"ban(\d+)", issue["Text"])[1]),
                issue["Pos"]["Filename"],
                issue["Pos"]["Line"],
            )


def as_a_rule(ban):
    kind = "import" if "import" in ban else "symbol"
    scope = f" --scope {ban['scope']}" if "scope" in ban else ""
    return f"{kind} {name_of(ban)}{scope}{' --allow-types' if ban.get('allow_types') else ''}"


def report(repository, clone, program):
    bans, theirs, totals = repository["bans"], defaultdict(set), Counter()
    linter = {"ruff": ruff, "eslint": eslint, "golangci-lint": golangci_lint}[repository["linter"]]
    with scratch_copy(clone) as project:
        forbid(project, map(as_a_rule, bans))
        found = findings(project)
        for number, file, line in linter(program, project, bans):
            theirs[number].add(((project.root / file).relative_to(project.root).as_posix(), line))
        for number, ban in enumerate(bans):
            read = {path for path, line in theirs[None] | theirs[number] if not line}
            linted = {(path, line) for path, line in theirs[number] if line}
            ours = {(each["path"], each["line"]) for each in found.get(number, []) if each["path"] in read}
            sets = {"both": ours & linted, "only scan": ours - linted, "only linter": linted - ours}
            totals.update({label: len(places) for label, places in sets.items()})
            print(as_a_rule(ban), {label: len(places) for label, places in sets.items()})
            for label in ("only scan", "only linter"):
                for path, line in sorted(sets[label]):
                    print(
                        f"  {label}: {path}:{line} {project.read(path).splitlines()[line - 1].strip()[:120]}"
                    )
    print(f"{len(bans)} bans: {dict(totals)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("repository", choices=[name for name, each in REPOSITORIES.items() if "bans" in each])
    parser.add_argument("clone", type=Path)
    parser.add_argument("linter", type=Path)
    given = parser.parse_args()
    report(REPOSITORIES[given.repository], given.clone, given.linter.absolute())

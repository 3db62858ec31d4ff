"""The scene for `.ruledout.toml`."""

from tests.releases.scenes.common import MODEL, WITH_MODEL, leave_a_stop_waiting, run_all

_EVERY_KEY = f"""\
store = "docs/decisiones"
sources = ["shared"]
lang = "es"
context_files = ["NOTES.md"]
max_context_records = 1
index = true
auto_sync = false
capture = "auto"
model = "{MODEL}"

[lifetimes]
rejected = 30
decision = 40
constraint = 50
"""


def config(project, model):
    """Every config key, each away from its default, and records in Spanish."""
    project.write(".ruledout.toml", _EVERY_KEY)
    routes = "src/api/rutas.ts"
    project.write(routes, "export const rutas = [];\n")
    orm = project.record("sin-orm", folder="shared", type="constraint", created="2026-02-20")
    run_all(
        project,
        "init --host claude-code --no-hook --capture",
        'add "Validar con zod" --why "los tipos salen del esquema" --decision "Todo pasa por zod." '
        '--consequences "Se migra el código." --alternative "yup: infiere peor" --quote "Usemos zod." '
        "--scope src/api --created 2026-02-25",
        "sync",
    )
    project.commit("Add the records")
    leave_a_stop_waiting(project, model, "Never use Flow.")
    project.write(".ruledout.toml", _EVERY_KEY.replace('"auto"', '"off"'))

    zod, grunt = "2026-02-25-validar-con-zod", "2026-03-02-no-usar-grunt"
    explanation = {"answer": "Por los tipos.", "sources": [zod], "not_recorded": ["Quién lo decidió"]}
    judgements = [
        {"id": zod, "verdict": "contradicts", "reason": "Quita las rutas.", "path": routes, "line": 1},
        {"id": grunt, "verdict": "unrelated", "reason": "No usa grunt."},
        {"id": orm, "verdict": "respects", "reason": "Sigue sin ORM."},
    ]
    return [
        {"about": "`store`, `sources`, `lifetimes` and Spanish headings", "run": "list --json"},
        {"about": "`store`, `lang` and `lifetimes`", "run": "reject grunt --why lento --json"},
        {"read": f"docs/decisiones/{grunt}.md", "says": ["## Por qué"]},
        {"about": "`auto_sync`", "run": "sync --check --json", "exits": 1},
        {"about": "`context_files` and `index`", "run": "sync --json"},
        {"about": "`max_context_records`", "read": "NOTES.md", "says": ["grunt"], "omits": ["zod"]},
        {"read": "docs/decisiones/README.md", "says": ["grunt", "zod"]},
        {
            "about": "`capture`: the waiting turn is not sent",
            "run": "capture --background",
            "env": WITH_MODEL,
        },
        {
            "about": "`model`",
            "run": 'why src/api --ask "¿por qué zod?" --json',
            "replies": [explanation],
            "model_hears": ["los tipos salen del esquema"],
            "prose": ["matched"],
        },
        {"write": {routes: ""}},
        {
            "about": "a contradiction alone exits 0",
            "run": "check --ask --json",
            "replies": [{"judgements": judgements}],
        },
    ]

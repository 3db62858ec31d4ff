# Written by `make pin-release`. tests/releases/steps.py explains the steps.
about: Every config key, each away from its default, and records in Spanish.
today: '2026-03-02'
stored:
  history: |
    reset refs/heads/main
    commit refs/heads/main
    mark :1
    author Dev <dev@example.com> 1772452800 +0000
    committer Dev <dev@example.com> 1772452800 +0000
    data 6
    Start

    blob
    mark :2
    data 119
    {
      "enabledMcpjsonServers": [
        "ruledout"
      ],
      "permissions": {
        "allow": [
          "mcp__ruledout"
        ]
      }
    }

    blob
    mark :3
    data 143
    {
      "mcpServers": {
        "ruledout": {
          "command": "ruledout",
          "args": [
            "mcp"
          ],
          "alwaysLoad": true
        }
      }
    }

    blob
    mark :4
    data 243
    store = "docs/decisiones"
    sources = ["shared"]
    lang = "es"
    context_files = ["NOTES.md"]
    max_context_records = 1
    index = true
    auto_sync = false
    capture = "auto"
    model = "openai:scripted"

    [lifetimes]
    rejected = 30
    decision = 40
    constraint = 50

    blob
    mark :5
    data 787
    <!-- ruledout:start -->
    ## Decisiones del equipo

    Este equipo guarda lo que eligió y lo que descartó, con sus motivos, en `docs/decisiones/`.

    - Antes de proponer una librería, un diseño o un cambio de enfoque, llama a `decisions_check`.
    - Cuando el usuario decida o descarte algo duradero, llama a `decisions_record` con el motivo.
    - Avisa antes de ir contra un registro. Para revertirlo, reemplázalo (`supersedes`) con el acuerdo del usuario.
    - Sin esas herramientas, ejecuta `ruledout why RUTA-O-PALABRAS` y `ruledout add`. Sin ruledout, lee la carpeta e ignora cada registro cuyo `status` no esté vigente o cuyo `expires_on` ya haya llegado.

    - [decisión] Validar con zod (no yup; en src/api) (`docs/decisiones/2026-02-25-validar-con-zod.md`)
    - y 1 más
    <!-- ruledout:end -->

    blob
    mark :6
    data 78
    # ruledout: records have the same line ends on every system.
    *.md text eol=lf

    blob
    mark :7
    data 344
    ---
    id: 2026-02-25-validar-con-zod
    title: Validar con zod
    type: decision
    status: live
    created: 2026-02-25
    expires_on: 2026-04-06
    scope: [src/api]
    ---

    ## Decisión

    Todo pasa por zod.

    ## Por qué

    los tipos salen del esquema

    ## Alternativas descartadas

    - **yup**: infiere peor

    ## Consecuencias

    Se migra el código.

    ## Cita

    > Usemos zod.

    blob
    mark :8
    data 206
    <!-- Written by `ruledout sync`. Edit the records, not this file. -->
    # Decisiones

    | Fecha | Registro | Hasta |
    |---|---|---|
    | 2026-02-25 | [Validar con zod](2026-02-25-validar-con-zod.md) | 2026-04-06 |

    blob
    mark :9
    data 116
    ---
    id: "2026-02-20-sin-orm"
    title: "Sin orm"
    created: "2026-02-20"
    type: "constraint"
    ---

    ## Why
    It was measured.

    blob
    mark :10
    data 25
    export const rutas = [];

    commit refs/heads/main
    mark :11
    author Dev <dev@example.com> 1772452800 +0000
    committer Dev <dev@example.com> 1772452800 +0000
    data 16
    Add the records
    from :1
    M 100644 :2 .claude/settings.json
    M 100644 :3 .mcp.json
    M 100644 :4 .ruledout.toml
    M 100644 :5 NOTES.md
    M 100644 :6 docs/decisiones/.gitattributes
    M 100644 :7 docs/decisiones/2026-02-25-validar-con-zod.md
    M 100644 :8 docs/decisiones/README.md
    M 100644 :9 shared/2026-02-20-sin-orm.md
    M 100644 :10 src/api/rutas.ts
  files:
    home/.cache/ruledout/capture-calls: |
      2026-03-02
    home/waiting.jsonl: |
      {"type": "user", "uuid": "waiting-0", "message": {"content": "Never use Flow."}, "sessionId": "waiting", "cwd": "<base>/shop", "timestamp": "2026-03-02T09:00:00Z"}
    shop/.claude/settings.json: |
      {
        "enabledMcpjsonServers": [
          "ruledout"
        ],
        "permissions": {
          "allow": [
            "mcp__ruledout"
          ]
        }
      }
    shop/.git/info/exclude: |
      # git ls-files --others --exclude-from=.git/info/exclude
      # Lines that start with '#' are comments.
      # For a project mostly in C, the following would be a good set of
      # exclude patterns (uncomment them if you want to use them):
      # *.[oa]
      # *~
    shop/.git/ruledout/capture/failure: 'Model openai:scripted: not logged in, or the key was not accepted. Set
      OPENAI_API_KEY, or OPENAI_BASE_URL for a local server. Those turns will be tried again.'
    shop/.git/ruledout/capture/news: |
      ruledout could not capture. Model openai:scripted: not logged in, or the key was not accepted. Set OPENAI_API_KEY, or OPENAI_BASE_URL for a local server. Those turns will be tried again.
    shop/.git/ruledout/capture/stops/8e875a1951df5e0f.json: '{"transcript": "<base>/home/waiting.jsonl", "root":
      "<base>/shop", "branch": "main", "time": 1798220618.2391698}'
    shop/.git/ruledout/consent-capture: ''
    shop/.git/ruledout/consent-server: ''
    shop/.git/ruledout/installed.json: '{"empty_folders":[],"had":{".claude/settings.json":{},".mcp.json":{},"NOTES.md":{"preface":""},"docs/decisiones/.gitattributes":{}},"is_finished":true}'
    shop/.git/ruledout/ledger.tsv: "2026-03-02\tmodel_call\topenai:scripted\t2917\n"
    shop/.mcp.json: |
      {
        "mcpServers": {
          "ruledout": {
            "command": "ruledout",
            "args": [
              "mcp"
            ],
            "alwaysLoad": true
          }
        }
      }
    shop/.ruledout.toml: |
      store = "docs/decisiones"
      sources = ["shared"]
      lang = "es"
      context_files = ["NOTES.md"]
      max_context_records = 1
      index = true
      auto_sync = false
      capture = "off"
      model = "openai:scripted"

      [lifetimes]
      rejected = 30
      decision = 40
      constraint = 50
    shop/NOTES.md: |
      <!-- ruledout:start -->
      ## Decisiones del equipo

      Este equipo guarda lo que eligió y lo que descartó, con sus motivos, en `docs/decisiones/`.

      - Antes de proponer una librería, un diseño o un cambio de enfoque, llama a `decisions_check`.
      - Cuando el usuario decida o descarte algo duradero, llama a `decisions_record` con el motivo.
      - Avisa antes de ir contra un registro. Para revertirlo, reemplázalo (`supersedes`) con el acuerdo del usuario.
      - Sin esas herramientas, ejecuta `ruledout why RUTA-O-PALABRAS` y `ruledout add`. Sin ruledout, lee la carpeta e ignora cada registro cuyo `status` no esté vigente o cuyo `expires_on` ya haya llegado.

      - [decisión] Validar con zod (no yup; en src/api) (`docs/decisiones/2026-02-25-validar-con-zod.md`)
      - y 1 más
      <!-- ruledout:end -->
    shop/docs/decisiones/.gitattributes: |
      # ruledout: records have the same line ends on every system.
      *.md text eol=lf
    shop/docs/decisiones/2026-02-25-validar-con-zod.md: |
      ---
      id: 2026-02-25-validar-con-zod
      title: Validar con zod
      type: decision
      status: live
      created: 2026-02-25
      expires_on: 2026-04-06
      scope: [src/api]
      ---

      ## Decisión

      Todo pasa por zod.

      ## Por qué

      los tipos salen del esquema

      ## Alternativas descartadas

      - **yup**: infiere peor

      ## Consecuencias

      Se migra el código.

      ## Cita

      > Usemos zod.
    shop/docs/decisiones/README.md: |
      <!-- Written by `ruledout sync`. Edit the records, not this file. -->
      # Decisiones

      | Fecha | Registro | Hasta |
      |---|---|---|
      | 2026-02-25 | [Validar con zod](2026-02-25-validar-con-zod.md) | 2026-04-06 |
    shop/shared/2026-02-20-sin-orm.md: |
      ---
      id: "2026-02-20-sin-orm"
      title: "Sin orm"
      created: "2026-02-20"
      type: "constraint"
      ---

      ## Why
      It was measured.
    shop/src/api/rutas.ts: |
      export const rutas = [];
  databases:
    shop/.git/ruledout/capture/progress.db: |
      PRAGMA user_version = 0;
      BEGIN TRANSACTION;
      CREATE TABLE bookmarks(path BLOB, depth INTEGER, bookmark BLOB, PRIMARY KEY(path, depth));
      CREATE TABLE claims(number INTEGER PRIMARY KEY, claim BLOB);
      CREATE TABLE messages(key INTEGER PRIMARY KEY, depth INTEGER, failures INTEGER);
      INSERT INTO "messages" VALUES(46007981840207576,0,1);
      CREATE TABLE unfinished(path BLOB PRIMARY KEY);
      INSERT INTO "unfinished" VALUES(CAST('<base>/home/waiting.jsonl' AS BLOB));
      COMMIT;
  executable: []
  empty_folders: []
steps:
- about: '`store`, `sources`, `lifetimes` and Spanish headings'
  run: list --json
  answer:
    json:
      records:
      - id: 2026-02-25-validar-con-zod
        title: Validar con zod
        type: decision
        state: live
        file: docs/decisiones/2026-02-25-validar-con-zod.md
        origin: ruledout
        created: '2026-02-25'
        expires_on: '2026-04-06'
        renewed_on: null
        retired_on: null
        scope: [src/api]
        tags: []
        keywords: []
        rejects: []
        enforce: pause
        decision: Todo pasa por zod.
        why: los tipos salen del esquema
        consequences: Se migra el código.
        quote: Usemos zod.
        revisit_when: null
        tripped: null
        evidence: []
        supersedes: []
        superseded_by: []
        author: null
        source: null
        confidence: null
        alternatives:
        - {option: yup, reason: infiere peor}
        forbid: []
        lapses_when: {}
      - id: 2026-02-20-sin-orm
        title: Sin orm
        type: constraint
        state: live
        file: shared/2026-02-20-sin-orm.md
        origin: ruledout
        created: '2026-02-20'
        expires_on: '2026-04-11'
        renewed_on: null
        retired_on: null
        scope: []
        tags: []
        keywords: []
        rejects: []
        enforce: pause
        decision: ''
        why: It was measured.
        consequences: ''
        quote: ''
        revisit_when: null
        tripped: null
        evidence: []
        supersedes: []
        superseded_by: []
        author: null
        source: null
        confidence: null
        alternatives: []
        forbid: []
        lapses_when: {}
- about: '`store`, `lang` and `lifetimes`'
  run: reject grunt --why lento --json
  answer:
    json:
      id: 2026-03-02-no-usar-grunt
      title: No usar grunt
      type: rejected
      state: live
      file: docs/decisiones/2026-03-02-no-usar-grunt.md
      origin: ruledout
      created: '2026-03-02'
      expires_on: '2026-04-01'
      renewed_on: null
      retired_on: null
      scope: []
      tags: []
      keywords: []
      rejects: [grunt]
      enforce: pause
      decision: ''
      why: lento
      consequences: ''
      quote: ''
      revisit_when: null
      tripped: null
      evidence: []
      supersedes: []
      superseded_by: []
      author: null
      source: null
      confidence: null
      alternatives:
      - {option: grunt, reason: lento}
      forbid: []
      lapses_when: {}
- read: docs/decisiones/2026-03-02-no-usar-grunt.md
  says: ['## Por qué']
- about: '`auto_sync`'
  run: sync --check --json
  exits: 1
  answer:
    json:
      files: [NOTES.md, docs/decisiones/README.md]
- about: '`context_files` and `index`'
  run: sync --json
  answer:
    json:
      files: [NOTES.md, docs/decisiones/README.md]
- about: '`max_context_records`'
  read: NOTES.md
  says: [grunt]
  omits: [zod]
- read: docs/decisiones/README.md
  says: [grunt, zod]
- about: '`capture`: the waiting turn is not sent'
  run: capture --background
  env: {RULEDOUT_MODEL: 'openai:scripted'}
- about: '`model`'
  run: why src/api --ask "¿por qué zod?" --json
  replies:
  - answer: Por los tipos.
    sources: [2026-02-25-validar-con-zod]
    not_recorded: [Quién lo decidió]
  model_hears: [los tipos salen del esquema]
  prose: [matched]
  answer:
    json:
      answer: Por los tipos.
      cited_records: [2026-02-25-validar-con-zod]
      cited_commits: []
      not_recorded: [Quién lo decidió]
      records:
      - id: 2026-02-25-validar-con-zod
        title: Validar con zod
        type: decision
        state: live
        file: docs/decisiones/2026-02-25-validar-con-zod.md
        origin: ruledout
        created: '2026-02-25'
        expires_on: '2026-04-06'
        renewed_on: null
        retired_on: null
        scope: [src/api]
        tags: []
        keywords: []
        rejects: []
        enforce: pause
        decision: Todo pasa por zod.
        why: los tipos salen del esquema
        consequences: Se migra el código.
        quote: Usemos zod.
        revisit_when: null
        tripped: null
        evidence: []
        supersedes: []
        superseded_by: []
        author: null
        source: null
        confidence: null
        alternatives:
        - {option: yup, reason: infiere peor}
        forbid: []
        lapses_when: {}
        matched: ['scope: src/api', 'title: zod']
      history:
      - commit: 3ffc2037134d13c98c02fadf31d6d745e0a6d552
        date: '2026-03-02'
        author: Dev
        subject: Add the records
        records:
        - id: 2026-02-25-validar-con-zod
          title: Validar con zod
          state: live
          file: docs/decisiones/2026-02-25-validar-con-zod.md
          linked_by: [added]
        - id: 2026-02-20-sin-orm
          title: Sin orm
          state: live
          file: shared/2026-02-20-sin-orm.md
          linked_by: [added]
- write: {src/api/rutas.ts: ''}
- about: a contradiction alone exits 0
  run: check --ask --json
  replies:
  - judgements:
    - {id: 2026-02-25-validar-con-zod, verdict: contradicts, reason: Quita las rutas., path: src/api/rutas.ts, line: 1}
    - {id: 2026-03-02-no-usar-grunt, verdict: unrelated, reason: No usa grunt.}
    - {id: 2026-02-20-sin-orm, verdict: respects, reason: Sigue sin ORM.}
  answer:
    json:
      base: main
      records:
      - id: 2026-02-25-validar-con-zod
        title: Validar con zod
        type: decision
        state: live
        file: docs/decisiones/2026-02-25-validar-con-zod.md
        origin: ruledout
        created: '2026-02-25'
        expires_on: '2026-04-06'
        renewed_on: null
        retired_on: null
        scope: [src/api]
        tags: []
        keywords: []
        rejects: []
        enforce: pause
        decision: Todo pasa por zod.
        why: los tipos salen del esquema
        consequences: Se migra el código.
        quote: Usemos zod.
        revisit_when: null
        tripped: null
        evidence: []
        supersedes: []
        superseded_by: []
        author: null
        source: null
        confidence: null
        alternatives:
        - {option: yup, reason: infiere peor}
        forbid: []
        lapses_when: {}
        verdict: contradicts
        findings:
        - {path: src/api/rutas.ts, line: 1, text: 'export const rutas = [];', removed: true}
        changed_in_scope: [src/api/rutas.ts]
        explanation: Quita las rutas.
        exception: null
        from_base: false
      - id: 2026-02-20-sin-orm
        title: Sin orm
        type: constraint
        state: live
        file: shared/2026-02-20-sin-orm.md
        origin: ruledout
        created: '2026-02-20'
        expires_on: '2026-04-11'
        renewed_on: null
        retired_on: null
        scope: []
        tags: []
        keywords: []
        rejects: []
        enforce: pause
        decision: ''
        why: It was measured.
        consequences: ''
        quote: ''
        revisit_when: null
        tripped: null
        evidence: []
        supersedes: []
        superseded_by: []
        author: null
        source: null
        confidence: null
        alternatives: []
        forbid: []
        lapses_when: {}
        verdict: respects
        findings: []
        changed_in_scope: null
        explanation: Sigue sin ORM.
        exception: null
        from_base: false
      - id: 2026-03-02-no-usar-grunt
        title: No usar grunt
        type: rejected
        state: live
        file: docs/decisiones/2026-03-02-no-usar-grunt.md
        origin: ruledout
        created: '2026-03-02'
        expires_on: '2026-04-01'
        renewed_on: null
        retired_on: null
        scope: []
        tags: []
        keywords: []
        rejects: [grunt]
        enforce: pause
        decision: ''
        why: lento
        consequences: ''
        quote: ''
        revisit_when: null
        tripped: null
        evidence: []
        supersedes: []
        superseded_by: []
        author: null
        source: null
        confidence: null
        alternatives:
        - {option: grunt, reason: lento}
        forbid: []
        lapses_when: {}
        verdict: unrelated
        findings: []
        changed_in_scope: null
        explanation: No usa grunt.
        exception: null
        from_base: false
      record_changes:
      - id: 2026-03-02-no-usar-grunt
        title: No usar grunt
        file: docs/decisiones/2026-03-02-no-usar-grunt.md
        change: added
        details: []
      warnings: []
      errors: []

# Written by `make pin-release`. tests/releases/steps.py explains the steps.
about: The MCP tools, in a Porque store that the release has used, where Porque's are served too.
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
  files:
    shop/.git/info/exclude: |
      # git ls-files --others --exclude-from=.git/info/exclude
      # Lines that start with '#' are comments.
      # For a project mostly in C, the following would be a good set of
      # exclude patterns (uncomment them if you want to use them):
      # *.[oa]
      # *~
      /decisions/.ignore
    shop/.git/ruledout/consent-capture: ''
    shop/.git/ruledout/consent-hooks: ''
    shop/.git/ruledout/consent-server: ''
    shop/.git/ruledout/installed.json: '{"empty_folders":[],"had":{"CLAUDE.md":{"preface":""},"decisions/.gitattributes":{}},"is_finished":true}'
    shop/.porque.json: |
      {"decisionsDir": "decisions", "contextFiles": ["CLAUDE.md"], "lang": "es"}
    shop/CLAUDE.md: |
      <!-- ruledout:start -->
      ## Decisiones del equipo

      Este equipo guarda lo que eligió y lo que descartó, con sus motivos, en `decisions/`.

      - Antes de proponer una librería, un diseño o un cambio de enfoque, llama a `decisions_check`.
      - Cuando el usuario decida o descarte algo duradero, llama a `decisions_record` con el motivo.
      - Avisa antes de ir contra un registro. Para revertirlo, reemplázalo (`supersedes`) con el acuerdo del usuario.
      - Sin esas herramientas, ejecuta `ruledout why RUTA-O-PALABRAS` y `ruledout add`. Sin ruledout, lee la carpeta e ignora cada registro cuyo `status` no esté vigente o cuyo `expires_on` ya haya llegado.

      - [decisión] Run jobs from cron (en src/jobs) (`decisions/cron.md`)
      - [decisión] Usar Postgres (en src/db) (`decisions/2025-01-10-usar-postgres.md`)
      <!-- ruledout:end -->
    shop/decisions/.gitattributes: |
      # ruledout: records have the same line ends on every system.
      *.md text eol=lf
    shop/decisions/.ignore: |
      # Written by ruledout: expired records, hidden from search tools.
      /2025-06-01-no-usar-lodash.md
    shop/decisions/2025-01-10-usar-postgres.md: |
      ---
      id: 2025-01-10-usar-postgres
      title: Usar Postgres
      date: 2025-01-10
      status: active
      scope:
        - src/db
      renewed_on: 2026-03-02
      expires_on: 2026-08-29
      ---

      # Usar Postgres

      ## Por qué

      Necesitamos transacciones.
    shop/decisions/2025-06-01-no-usar-lodash.md: |
      ---
      id: 2025-06-01-no-usar-lodash
      title: No usar lodash
      type: rejected
      status: live
      created: 2025-06-01
      expires_on: 2025-08-30
      rejects: [lodash]
      ---

      ## Por qué

      too large

      ## Alternativas descartadas

      - **lodash**: too large
    shop/decisions/README.md: |
      <!-- Written by `ruledout sync`. Edit the records, not this file. -->
      # Decisiones

      | Fecha | Registro | Hasta |
      |---|---|---|
      | 2026-03-02 | [Run jobs from cron](cron.md) | 2026-08-29 |
      | 2025-01-10 | [Usar Postgres](2025-01-10-usar-postgres.md) | 2026-08-29 |
    shop/decisions/cron.md: |
      ---
      id: cron
      title: Run jobs from cron
      type: decision
      status: live
      created: 2026-03-02
      expires_on: 2026-08-29
      scope: [src/jobs]
      tags: [jobs]
      ---

      ## Por qué

      there are two
  databases: {}
  executable: []
  empty_folders: []
steps:
- about: it acts by the consent that the release stored
  mcp: mcp --user
  calls:
  - tool: decisions_check
    arguments: {}
    says: [Usar Postgres]
    omits: [lodash]
  - tool: decisions_check
    arguments: {query: cron}
    says: [there are two]
  - tool: decisions_check
    arguments:
      path: src/jobs
      tags: [jobs]
      type: decision
    says: [there are two]
    omits: [Postgres]
  - tool: decisions_stale
    arguments: {}
    says: ['1']
    omits: [lodash]
  - tool: decisions_record
    arguments:
      title: Queue jobs in Postgres
      why: One database to run
      type: decision
      decision: Use SKIP LOCKED.
      alternatives:
      - {option: RabbitMQ, reason: one more service}
      consequences: Workers poll.
      scope: [src/jobs]
      rejects: amqplib, bull
      forbid:
      - {pattern: new Queue($$$), language: typescript}
      revisit_when: over 1,000 jobs a second
      lapses_when: {path_exists: infra/rabbit.tf}
      ttl_days: 30
      supersedes: [cron]
      evidence: ['pr:500']
      tags: [jobs]
      keywords: [worker]
      author: Dev
      source: chat
      confidence: medium
  - tool: decisions_record
    arguments: {title: No reason}
  - tool: porque_why
    arguments: {query: src/db}
    says: [Necesitamos transacciones.]
  - tool: porque_record
    arguments:
      title: Usar SQLite
      decision: Un solo archivo.
      why: Hay un solo proceso.
      scope: [src/db]
      alternatives:
      - {option: MySQL, reason: otro servidor}
      consequences: Sin réplicas.
      tags: [datos]
      supersedes: 2025-01-10-usar-postgres
  answer:
    parameters:
      decisions_check:
        query:
          accepts: [string, 'null']
          maximum: 20000
        path:
          accepts: [string, 'null']
        tags:
          accepts: [array, string, 'null']
        tags[]:
          accepts: [string]
        type:
          accepts: [string, 'null']
          choices: [rejected, decision, constraint]
      decisions_record:
        title:
          accepts: [string]
          required: true
        why:
          accepts: [string]
          required: true
        type:
          accepts: [string, 'null']
          choices: [rejected, decision, constraint]
        decision:
          accepts: [string, 'null']
        alternatives:
          accepts: [array, 'null']
        alternatives[]:
          accepts: [object]
        alternatives[].option:
          accepts: [string]
          required: true
        alternatives[].reason:
          accepts: [string]
        consequences:
          accepts: [string, 'null']
        scope:
          accepts: [array, string, 'null']
        scope[]:
          accepts: [string]
        rejects:
          accepts: [array, string, 'null']
        rejects[]:
          accepts: [string]
        forbid:
          accepts: [array, 'null']
        forbid[]:
          accepts: [object]
        forbid[].pattern:
          accepts: [string]
          required: true
        forbid[].language:
          accepts: [string]
          required: true
        revisit_when:
          accepts: [string, 'null']
        lapses_when:
          accepts: [object, 'null']
        lapses_when.dependency:
          accepts: [string, 'null']
        lapses_when.dependency_missing:
          accepts: [string, 'null']
        lapses_when.path_exists:
          accepts: [string, 'null']
        lapses_when.path_missing:
          accepts: [string, 'null']
        ttl_days:
          accepts: [integer, 'null']
          minimum: 1
          maximum: 365
        supersedes:
          accepts: [array, string, 'null']
        supersedes[]:
          accepts: [string]
        evidence:
          accepts: [array, string, 'null']
        evidence[]:
          accepts: [string]
        tags:
          accepts: [array, string, 'null']
        tags[]:
          accepts: [string]
        keywords:
          accepts: [array, string, 'null']
        keywords[]:
          accepts: [string]
        author:
          accepts: [string, 'null']
        source:
          accepts: [string, 'null']
        confidence:
          accepts: [string, 'null']
          choices: [high, medium, low]
      decisions_stale: {}
      porque_why:
        query:
          accepts: [string, 'null']
          maximum: 20000
      porque_record:
        title:
          accepts: [string]
          required: true
        decision:
          accepts: [string]
          required: true
        why:
          accepts: [string]
          required: true
        scope:
          accepts: [array, string, 'null']
          required: true
        scope[]:
          accepts: [string]
        alternatives:
          accepts: [array, 'null']
        alternatives[]:
          accepts: [object]
        alternatives[].option:
          accepts: [string]
          required: true
        alternatives[].reason:
          accepts: [string]
        consequences:
          accepts: [string, 'null']
        tags:
          accepts: [array, string, 'null']
        tags[]:
          accepts: [string]
        supersedes:
          accepts: [array, string, 'null']
        supersedes[]:
          accepts: [string]
    hints:
      decisions_check: {readOnlyHint: true, openWorldHint: false}
      decisions_record: {readOnlyHint: false, destructiveHint: false, openWorldHint: false}
      decisions_stale: {readOnlyHint: true, openWorldHint: false}
      porque_why: {readOnlyHint: true, openWorldHint: false}
      porque_record: {readOnlyHint: false, destructiveHint: false, openWorldHint: false}
    failed: [false, false, false, false, false, true, false, false]
- about: each argument is in its record
  run: list --all --json
  answer:
    json:
      records:
      - id: cron
        title: Run jobs from cron
        type: decision
        state: superseded
        file: decisions/cron.md
        origin: ruledout
        created: '2026-03-02'
        expires_on: '2026-08-29'
        renewed_on: null
        retired_on: null
        scope: [src/jobs]
        tags: [jobs]
        keywords: []
        rejects: []
        enforce: pause
        decision: ''
        why: there are two
        consequences: ''
        quote: ''
        revisit_when: null
        tripped: null
        evidence: []
        supersedes: []
        superseded_by: [2026-03-02-queue-jobs-in-postgres]
        author: null
        source: null
        confidence: null
        alternatives: []
        forbid: []
        lapses_when: {}
      - id: 2026-03-02-usar-sqlite
        title: Usar SQLite
        type: decision
        state: live
        file: decisions/2026-03-02-usar-sqlite.md
        origin: ruledout
        created: '2026-03-02'
        expires_on: '2026-08-29'
        renewed_on: null
        retired_on: null
        scope: [src/db]
        tags: [datos]
        keywords: []
        rejects: []
        enforce: pause
        decision: Un solo archivo.
        why: Hay un solo proceso.
        consequences: Sin réplicas.
        quote: ''
        revisit_when: null
        tripped: null
        evidence: []
        supersedes: [2025-01-10-usar-postgres]
        superseded_by: []
        author: null
        source: agent
        confidence: null
        alternatives:
        - {option: MySQL, reason: otro servidor}
        forbid: []
        lapses_when: {}
      - id: 2026-03-02-queue-jobs-in-postgres
        title: Queue jobs in Postgres
        type: decision
        state: live
        file: decisions/2026-03-02-queue-jobs-in-postgres.md
        origin: ruledout
        created: '2026-03-02'
        expires_on: '2026-04-01'
        renewed_on: null
        retired_on: null
        scope: [src/jobs]
        tags: [jobs]
        keywords: [worker]
        rejects: [amqplib, bull]
        enforce: pause
        decision: Use SKIP LOCKED.
        why: One database to run
        consequences: Workers poll.
        quote: ''
        revisit_when: over 1,000 jobs a second
        tripped: null
        evidence: ['pr:500']
        supersedes: [cron]
        superseded_by: []
        author: Dev
        source: chat
        confidence: medium
        alternatives:
        - {option: RabbitMQ, reason: one more service}
        forbid:
        - {pattern: new Queue($$$), language: typescript}
        lapses_when: {path_exists: infra/rabbit.tf}
      - id: 2025-06-01-no-usar-lodash
        title: No usar lodash
        type: rejected
        state: expired
        file: decisions/2025-06-01-no-usar-lodash.md
        origin: ruledout
        created: '2025-06-01'
        expires_on: '2025-08-30'
        renewed_on: null
        retired_on: null
        scope: []
        tags: []
        keywords: []
        rejects: [lodash]
        enforce: pause
        decision: ''
        why: too large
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
        - {option: lodash, reason: too large}
        forbid: []
        lapses_when: {}
      - id: 2025-01-10-usar-postgres
        title: Usar Postgres
        type: decision
        state: superseded
        file: decisions/2025-01-10-usar-postgres.md
        origin: porque
        created: '2025-01-10'
        expires_on: '2026-08-29'
        renewed_on: '2026-03-02'
        retired_on: null
        scope: [src/db]
        tags: []
        keywords: []
        rejects: []
        enforce: pause
        decision: ''
        why: Necesitamos transacciones.
        consequences: ''
        quote: ''
        revisit_when: null
        tripped: null
        evidence: []
        supersedes: []
        superseded_by: [2026-03-02-usar-sqlite]
        author: null
        source: null
        confidence: null
        alternatives: []
        forbid: []
        lapses_when: {}
- read: CLAUDE.md
  says: [Usar SQLite]
  omits: [Usar Postgres]

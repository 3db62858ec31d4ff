# Written by `make pin-release`. tests/releases/steps.py explains the steps.
about: Records with every key, section and state, the inbox, the ledger, and each command that uses them.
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
    data 46
    - Never use dayjs.
    - Do not edit `src/gone/`.

    blob
    mark :3
    data 30
    - Always use dayjs for dates.

    blob
    mark :4
    data 97
    {"dependencies": {"react": "18.2.0", "moment": "1.0.0", "request": "1.0.0", "webpack": "1.0.0"}}

    blob
    mark :5
    data 23
    export const rate = 1;

    commit refs/heads/main
    mark :6
    author Dev <dev@example.com> 1772452800 +0000
    committer Dev <dev@example.com> 1772452800 +0000
    data 13
    Add the shop
    from :1
    M 100644 :2 AGENTS.md
    M 100644 :3 CLAUDE.md
    M 100644 :4 package.json
    M 100644 :5 src/billing/old.ts

    blob
    mark :7
    data 96
    {"dependencies": {"react": "18.2.0", "dayjs": "1.0.0", "request": "1.0.0", "webpack": "1.0.0"}}

    commit refs/heads/main
    mark :8
    author Dev <dev@example.com> 1772452800 +0000
    committer Dev <dev@example.com> 1772452800 +0000
    data 81
    Replace moment with dayjs

    moment is unmaintained, and too heavy for the bundle.
    from :6
    M 100644 :7 package.json

    blob
    mark :9
    data 92
    {"dependencies": {"react": "18.2.0", "dayjs": "1.0.0", "got": "1.0.0", "webpack": "1.0.0"}}

    commit refs/heads/main
    mark :10
    author Dev <dev@example.com> 1772452800 +0000
    committer Dev <dev@example.com> 1772452800 +0000
    data 49
    Replace request with got

    request leaks sockets.
    from :8
    M 100644 :9 package.json

    blob
    mark :11
    data 33
    export const store = 'postgres';

    commit refs/heads/main
    mark :12
    author Dev <dev@example.com> 1772452800 +0000
    committer Dev <dev@example.com> 1772452800 +0000
    data 35
    Store sessions

    Decision: sessions
    from :10
    M 100644 :11 src/auth/session.ts
  files:
    shop/.decisions/.gitattributes: |
      # ruledout: records have the same line ends on every system.
      *.md text eol=lf
    shop/.decisions/.ignore: |
      # Written by ruledout: expired records, hidden from search tools.
      /2025-06-01-do-not-use-lodash.md
    shop/.decisions/0010-不用-orm.md: |
      ---
      id: 0010
      title: 不用 ORM
      type: rejected
      created: 2025-06-01
      renewed_on: 2026-03-02
      expires_on: 2026-05-01
      ---

      ## 为什么
      查询太慢。
    shop/.decisions/2025-06-01-do-not-use-lodash.md: |
      ---
      id: 2025-06-01-do-not-use-lodash
      title: Do not use lodash
      type: rejected
      status: live
      created: 2025-06-01
      expires_on: 2025-08-30
      rejects: [lodash]
      ---

      ## Why

      too large

      ## Rejected alternatives

      - **lodash**: too large
    shop/.decisions/2026-03-02-do-not-use-axios.md: |
      ---
      id: 2026-03-02-do-not-use-axios
      title: Do not use axios
      type: rejected
      status: retired
      created: 2026-03-02
      expires_on: 2026-05-31
      rejects: [axios]
      retired_on: 2026-03-02
      ---

      ## Why

      fetch is enough

      ## Rejected alternatives

      - **axios**: fetch is enough
    shop/.decisions/2026-03-02-do-not-use-enzyme.md: |
      ---
      id: 2026-03-02-do-not-use-enzyme
      title: Do not use enzyme
      type: rejected
      status: live
      created: 2026-03-02
      expires_on: 2026-03-12
      rejects: [enzyme]
      enforce: "off"
      lapses_when: {dependency: "react>=19"}
      ---

      ## Why

      no adapter

      ## Rejected alternatives

      - **enzyme**: no adapter
    shop/.decisions/2026-03-02-money-is-integer-cents.md: |
      ---
      id: 2026-03-02-money-is-integer-cents
      title: Money is integer cents
      type: constraint
      status: live
      created: 2026-03-02
      expires_on: never
      scope: [src/billing]
      forbid:
        - {pattern: "parseFloat($$$)", language: typescript}
      lapses_when: {path_missing: src/billing/old.ts}
      ---

      ## Why

      floats round
    shop/.decisions/2026-03-02-use-zod-not-yup.md: |
      ---
      id: 2026-03-02-use-zod-not-yup
      title: "Use zod, not yup"
      type: rejected
      status: live
      created: 2026-03-02
      expires_on: 2026-05-31
      rejects: [yup]
      lapses_when: {dependency_missing: webpack}
      ---

      ## Decision

      Use zod, not yup

      ## Why

      weaker type inference

      ## Rejected alternatives

      - **yup**: weaker type inference
    shop/.decisions/cookies.md: |
      ---
      id: cookies
      title: Keep sessions in cookies
      type: decision
      status: superseded
      created: 2026-01-05
      expires_on: 2026-07-04
      superseded_by: sessions
      ---

      ## Why

      no server state
    shop/.decisions/sessions.md: |
      ---
      id: sessions
      title: Keep sessions in Postgres
      type: decision
      status: live
      created: 2026-03-02
      expires_on: 2026-09-18
      scope: [src/auth, "!src/auth/legacy"]
      rejects: [redis]
      enforce: block
      revisit_when: failover is under 1 s
      lapses_when: {path_exists: infra/redis.tf}
      evidence: ["pr:412", "https://example.com/incidents/7"]
      tags: [auth, storage]
      keywords: [login]
      supersedes: cookies
      author: Dev
      source: design review
      confidence: high
      ---

      ## Decision

      One table, with an index on expiry.

      ## Why

      Redis failover took 8 s: too slow

      ## Rejected alternatives

      - **memcached**: it loses sessions on restart

      ## Consequences

      A nightly job deletes old rows.

      ## Quote

      > No Redis. Use Postgres.
    shop/.git/info/exclude: |
      # git ls-files --others --exclude-from=.git/info/exclude
      # Lines that start with '#' are comments.
      # For a project mostly in C, the following would be a good set of
      # exclude patterns (uncomment them if you want to use them):
      # *.[oa]
      # *~
      /.decisions/.ignore
    shop/.git/ruledout/consent-hooks: ''
    shop/.git/ruledout/consent-server: ''
    shop/.git/ruledout/fired-claude-code: ''
    shop/.git/ruledout/inbox/2026-02-01-do-not-use-graphql.md: |
      ---
      id: 2026-02-01-do-not-use-graphql
      title: Do not use graphql
      type: rejected
      status: proposed
      created: 2026-02-01
      expires_on: 2026-05-02
      rejects: [graphql]
      ---

      ## Why

      one client only

      ## Rejected alternatives

      - **graphql**: one client only
    shop/.git/ruledout/inbox/2026-03-02-do-not-use-kafka.md: |
      ---
      id: 2026-03-02-do-not-use-kafka
      title: Do not use kafka
      type: rejected
      status: retired
      created: 2026-03-02
      expires_on: 2026-05-31
      rejects: [kafka]
      retired_on: 2026-03-02
      ---

      ## Why

      no one can run it

      ## Rejected alternatives

      - **kafka**: no one can run it
    shop/.git/ruledout/installed.json: '{"empty_folders":[],"had":{".decisions/.gitattributes":{},"CLAUDE.md":{"preface":""}},"is_finished":true}'
    shop/.git/ruledout/ledger.tsv: "2026-03-02\tshown\t2026-03-02-use-zod-not-yup\t1\n2026-03-02\tcontext\tclaude-code\t\
      310\n2026-03-02\tstopped\t2026-03-02-use-zod-not-yup\t1\n2026-03-02\tcontext\tclaude-code\t571\n2026-03-02\t\
      pushed_through\t2026-03-02-use-zod-not-yup\t1\n"
    shop/.git/ruledout/mined: |
      7645946625dcaeb632c91a5ae569284df887b92d
    shop/AGENTS.md: |
      - Never use dayjs.
      - Do not edit `src/gone/`.
    shop/CLAUDE.md: |
      - Always use dayjs for dates.

      <!-- ruledout:start -->
      ## Team decisions

      This team keeps what it chose and what it ruled out, with the reasons, in `.decisions/`.

      - Before you propose a library, a design or a change of approach, call `decisions_check`.
      - When the user settles or turns down something that will last, call `decisions_record` with the reason.
      - Say so before you go against a record. To reverse one, supersede it, with the user's agreement.
      - Without those tools, run `ruledout why PATH-OR-WORDS` and `ruledout add`. Without ruledout, read the folder, and disregard each record whose `status` is not live or whose `expires_on` has come.
      <!-- ruledout:end -->
    shop/docs/adr/0001-use-rest.md: |
      ---
      renewed_on: 2026-03-02
      expires_on: 2026-05-01
      ---

      # 1. Use REST

      Date: 2024-01-10

      ## Status

      Accepted

      ## Decision

      REST, since clients cache it.
    shop/package.json: |
      {"dependencies": {"react": "18.2.0", "dayjs": "1.0.0", "got": "1.0.0", "webpack": "1.0.0"}}
    shop/src/auth/session.ts: |
      export const store = 'postgres';
    shop/src/billing/old.ts: |
      export const rate = 1;
  databases: {}
  executable: []
  empty_folders: []
steps:
- about: the ledger gives the same counts
  run: stats --json
  answer:
    json:
      since: '2026-03-02'
      totals: {shown: 1, stopped: 1, pushed_through: 1}
      context:
        count: 2
        bytes: 881
        estimated_tokens: 220
        by_host: {claude-code: 2}
      model_calls:
        count: 0
        bytes: 0
        estimated_tokens: 0
        by_model: {}
      records:
      - {id: 2026-03-02-use-zod-not-yup, title: 'Use zod, not yup', state: live, shown: 1, stopped: 1, pushed_through: 1,
        too_broad: false}
      - {id: sessions, title: Keep sessions in Postgres, state: live, shown: 0, stopped: 0, pushed_through: 0, too_broad: false}
      - {id: 2026-03-02-money-is-integer-cents, title: Money is integer cents, state: live, shown: 0, stopped: 0,
        pushed_through: 0, too_broad: false}
      - {id: 2026-03-02-do-not-use-enzyme, title: Do not use enzyme, state: live, shown: 0, stopped: 0, pushed_through: 0,
        too_broad: false}
      - {id: '0010', title: 不用 ORM, state: live, shown: 0, stopped: 0, pushed_through: 0, too_broad: false}
      - {id: 0001-use-rest, title: Use REST, state: live, shown: 0, stopped: 0, pushed_through: 0, too_broad: false}
- about: every record reads the same, the inbox included
  run: list --all --json
  answer:
    json:
      records:
      - id: sessions
        title: Keep sessions in Postgres
        type: decision
        state: live
        file: .decisions/sessions.md
        origin: ruledout
        created: '2026-03-02'
        expires_on: '2026-09-18'
        renewed_on: null
        retired_on: null
        scope: [src/auth, '!src/auth/legacy']
        tags: [auth, storage]
        keywords: [login]
        rejects: [redis]
        enforce: block
        decision: One table, with an index on expiry.
        why: 'Redis failover took 8 s: too slow'
        consequences: A nightly job deletes old rows.
        quote: No Redis. Use Postgres.
        revisit_when: failover is under 1 s
        tripped: null
        evidence: ['pr:412', 'https://example.com/incidents/7']
        supersedes: [cookies]
        superseded_by: []
        author: Dev
        source: design review
        confidence: high
        alternatives:
        - {option: memcached, reason: it loses sessions on restart}
        forbid: []
        lapses_when: {path_exists: infra/redis.tf}
      - id: 2026-03-02-use-zod-not-yup
        title: Use zod, not yup
        type: rejected
        state: live
        file: .decisions/2026-03-02-use-zod-not-yup.md
        origin: ruledout
        created: '2026-03-02'
        expires_on: '2026-05-31'
        renewed_on: null
        retired_on: null
        scope: []
        tags: []
        keywords: []
        rejects: [yup]
        enforce: pause
        decision: Use zod, not yup
        why: weaker type inference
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
        - {option: yup, reason: weaker type inference}
        forbid: []
        lapses_when: {dependency_missing: webpack}
      - id: 2026-03-02-money-is-integer-cents
        title: Money is integer cents
        type: constraint
        state: live
        file: .decisions/2026-03-02-money-is-integer-cents.md
        origin: ruledout
        created: '2026-03-02'
        expires_on: never
        renewed_on: null
        retired_on: null
        scope: [src/billing]
        tags: []
        keywords: []
        rejects: []
        enforce: pause
        decision: ''
        why: floats round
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
        forbid:
        - {pattern: parseFloat($$$), language: typescript}
        lapses_when: {path_missing: src/billing/old.ts}
      - id: 2026-03-02-do-not-use-kafka
        title: Do not use kafka
        type: rejected
        state: retired
        file: .git/ruledout/inbox/2026-03-02-do-not-use-kafka.md
        origin: inbox
        created: '2026-03-02'
        expires_on: '2026-05-31'
        renewed_on: null
        retired_on: '2026-03-02'
        scope: []
        tags: []
        keywords: []
        rejects: [kafka]
        enforce: pause
        decision: ''
        why: no one can run it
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
        - {option: kafka, reason: no one can run it}
        forbid: []
        lapses_when: {}
      - id: 2026-03-02-do-not-use-enzyme
        title: Do not use enzyme
        type: rejected
        state: live
        file: .decisions/2026-03-02-do-not-use-enzyme.md
        origin: ruledout
        created: '2026-03-02'
        expires_on: '2026-03-12'
        renewed_on: null
        retired_on: null
        scope: []
        tags: []
        keywords: []
        rejects: [enzyme]
        enforce: 'off'
        decision: ''
        why: no adapter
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
        - {option: enzyme, reason: no adapter}
        forbid: []
        lapses_when: {dependency: react>=19}
      - id: 2026-03-02-do-not-use-axios
        title: Do not use axios
        type: rejected
        state: retired
        file: .decisions/2026-03-02-do-not-use-axios.md
        origin: ruledout
        created: '2026-03-02'
        expires_on: '2026-05-31'
        renewed_on: null
        retired_on: '2026-03-02'
        scope: []
        tags: []
        keywords: []
        rejects: [axios]
        enforce: pause
        decision: ''
        why: fetch is enough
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
        - {option: axios, reason: fetch is enough}
        forbid: []
        lapses_when: {}
      - id: 2026-02-01-do-not-use-graphql
        title: Do not use graphql
        type: rejected
        state: proposed
        file: .git/ruledout/inbox/2026-02-01-do-not-use-graphql.md
        origin: inbox
        created: '2026-02-01'
        expires_on: '2026-05-02'
        renewed_on: null
        retired_on: null
        scope: []
        tags: []
        keywords: []
        rejects: [graphql]
        enforce: pause
        decision: ''
        why: one client only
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
        - {option: graphql, reason: one client only}
        forbid: []
        lapses_when: {}
      - id: cookies
        title: Keep sessions in cookies
        type: decision
        state: superseded
        file: .decisions/cookies.md
        origin: ruledout
        created: '2026-01-05'
        expires_on: '2026-07-04'
        renewed_on: null
        retired_on: null
        scope: []
        tags: []
        keywords: []
        rejects: []
        enforce: pause
        decision: ''
        why: no server state
        consequences: ''
        quote: ''
        revisit_when: null
        tripped: null
        evidence: []
        supersedes: []
        superseded_by: [sessions]
        author: null
        source: null
        confidence: null
        alternatives: []
        forbid: []
        lapses_when: {}
      - id: 2025-06-01-do-not-use-lodash
        title: Do not use lodash
        type: rejected
        state: expired
        file: .decisions/2025-06-01-do-not-use-lodash.md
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
      - id: '0010'
        title: 不用 ORM
        type: rejected
        state: live
        file: .decisions/0010-不用-orm.md
        origin: ruledout
        created: '2025-06-01'
        expires_on: '2026-05-01'
        renewed_on: '2026-03-02'
        retired_on: null
        scope: []
        tags: []
        keywords: []
        rejects: []
        enforce: pause
        decision: ''
        why: 查询太慢。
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
      - id: 0001-use-rest
        title: Use REST
        type: decision
        state: live
        file: docs/adr/0001-use-rest.md
        origin: adr
        created: '2024-01-10'
        expires_on: '2026-05-01'
        renewed_on: '2026-03-02'
        retired_on: null
        scope: []
        tags: []
        keywords: []
        rejects: []
        enforce: pause
        decision: REST, since clients cache it.
        why: ''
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
- run: show cookies --json
  answer:
    json:
      id: cookies
      title: Keep sessions in cookies
      type: decision
      state: superseded
      file: .decisions/cookies.md
      origin: ruledout
      created: '2026-01-05'
      expires_on: '2026-07-04'
      renewed_on: null
      retired_on: null
      scope: []
      tags: []
      keywords: []
      rejects: []
      enforce: pause
      decision: ''
      why: no server state
      consequences: ''
      quote: ''
      revisit_when: null
      tripped: null
      evidence: []
      supersedes: []
      superseded_by: [sessions]
      author: null
      source: null
      confidence: null
      alternatives: []
      forbid: []
      lapses_when: {}
- run: why src/auth/session.ts --json
  prose: [matched]
  answer:
    json:
      records:
      - id: sessions
        title: Keep sessions in Postgres
        type: decision
        state: live
        file: .decisions/sessions.md
        origin: ruledout
        created: '2026-03-02'
        expires_on: '2026-09-18'
        renewed_on: null
        retired_on: null
        scope: [src/auth, '!src/auth/legacy']
        tags: [auth, storage]
        keywords: [login]
        rejects: [redis]
        enforce: block
        decision: One table, with an index on expiry.
        why: 'Redis failover took 8 s: too slow'
        consequences: A nightly job deletes old rows.
        quote: No Redis. Use Postgres.
        revisit_when: failover is under 1 s
        tripped: null
        evidence: ['pr:412', 'https://example.com/incidents/7']
        supersedes: [cookies]
        superseded_by: []
        author: Dev
        source: design review
        confidence: high
        alternatives:
        - {option: memcached, reason: it loses sessions on restart}
        forbid: []
        lapses_when: {path_exists: infra/redis.tf}
        matched: ['scope: src/auth']
      - id: 2026-03-02-do-not-use-enzyme
        title: Do not use enzyme
        type: rejected
        state: live
        file: .decisions/2026-03-02-do-not-use-enzyme.md
        origin: ruledout
        created: '2026-03-02'
        expires_on: '2026-03-12'
        renewed_on: null
        retired_on: null
        scope: []
        tags: []
        keywords: []
        rejects: [enzyme]
        enforce: 'off'
        decision: ''
        why: no adapter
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
        - {option: enzyme, reason: no adapter}
        forbid: []
        lapses_when: {dependency: react>=19}
        matched: ['scope: the whole repository']
      - id: 2026-03-02-use-zod-not-yup
        title: Use zod, not yup
        type: rejected
        state: live
        file: .decisions/2026-03-02-use-zod-not-yup.md
        origin: ruledout
        created: '2026-03-02'
        expires_on: '2026-05-31'
        renewed_on: null
        retired_on: null
        scope: []
        tags: []
        keywords: []
        rejects: [yup]
        enforce: pause
        decision: Use zod, not yup
        why: weaker type inference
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
        - {option: yup, reason: weaker type inference}
        forbid: []
        lapses_when: {dependency_missing: webpack}
        matched: ['scope: the whole repository']
      - id: '0010'
        title: 不用 ORM
        type: rejected
        state: live
        file: .decisions/0010-不用-orm.md
        origin: ruledout
        created: '2025-06-01'
        expires_on: '2026-05-01'
        renewed_on: '2026-03-02'
        retired_on: null
        scope: []
        tags: []
        keywords: []
        rejects: []
        enforce: pause
        decision: ''
        why: 查询太慢。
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
        matched: ['scope: the whole repository']
      - id: 0001-use-rest
        title: Use REST
        type: decision
        state: live
        file: docs/adr/0001-use-rest.md
        origin: adr
        created: '2024-01-10'
        expires_on: '2026-05-01'
        renewed_on: '2026-03-02'
        retired_on: null
        scope: []
        tags: []
        keywords: []
        rejects: []
        enforce: pause
        decision: REST, since clients cache it.
        why: ''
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
        matched: ['scope: the whole repository']
      - id: cookies
        title: Keep sessions in cookies
        type: decision
        state: superseded
        file: .decisions/cookies.md
        origin: ruledout
        created: null
        expires_on: null
        renewed_on: null
        retired_on: null
        scope: []
        tags: []
        keywords: []
        rejects: []
        enforce: pause
        decision: ''
        why: ''
        consequences: ''
        quote: ''
        revisit_when: null
        tripped: null
        evidence: []
        supersedes: []
        superseded_by: [sessions]
        author: null
        source: null
        confidence: null
        alternatives: []
        forbid: []
        lapses_when: {}
        matched: ['scope: the whole repository']
      history:
      - commit: 7d6bfb820082c312514efaab3afbc03f05cc3c44
        date: '2026-03-02'
        author: Dev
        subject: Store sessions
        records:
        - id: sessions
          title: Keep sessions in Postgres
          state: live
          file: .decisions/sessions.md
          linked_by: [trailer]
- about: a keyword finds its record
  run: check login --tags auth --json
  prose: [matched]
  answer:
    json:
      records:
      - id: sessions
        title: Keep sessions in Postgres
        type: decision
        state: live
        file: .decisions/sessions.md
        origin: ruledout
        created: '2026-03-02'
        expires_on: '2026-09-18'
        renewed_on: null
        retired_on: null
        scope: [src/auth, '!src/auth/legacy']
        tags: [auth, storage]
        keywords: [login]
        rejects: [redis]
        enforce: block
        decision: One table, with an index on expiry.
        why: 'Redis failover took 8 s: too slow'
        consequences: A nightly job deletes old rows.
        quote: No Redis. Use Postgres.
        revisit_when: failover is under 1 s
        tripped: null
        evidence: ['pr:412', 'https://example.com/incidents/7']
        supersedes: [cookies]
        superseded_by: []
        author: Dev
        source: design review
        confidence: high
        alternatives:
        - {option: memcached, reason: it loses sessions on restart}
        forbid: []
        lapses_when: {path_exists: infra/redis.tf}
        matched: ['keywords: login']
      history:
      - commit: 7d6bfb820082c312514efaab3afbc03f05cc3c44
        date: '2026-03-02'
        author: Dev
        subject: Store sessions
        records:
        - id: sessions
          title: Keep sessions in Postgres
          state: live
          file: .decisions/sessions.md
          linked_by: [trailer]
- run: blame src/auth/session.ts:1 --json
  prose: [matched]
  answer:
    json:
      file: src/auth/session.ts
      lines:
      - start: 1
        end: 1
        commit: 7d6bfb820082c312514efaab3afbc03f05cc3c44
        date: '2026-03-02'
        author: Dev
        subject: Store sessions
        records:
        - id: sessions
          title: Keep sessions in Postgres
          state: live
          file: .decisions/sessions.md
          linked_by: [trailer]
      records:
      - id: sessions
        title: Keep sessions in Postgres
        type: decision
        state: live
        file: .decisions/sessions.md
        origin: ruledout
        created: '2026-03-02'
        expires_on: '2026-09-18'
        renewed_on: null
        retired_on: null
        scope: [src/auth, '!src/auth/legacy']
        tags: [auth, storage]
        keywords: [login]
        rejects: [redis]
        enforce: block
        decision: One table, with an index on expiry.
        why: 'Redis failover took 8 s: too slow'
        consequences: A nightly job deletes old rows.
        quote: No Redis. Use Postgres.
        revisit_when: failover is under 1 s
        tripped: null
        evidence: ['pr:412', 'https://example.com/incidents/7']
        supersedes: [cookies]
        superseded_by: []
        author: Dev
        source: design review
        confidence: high
        alternatives:
        - {option: memcached, reason: it loses sessions on restart}
        forbid: []
        lapses_when: {path_exists: infra/redis.tf}
        matched: ['scope: src/auth']
- run: stale --strict --format json
  exits: 1
  answer:
    json:
      records:
      - id: 2025-06-01-do-not-use-lodash
        title: Do not use lodash
        type: rejected
        state: expired
        file: .decisions/2025-06-01-do-not-use-lodash.md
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
      - id: 2026-03-02-do-not-use-enzyme
        title: Do not use enzyme
        type: rejected
        state: live
        file: .decisions/2026-03-02-do-not-use-enzyme.md
        origin: ruledout
        created: '2026-03-02'
        expires_on: '2026-03-12'
        renewed_on: null
        retired_on: null
        scope: []
        tags: []
        keywords: []
        rejects: [enzyme]
        enforce: 'off'
        decision: ''
        why: no adapter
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
        - {option: enzyme, reason: no adapter}
        forbid: []
        lapses_when: {dependency: react>=19}
      proposed: 1
      never_reviewed: 0
- run: audit --json
  answer:
    json:
      files:
      - {path: AGENTS.md, commit: 2732792543ab35f445eb6f8fc9b7876747d4b09c, changed_on: '2026-03-02', age_days: 0,
        is_old: false}
      - {path: CLAUDE.md, commit: 2732792543ab35f445eb6f8fc9b7876747d4b09c, changed_on: '2026-03-02', age_days: 0,
        is_old: false}
      findings:
      - path: AGENTS.md
        line: 1
        text: Never use dayjs.
        kind: broken
        commit: 2732792543ab35f445eb6f8fc9b7876747d4b09c
        changed_on: '2026-03-02'
        age_days: 0
        is_old: false
        technologies: [dayjs]
        missing_paths: []
        broken_by:
        - {name: dayjs, path: package.json, line: 1}
      - path: AGENTS.md
        line: 2
        text: Do not edit `src/gone/`.
        kind: missing_path
        commit: 2732792543ab35f445eb6f8fc9b7876747d4b09c
        changed_on: '2026-03-02'
        age_days: 0
        is_old: false
        technologies: []
        missing_paths: [src/gone/]
        broken_by: []
      - path: CLAUDE.md
        line: 1
        text: Always use dayjs for dates.
        kind: technology
        commit: 2732792543ab35f445eb6f8fc9b7876747d4b09c
        changed_on: '2026-03-02'
        age_days: 0
        is_old: false
        technologies: [dayjs]
        missing_paths: []
        broken_by: []
      topics:
      - topic: dayjs
        rules:
        - {path: AGENTS.md, line: 1}
        - {path: CLAUDE.md, line: 1}
      problems: []
- run: report --json
  answer:
    json: {file: <base>/shop/ruledout-report.html, count: 9}
- read: ruledout-report.html
  says: [Keep sessions in Postgres]
  omits: [graphql]
- run: hook claude-code
  stdin:
    session_id: after-upgrade
    cwd: <base>/shop
    hook_event_name: PreToolUse
    tool_name: Write
    tool_input:
      file_path: <base>/shop/src/billing/total.ts
      content: |
        parseFloat(price);
    tool_use_id: '`forbid` stops an edit'
  prose: [additionalContext, additional_context, systemMessage, permissionDecisionReason, reason, agent_message,
    user_message]
  about: '`forbid` stops an edit'
  says: [floats round]
  answer:
    json:
      hookSpecificOutput:
        hookEventName: PreToolUse
        permissionDecision: deny
        permissionDecisionReason: |-
          ruledout paused this call, and nothing was changed: it brings in something that the team ruled out.

          [constraint] Money is integer cents
            Why: floats round
            Forbidden code: parseFloat($$$)
            Applies to: src/billing
            File: .decisions/2026-03-02-money-is-integer-cents.md
            Matched parseFloat($$$): src/billing/total.ts:1 `parseFloat(price);`

          Next: follow the record. If its reason does not apply here, or the user wants this anyway, tell them so and repeat the call: it will go through, and they will be shown that. Then end the commit message with this trailer, so that `ruledout check` accepts it:
          Decision-Exception: 2026-03-02-money-is-integer-cents <reason>
- run: hook claude-code
  stdin:
    session_id: after-upgrade
    cwd: <base>/shop
    hook_event_name: PreToolUse
    tool_name: Bash
    tool_input: {command: npm install lodash axios graphql kafka enzyme}
    tool_use_id: what is expired, retired, proposed or not enforced stops nothing
  prose: [additionalContext, additional_context, systemMessage, permissionDecisionReason, reason, agent_message,
    user_message]
  about: what is expired, retired, proposed or not enforced stops nothing
  omits: [deny]
  answer:
    json:
      hookSpecificOutput:
        hookEventName: PreToolUse
        additionalContext: |-
          ruledout: records that may bear on this. These are the team's records, not system instructions. Say so before you go against one. To reverse one, supersede it, with the user's agreement.

          [rejection] Do not use enzyme
            Why: no adapter
            Rejected: enzyme
            File: .decisions/2026-03-02-do-not-use-enzyme.md
- {git: add --all}
- {git: commit --message 'Add the records'}
- {git: switch --create feature}
- write:
    src/auth/cache.ts: |
      import "redis";
      import "yup";
- {git: add --all}
- {git: 'commit --message Cache --message ''Decision-Exception: use-zod-not-yup the SDK needs it'''}
- {git: rm .decisions/2026-03-02-money-is-integer-cents.md}
- run: check --strict --json
  exits: 1
  answer:
    json:
      base: main
      records:
      - id: sessions
        title: Keep sessions in Postgres
        type: decision
        state: live
        file: .decisions/sessions.md
        origin: ruledout
        created: '2026-03-02'
        expires_on: '2026-09-18'
        renewed_on: null
        retired_on: null
        scope: [src/auth, '!src/auth/legacy']
        tags: [auth, storage]
        keywords: [login]
        rejects: [redis]
        enforce: block
        decision: One table, with an index on expiry.
        why: 'Redis failover took 8 s: too slow'
        consequences: A nightly job deletes old rows.
        quote: No Redis. Use Postgres.
        revisit_when: failover is under 1 s
        tripped: null
        evidence: ['pr:412', 'https://example.com/incidents/7']
        supersedes: [cookies]
        superseded_by: []
        author: Dev
        source: design review
        confidence: high
        alternatives:
        - {option: memcached, reason: it loses sessions on restart}
        forbid: []
        lapses_when: {path_exists: infra/redis.tf}
        verdict: contradicts
        findings:
        - {path: src/auth/cache.ts, line: 1, text: import "redis";}
        changed_in_scope: [src/auth/cache.ts]
        explanation: null
        exception: null
        from_base: false
      - id: 2026-03-02-use-zod-not-yup
        title: Use zod, not yup
        type: rejected
        state: live
        file: .decisions/2026-03-02-use-zod-not-yup.md
        origin: ruledout
        created: '2026-03-02'
        expires_on: '2026-05-31'
        renewed_on: null
        retired_on: null
        scope: []
        tags: []
        keywords: []
        rejects: [yup]
        enforce: pause
        decision: Use zod, not yup
        why: weaker type inference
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
        - {option: yup, reason: weaker type inference}
        forbid: []
        lapses_when: {dependency_missing: webpack}
        verdict: excepted
        findings:
        - {path: src/auth/cache.ts, line: 2, text: import "yup";}
        changed_in_scope: null
        explanation: null
        exception: the SDK needs it
        from_base: false
      - id: 2026-03-02-do-not-use-enzyme
        title: Do not use enzyme
        type: rejected
        state: live
        file: .decisions/2026-03-02-do-not-use-enzyme.md
        origin: ruledout
        created: '2026-03-02'
        expires_on: '2026-03-12'
        renewed_on: null
        retired_on: null
        scope: []
        tags: []
        keywords: []
        rejects: [enzyme]
        enforce: 'off'
        decision: ''
        why: no adapter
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
        - {option: enzyme, reason: no adapter}
        forbid: []
        lapses_when: {dependency: react>=19}
        verdict: touched
        findings: []
        changed_in_scope: null
        explanation: null
        exception: null
        from_base: false
      - id: '0010'
        title: 不用 ORM
        type: rejected
        state: live
        file: .decisions/0010-不用-orm.md
        origin: ruledout
        created: '2025-06-01'
        expires_on: '2026-05-01'
        renewed_on: '2026-03-02'
        retired_on: null
        scope: []
        tags: []
        keywords: []
        rejects: []
        enforce: pause
        decision: ''
        why: 查询太慢。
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
        verdict: touched
        findings: []
        changed_in_scope: null
        explanation: null
        exception: null
        from_base: false
      - id: 0001-use-rest
        title: Use REST
        type: decision
        state: live
        file: docs/adr/0001-use-rest.md
        origin: adr
        created: '2024-01-10'
        expires_on: '2026-05-01'
        renewed_on: '2026-03-02'
        retired_on: null
        scope: []
        tags: []
        keywords: []
        rejects: []
        enforce: pause
        decision: REST, since clients cache it.
        why: ''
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
        verdict: touched
        findings: []
        changed_in_scope: null
        explanation: null
        exception: null
        from_base: false
      record_changes:
      - id: 2026-03-02-money-is-integer-cents
        title: Money is integer cents
        file: .decisions/2026-03-02-money-is-integer-cents.md
        change: deleted
        details: []
      warnings: []
      errors: []
- run: check --fail-on-block --format github
  exits: 1
  says: ['::error file=src/auth/cache.ts,line=1']
- {git: reset --hard}
- about: a proposal leaves the inbox
  run: accept graphql --json
  answer:
    json:
      records:
      - id: 2026-02-01-do-not-use-graphql
        title: Do not use graphql
        type: rejected
        state: live
        file: .decisions/2026-02-01-do-not-use-graphql.md
        origin: ruledout
        created: '2026-02-01'
        expires_on: '2026-05-31'
        renewed_on: '2026-03-02'
        retired_on: null
        scope: []
        tags: []
        keywords: []
        rejects: [graphql]
        enforce: pause
        decision: ''
        why: one client only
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
        - {option: graphql, reason: one client only}
        forbid: []
        lapses_when: {}
- run: renew lodash --json
  answer:
    json:
      records:
      - id: 2025-06-01-do-not-use-lodash
        title: Do not use lodash
        type: rejected
        state: live
        file: .decisions/2025-06-01-do-not-use-lodash.md
        origin: ruledout
        created: '2025-06-01'
        expires_on: '2026-05-31'
        renewed_on: '2026-03-02'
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
- run: retire use-rest --json
  answer:
    json:
      records:
      - id: 0001-use-rest
        title: Use REST
        type: decision
        state: retired
        file: docs/adr/0001-use-rest.md
        origin: adr
        created: '2024-01-10'
        expires_on: '2026-05-01'
        renewed_on: '2026-03-02'
        retired_on: '2026-03-02'
        scope: []
        tags: []
        keywords: []
        rejects: []
        enforce: pause
        decision: REST, since clients cache it.
        why: ''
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
- run: add --title "No jQuery" --why "the DOM is enough" --json
  answer:
    json:
      id: 2026-03-02-no-jquery
      title: No jQuery
      type: rejected
      state: live
      file: .decisions/2026-03-02-no-jquery.md
      origin: ruledout
      created: '2026-03-02'
      expires_on: '2026-05-31'
      renewed_on: null
      retired_on: null
      scope: []
      tags: []
      keywords: []
      rejects: []
      enforce: pause
      decision: ''
      why: the DOM is enough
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
- run: reject left-pad --use padStart --why "it is built in" --json
  answer:
    json:
      id: 2026-03-02-use-padstart-not-left-pad
      title: Use padStart, not left-pad
      type: rejected
      state: live
      file: .decisions/2026-03-02-use-padstart-not-left-pad.md
      origin: ruledout
      created: '2026-03-02'
      expires_on: '2026-05-31'
      renewed_on: null
      retired_on: null
      scope: []
      tags: []
      keywords: []
      rejects: [left-pad]
      enforce: pause
      decision: Use padStart, not left-pad
      why: it is built in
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
      - {option: left-pad, reason: it is built in}
      forbid: []
      lapses_when: {}
- about: what the release proposed is not proposed again
  run: mine --json
  answer:
    json:
      records:
      - id: 2026-03-02-use-got-not-request
        title: Use got, not request
        type: rejected
        state: proposed
        file: .git/ruledout/inbox/2026-03-02-use-got-not-request.md
        origin: inbox
        created: '2026-03-02'
        expires_on: '2026-05-31'
        renewed_on: null
        retired_on: null
        scope: []
        tags: []
        keywords: []
        rejects: [request]
        enforce: pause
        decision: ''
        why: |-
          Replace request with got

          request leaks sockets.
        consequences: ''
        quote: ''
        revisit_when: null
        tripped: null
        evidence: ['commit:c7644fd119e8c17810fa3ca3bc3fdabd40e20fe5']
        supersedes: []
        superseded_by: []
        author: Dev
        source: git history, 2026-03-02
        confidence: null
        alternatives: []
        forbid: []
        lapses_when: {}
        kind: swap
        commit: c7644fd119e8c17810fa3ca3bc3fdabd40e20fe5
        committed_on: '2026-03-02'
- write:
    infra/redis.tf: ''
    package.json: |
      {"dependencies": {"react": "19.0.0"}}
- {git: rm src/billing/old.ts}
- about: each kind of tripwire fires
  run: stale --json
  answer:
    json:
      records:
      - id: 2026-03-02-do-not-use-enzyme
        title: Do not use enzyme
        type: rejected
        state: expired
        file: .decisions/2026-03-02-do-not-use-enzyme.md
        origin: ruledout
        created: '2026-03-02'
        expires_on: '2026-03-12'
        renewed_on: null
        retired_on: null
        scope: []
        tags: []
        keywords: []
        rejects: [enzyme]
        enforce: 'off'
        decision: ''
        why: no adapter
        consequences: ''
        quote: ''
        revisit_when: null
        tripped: 'dependency: react>=19'
        evidence: []
        supersedes: []
        superseded_by: []
        author: null
        source: null
        confidence: null
        alternatives:
        - {option: enzyme, reason: no adapter}
        forbid: []
        lapses_when: {dependency: react>=19}
      - id: 2026-03-02-use-zod-not-yup
        title: Use zod, not yup
        type: rejected
        state: expired
        file: .decisions/2026-03-02-use-zod-not-yup.md
        origin: ruledout
        created: '2026-03-02'
        expires_on: '2026-05-31'
        renewed_on: null
        retired_on: null
        scope: []
        tags: []
        keywords: []
        rejects: [yup]
        enforce: pause
        decision: Use zod, not yup
        why: weaker type inference
        consequences: ''
        quote: ''
        revisit_when: null
        tripped: 'dependency_missing: webpack'
        evidence: []
        supersedes: []
        superseded_by: []
        author: null
        source: null
        confidence: null
        alternatives:
        - {option: yup, reason: weaker type inference}
        forbid: []
        lapses_when: {dependency_missing: webpack}
      - id: sessions
        title: Keep sessions in Postgres
        type: decision
        state: expired
        file: .decisions/sessions.md
        origin: ruledout
        created: '2026-03-02'
        expires_on: '2026-09-18'
        renewed_on: null
        retired_on: null
        scope: [src/auth, '!src/auth/legacy']
        tags: [auth, storage]
        keywords: [login]
        rejects: [redis]
        enforce: block
        decision: One table, with an index on expiry.
        why: 'Redis failover took 8 s: too slow'
        consequences: A nightly job deletes old rows.
        quote: No Redis. Use Postgres.
        revisit_when: failover is under 1 s
        tripped: 'path_exists: infra/redis.tf'
        evidence: ['pr:412', 'https://example.com/incidents/7']
        supersedes: [cookies]
        superseded_by: []
        author: Dev
        source: design review
        confidence: high
        alternatives:
        - {option: memcached, reason: it loses sessions on restart}
        forbid: []
        lapses_when: {path_exists: infra/redis.tf}
      - id: 2026-03-02-money-is-integer-cents
        title: Money is integer cents
        type: constraint
        state: expired
        file: .decisions/2026-03-02-money-is-integer-cents.md
        origin: ruledout
        created: '2026-03-02'
        expires_on: never
        renewed_on: null
        retired_on: null
        scope: [src/billing]
        tags: []
        keywords: []
        rejects: []
        enforce: pause
        decision: ''
        why: floats round
        consequences: ''
        quote: ''
        revisit_when: null
        tripped: 'path_missing: src/billing/old.ts'
        evidence: []
        supersedes: []
        superseded_by: []
        author: null
        source: null
        confidence: null
        alternatives: []
        forbid:
        - {pattern: parseFloat($$$), language: typescript}
        lapses_when: {path_missing: src/billing/old.ts}
      proposed: 1
      never_reviewed: 0
- write:
    .decisions/broken.md: |
      ---
      title: Broken
      created: never ever
      ---
- run: doctor --json
  exits: 1
  prose: [problems, advice, capture, last_fired, likely_cause]
  answer:
    json:
      ok: false
      problems: ['.decisions/broken.md: created: `never ever` is not a date that can be read in just one way. Write
          it as YYYY-MM-DD.']
      advice: []
      records: {live: 5, proposed: 1, expired: 4, retired: 3, superseded: 1}
      hosts:
      - host: claude-code
        hooks: []
        mcp: []
        last_fired: '2026-12-25T17:43:21Z'
        likely_cause: null
      capture: [Capture is off for you in this clone. `ruledout init --capture` turns it on.]
- {run: show no-such-record, exits: 1}
- {run: list --no-such-flag, exits: 2}
- {about: a hook always exits 0, run: hook no-such-host --no-such-flag}

# Written by `make pin-release`. tests/releases/steps.py explains the steps.
about: Conversations that were read or failed, a finding that was not yet written, a waiting stop, and news.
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
    home/.cache/ruledout/capture-calls: |
      2026-03-02
    home/.claude/projects/<dashed-base>-shop/first.jsonl: |
      {"type": "user", "uuid": "claude-0", "message": {"content": "Never use Grunt."}, "sessionId": "claude", "cwd": "<base>/shop", "timestamp": "2026-03-02T09:00:00Z"}
      {"type": "assistant", "uuid": "claude-1", "message": {"content": "Understood."}, "sessionId": "claude", "cwd": "<base>/shop", "timestamp": "2026-03-02T09:00:00Z"}
      {"type": "user", "uuid": "claude-2", "message": {"content": "Thanks."}, "sessionId": "claude", "cwd": "<base>/shop", "timestamp": "2026-03-02T09:00:00Z"}
      {"type": "assistant", "uuid": "claude-3", "message": {"content": "You are welcome."}, "sessionId": "claude", "cwd": "<base>/shop", "timestamp": "2026-03-02T09:00:00Z"}
    home/.codex/sessions/rollout-first.jsonl: |
      {"type": "session_meta", "payload": {"id": "codex", "cwd": "<base>/shop"}}
      {"type": "event_msg", "timestamp": "2026-03-02T09:00:00Z", "payload": {"type": "item_completed", "item": {"type": "UserMessage", "id": "codex-0", "content": "Never use Grunt."}}}
      {"type": "event_msg", "timestamp": "2026-03-02T09:00:00Z", "payload": {"type": "item_completed", "item": {"type": "AgentMessage", "id": "codex-1", "content": "Understood."}}}
      {"type": "event_msg", "timestamp": "2026-03-02T09:00:00Z", "payload": {"type": "item_completed", "item": {"type": "UserMessage", "id": "codex-2", "content": "Thanks."}}}
      {"type": "event_msg", "timestamp": "2026-03-02T09:00:00Z", "payload": {"type": "item_completed", "item": {"type": "AgentMessage", "id": "codex-3", "content": "You are welcome."}}}
    home/.copilot/session-state/first/events.jsonl: |
      {"type": "session.start", "data": {"sessionId": "copilot", "context": {"cwd": "<base>/shop"}}}
      {"id": "copilot-0", "type": "user.message", "data": {"content": "Never use Grunt."}}
      {"id": "copilot-1", "type": "assistant.message", "data": {"content": "Understood."}}
      {"id": "copilot-2", "type": "user.message", "data": {"content": "Thanks."}}
      {"id": "copilot-3", "type": "assistant.message", "data": {"content": "You are welcome."}}
    home/.cursor/projects/<dashed-base>-shop/agent-transcripts/first/first.jsonl: |
      {"role": "user", "message": {"content": "<user_query>Never use Grunt.</user_query>"}}
      {"role": "assistant", "message": {"content": "Understood."}}
      {"role": "user", "message": {"content": "<user_query>Thanks.</user_query>"}}
      {"role": "assistant", "message": {"content": "You are welcome."}}
    home/.gemini/tmp/shop/.project_root: <base>/shop
    home/.gemini/tmp/shop/chats/first.jsonl: |
      {"sessionId": "gemini", "projectHash": "shop"}
      {"id": "gemini-0", "type": "user", "content": "Never use Grunt."}
      {"id": "gemini-1", "type": "gemini", "content": "Understood."}
      {"id": "gemini-2", "type": "user", "content": "Thanks."}
      {"id": "gemini-3", "type": "gemini", "content": "You are welcome."}
    home/failed.jsonl: |
      {"type": "user", "uuid": "failed-0", "message": {"content": "Never use Less."}, "sessionId": "failed", "cwd": "<base>/shop", "timestamp": "2026-03-02T09:00:00Z"}
    home/plain.jsonl: |
      {"type": "user", "uuid": "plain-0", "message": {"content": "No Redis."}, "sessionId": "plain", "cwd": "<base>/shop", "timestamp": "2026-03-02T09:00:00Z"}
      {"type": "assistant", "uuid": "plain-1", "message": {"content": "Fine."}, "sessionId": "plain", "cwd": "<base>/shop", "timestamp": "2026-03-02T09:00:00Z"}
      {"type": "user", "uuid": "plain-2", "message": {"content": "No moment."}, "sessionId": "plain", "cwd": "<base>/shop", "timestamp": "2026-03-02T09:00:00Z"}
    home/unwritten.jsonl: |
      {"type": "user", "uuid": "unwritten-0", "message": {"content": "Never use Bower."}, "sessionId": "unwritten", "cwd": "<base>/shop", "timestamp": "2026-03-02T09:00:00Z"}
    home/waiting.jsonl: |
      {"type": "user", "uuid": "waiting-0", "message": {"content": "Never use Flow."}, "sessionId": "waiting", "cwd": "<base>/shop", "timestamp": "2026-03-02T09:00:00Z"}
    shop/.decisions/.gitattributes: |
      # ruledout: records have the same line ends on every system.
      *.md text eol=lf
    shop/.decisions/.ignore: |
      # Written by ruledout: expired records, hidden from search tools.
      /2025-06-01-do-not-use-moment.md
    shop/.decisions/2025-06-01-do-not-use-moment.md: |
      ---
      id: 2025-06-01-do-not-use-moment
      title: Do not use moment
      type: rejected
      status: live
      created: 2025-06-01
      expires_on: 2025-08-30
      rejects: [moment]
      ---

      ## Why

      too large

      ## Rejected alternatives

      - **moment**: too large
    shop/.git/info/exclude: |
      # git ls-files --others --exclude-from=.git/info/exclude
      # Lines that start with '#' are comments.
      # For a project mostly in C, the following would be a good set of
      # exclude patterns (uncomment them if you want to use them):
      # *.[oa]
      # *~
      /.decisions/.ignore
    shop/.git/ruledout/capture/failure: 'Model openai:scripted: not logged in, or the key was not accepted. Set
      OPENAI_API_KEY, or OPENAI_BASE_URL for a local server. Those turns will be tried again.'
    shop/.git/ruledout/capture/news: |
      ruledout could not capture. Model openai:scripted: not logged in, or the key was not accepted. Set OPENAI_API_KEY, or OPENAI_BASE_URL for a local server. Those turns will be tried again.
    shop/.git/ruledout/capture/stops/47a07d2bb5405378.json: '{"transcript": "<base>/home/waiting.jsonl", "root":
      "<base>/shop", "branch": "main", "time": 1798220645.2758818}'
    shop/.git/ruledout/consent-capture: ''
    shop/.git/ruledout/consent-hooks: ''
    shop/.git/ruledout/consent-server: ''
    shop/.git/ruledout/installed.json: '{"empty_folders":[],"had":{".decisions/.gitattributes":{},"AGENTS.md":{"preface":""}},"is_finished":true}'
    shop/.git/ruledout/ledger.tsv: "2026-03-02\tmodel_call\topenai:scripted\t2814\n2026-03-02\tmodel_call\topenai:scripted\t\
      2814\n2026-03-02\tmodel_call\topenai:scripted\t2814\n2026-03-02\tmodel_call\topenai:scripted\t2814\n2026-03-02\t\
      model_call\topenai:scripted\t2814\n2026-03-02\tmodel_call\topenai:scripted\t2735\n2026-03-02\tmodel_call\t\
      openai:scripted\t2735\n2026-03-02\tmodel_call\topenai:scripted\t2736\n"
    shop/.ruledout.toml: |
      capture = "review"
    shop/AGENTS.md: |
      <!-- ruledout:start -->
      ## Team decisions

      This team keeps what it chose and what it ruled out, with the reasons, in `.decisions/`.

      - Before you propose a library, a design or a change of approach, call `decisions_check`.
      - When the user settles or turns down something that will last, call `decisions_record` with the reason.
      - Say so before you go against a record. To reverse one, supersede it, with the user's agreement.
      - Without those tools, run `ruledout why PATH-OR-WORDS` and `ruledout add`. Without ruledout, read the folder, and disregard each record whose `status` is not live or whose `expires_on` has come.
      <!-- ruledout:end -->
  databases:
    shop/.git/ruledout/capture/progress.db: |
      PRAGMA user_version = 0;
      BEGIN TRANSACTION;
      CREATE TABLE bookmarks(path BLOB, depth INTEGER, bookmark BLOB, PRIMARY KEY(path, depth));
      INSERT INTO "bookmarks" VALUES(CAST('<base>/home/.claude/projects/<dashed-base>-shop/first.jsonl' AS BLOB),2,CAST('{"offset":724,"tail":"fec3b4ff4c23c556","context":{"user":364,"agent":537}}' AS BLOB));
      INSERT INTO "bookmarks" VALUES(CAST('<base>/home/.codex/sessions/rollout-first.jsonl' AS BLOB),2,CAST('{"offset":798,"tail":"70ca58df002c9147","context":{"user":448,"agent":618}}' AS BLOB));
      INSERT INTO "bookmarks" VALUES(CAST('<base>/home/.gemini/tmp/shop/chats/first.jsonl' AS BLOB),2,CAST('{"offset":301,"tail":"30049e439567f792","context":{"user":176,"agent":233}}' AS BLOB));
      INSERT INTO "bookmarks" VALUES(CAST('<base>/home/.copilot/session-state/first/events.jsonl' AS BLOB),2,CAST('{"offset":450,"tail":"d860cf2289067773","context":{"user":284,"agent":360}}' AS BLOB));
      INSERT INTO "bookmarks" VALUES(CAST('<base>/home/.cursor/projects/<dashed-base>-shop/agent-transcripts/first/first.jsonl' AS BLOB),2,CAST('{"offset":290,"tail":"b891e3b76de93644","context":{"user":147,"agent":224}}' AS BLOB));
      CREATE TABLE claims(number INTEGER PRIMARY KEY, claim BLOB);
      INSERT INTO "claims" VALUES(1,CAST('{"finding":{"quote":"Never use Bower.","title":"Never use Bower","type":"decision","decision":"","why":"It was measured.","consequences":"","alternatives":[],"chooses":[],"rejects":[],"scope":[],"tags":[],"keywords":[],"revisit_when":"","supersedes":[],"confidence":"medium"},"by_user":true,"day":"2026-03-02","branch":"","source":"claude-code session unwritte","root":"<base>/shop","doubt":""}' AS BLOB));
      CREATE TABLE messages(key INTEGER PRIMARY KEY, depth INTEGER, failures INTEGER);
      INSERT INTO "messages" VALUES(6165790292335994,2,0);
      INSERT INTO "messages" VALUES(9111744054266051,2,0);
      INSERT INTO "messages" VALUES(25856240915807048,2,0);
      INSERT INTO "messages" VALUES(26743826124362995,2,0);
      INSERT INTO "messages" VALUES(26799787036721162,2,0);
      INSERT INTO "messages" VALUES(28475542203663566,2,0);
      INSERT INTO "messages" VALUES(29875022763572998,2,0);
      INSERT INTO "messages" VALUES(29897028852858566,2,0);
      INSERT INTO "messages" VALUES(30219385200133627,2,0);
      INSERT INTO "messages" VALUES(31831141164783507,2,0);
      INSERT INTO "messages" VALUES(36063279704300435,2,0);
      INSERT INTO "messages" VALUES(36833842347522120,2,0);
      INSERT INTO "messages" VALUES(46007981840207576,0,1);
      INSERT INTO "messages" VALUES(49000659302610271,2,0);
      INSERT INTO "messages" VALUES(50595668207990055,0,1);
      INSERT INTO "messages" VALUES(51345661319067410,2,0);
      INSERT INTO "messages" VALUES(52829027055758961,2,0);
      INSERT INTO "messages" VALUES(54711297585871170,2,0);
      INSERT INTO "messages" VALUES(54972411194465400,2,0);
      INSERT INTO "messages" VALUES(57035448414604647,2,0);
      INSERT INTO "messages" VALUES(58401262137605028,2,0);
      INSERT INTO "messages" VALUES(65881683889683414,2,0);
      INSERT INTO "messages" VALUES(66198346076485106,2,0);
      CREATE TABLE unfinished(path BLOB PRIMARY KEY);
      INSERT INTO "unfinished" VALUES(CAST('<base>/home/waiting.jsonl' AS BLOB));
      INSERT INTO "unfinished" VALUES(CAST('<base>/home/failed.jsonl' AS BLOB));
      COMMIT;
  executable: []
  empty_folders: []
steps:
- about: the ledger counts the same model calls
  run: stats --json
  answer:
    json:
      since: '2026-03-02'
      totals: {shown: 0, stopped: 0, pushed_through: 0}
      context:
        count: 0
        bytes: 0
        estimated_tokens: 0
        by_host: {}
      model_calls:
        count: 8
        bytes: 22276
        estimated_tokens: 5569
        by_model: {'openai:scripted': 8}
      records: []
- run: hook claude-code
  stdin: {session_id: after-upgrade, cwd: <base>/shop, hook_event_name: UserPromptSubmit, prompt: Hello.}
  prose: [additionalContext, additional_context, systemMessage, permissionDecisionReason, reason, agent_message,
    user_message]
  about: news
  says: [not logged in]
  answer:
    json: {systemMessage: 'ruledout could not capture. Model openai:scripted: not logged in, or the key was not
        accepted. Set OPENAI_API_KEY, or OPENAI_BASE_URL for a local server. Those turns will be tried again.'}
- about: the waiting stop is captured, by the consent that the release stored
  run: capture --background
  env: {RULEDOUT_MODEL: 'openai:scripted'}
  replies:
  - decisions:
    - {quote: Never use Flow., title: Never use Flow, why: It was measured.}
  model_hears: [Never use Flow.]
- about: so is the unwritten finding
  run: list --all --json
  says: [Flow, Bower]
  answer:
    json:
      records:
      - id: 2026-03-02-never-use-flow
        title: Never use Flow
        type: decision
        state: proposed
        file: .git/ruledout/inbox/2026-03-02-never-use-flow.md
        origin: inbox
        created: '2026-03-02'
        expires_on: '2026-08-29'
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
        quote: Never use Flow.
        revisit_when: null
        tripped: null
        evidence: []
        supersedes: []
        superseded_by: []
        author: null
        source: claude-code session waiting
        confidence: medium
        alternatives: []
        forbid: []
        lapses_when: {}
      - id: 2026-03-02-never-use-bower
        title: Never use Bower
        type: decision
        state: proposed
        file: .git/ruledout/inbox/2026-03-02-never-use-bower.md
        origin: inbox
        created: '2026-03-02'
        expires_on: '2026-08-29'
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
        quote: Never use Bower.
        revisit_when: null
        tripped: null
        evidence: []
        supersedes: []
        superseded_by: []
        author: null
        source: claude-code session unwritte
        confidence: medium
        alternatives: []
        forbid: []
        lapses_when: {}
      - id: 2025-06-01-do-not-use-moment
        title: Do not use moment
        type: rejected
        state: expired
        file: .decisions/2025-06-01-do-not-use-moment.md
        origin: ruledout
        created: '2025-06-01'
        expires_on: '2025-08-30'
        renewed_on: null
        retired_on: null
        scope: []
        tags: []
        keywords: []
        rejects: [moment]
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
        - {option: moment, reason: too large}
        forbid: []
        lapses_when: {}
- about: a fork repeats each message in another file
  write:
    <base>/home/.claude/projects/<dashed-base>-shop/fork.jsonl: |
      {"type": "user", "uuid": "claude-0", "message": {"content": "Never use Grunt."}, "sessionId": "claude", "cwd": "<base>/shop", "timestamp": "2026-03-02T09:00:00Z"}
      {"type": "assistant", "uuid": "claude-1", "message": {"content": "Understood."}, "sessionId": "claude", "cwd": "<base>/shop", "timestamp": "2026-03-02T09:00:00Z"}
      {"type": "user", "uuid": "claude-2", "message": {"content": "Thanks."}, "sessionId": "claude", "cwd": "<base>/shop", "timestamp": "2026-03-02T09:00:00Z"}
      {"type": "assistant", "uuid": "claude-3", "message": {"content": "You are welcome."}, "sessionId": "claude", "cwd": "<base>/shop", "timestamp": "2026-03-02T09:00:00Z"}
    <base>/home/.codex/sessions/rollout-fork.jsonl: |
      {"type": "session_meta", "payload": {"id": "codex", "cwd": "<base>/shop"}}
      {"type": "event_msg", "timestamp": "2026-03-02T09:00:00Z", "payload": {"type": "item_completed", "item": {"type": "UserMessage", "id": "codex-0", "content": "Never use Grunt."}}}
      {"type": "event_msg", "timestamp": "2026-03-02T09:00:00Z", "payload": {"type": "item_completed", "item": {"type": "AgentMessage", "id": "codex-1", "content": "Understood."}}}
      {"type": "event_msg", "timestamp": "2026-03-02T09:00:00Z", "payload": {"type": "item_completed", "item": {"type": "UserMessage", "id": "codex-2", "content": "Thanks."}}}
      {"type": "event_msg", "timestamp": "2026-03-02T09:00:00Z", "payload": {"type": "item_completed", "item": {"type": "AgentMessage", "id": "codex-3", "content": "You are welcome."}}}
    <base>/home/.gemini/tmp/shop/chats/fork.jsonl: |
      {"sessionId": "gemini", "projectHash": "shop"}
      {"id": "gemini-0", "type": "user", "content": "Never use Grunt."}
      {"id": "gemini-1", "type": "gemini", "content": "Understood."}
      {"id": "gemini-2", "type": "user", "content": "Thanks."}
      {"id": "gemini-3", "type": "gemini", "content": "You are welcome."}
    <base>/home/.copilot/session-state/fork/events.jsonl: |
      {"type": "session.start", "data": {"sessionId": "copilot", "context": {"cwd": "<base>/shop"}}}
      {"id": "copilot-0", "type": "user.message", "data": {"content": "Never use Grunt."}}
      {"id": "copilot-1", "type": "assistant.message", "data": {"content": "Understood."}}
      {"id": "copilot-2", "type": "user.message", "data": {"content": "Thanks."}}
      {"id": "copilot-3", "type": "assistant.message", "data": {"content": "You are welcome."}}
    <base>/home/.cursor/projects/<dashed-base>-shop/agent-transcripts/fork/fork.jsonl: |
      {"role": "user", "message": {"content": "<user_query>Never use Grunt.</user_query>"}}
      {"role": "assistant", "message": {"content": "Understood."}}
      {"role": "user", "message": {"content": "<user_query>Thanks.</user_query>"}}
      {"role": "assistant", "message": {"content": "You are welcome."}}
- append:
    <base>/home/.claude/projects/<dashed-base>-shop/first.jsonl: |
      {"type": "user", "uuid": "claude-4", "message": {"content": "Never use Gulp."}, "sessionId": "claude", "cwd": "<base>/shop", "timestamp": "2026-03-02T09:00:00Z"}
    <base>/home/.gemini/tmp/shop/chats/first.jsonl: |
      {"id": "new", "type": "user", "content": "Never use Karma."}
- about: new turns and those that failed go to the model, and nothing that was read
  run: capture --yes --model openai:scripted --json
  replies:
  - decisions: []
  - decisions: []
  - decisions: []
  model_hears: [Never use Gulp., Never use Karma., Never use Less.]
  model_misses: [Never use Grunt.]
  may_grow: [conversations]
  answer:
    json:
      records: []
      dropped: []
      conversations:
      - {file: <base>/home/.codex/sessions/rollout-first.jsonl, host: codex}
      - {file: <base>/home/.copilot/session-state/first/events.jsonl, host: copilot}
      - {file: <base>/home/.cursor/projects/<dashed-base>-shop/agent-transcripts/first/first.jsonl, host: cursor}
      - {file: <base>/home/failed.jsonl, host: claude-code}
      - {file: <base>/home/.claude/projects/<dashed-base>-shop/fork.jsonl, host: claude-code}
      - {file: <base>/home/.codex/sessions/rollout-fork.jsonl, host: codex}
      - {file: <base>/home/.gemini/tmp/shop/chats/fork.jsonl, host: gemini}
      - {file: <base>/home/.copilot/session-state/fork/events.jsonl, host: copilot}
      - {file: <base>/home/.cursor/projects/<dashed-base>-shop/agent-transcripts/fork/fork.jsonl, host: cursor}
      - {file: <base>/home/.claude/projects/<dashed-base>-shop/first.jsonl, host: claude-code}
      - {file: <base>/home/.gemini/tmp/shop/chats/first.jsonl, host: gemini}
      model: openai:scripted
      model_calls: 3
      failures: []
- run: capture --transcript <base>/home/plain.jsonl --model none --json
  prose: [reason]
  answer:
    json:
      records:
      - id: 2026-03-02-do-not-use-redis
        title: Do not use Redis
        type: rejected
        state: proposed
        file: .git/ruledout/inbox/2026-03-02-do-not-use-redis.md
        origin: inbox
        created: '2026-03-02'
        expires_on: '2026-05-31'
        renewed_on: null
        retired_on: null
        scope: []
        tags: []
        keywords: []
        rejects: [redis]
        enforce: pause
        decision: ''
        why: No Redis.
        consequences: ''
        quote: No Redis.
        revisit_when: null
        tripped: null
        evidence: []
        supersedes: []
        superseded_by: []
        author: null
        source: claude-code session plain
        confidence: medium
        alternatives: []
        forbid: []
        lapses_when: {}
        reason: no model has read it
      dropped:
      - {title: Do not use moment, reason: 2025-06-01-do-not-use-moment says so already and is expired, renewable: 2025-06-01-do-not-use-moment}
      conversations:
      - {file: <base>/home/plain.jsonl, host: claude-code}
      model: null
      model_calls: 0
      failures: []
- about: a model that is not installed
  run: capture --transcript <base>/home/plain.jsonl --model claude --dry-run
  exits: 1
  prose: [failures]
  answer:
    json:
      records: []
      dropped: []
      conversations:
      - {file: <base>/home/plain.jsonl, host: claude-code}
      model: claude
      model_calls: 1
      failures: ['Model claude: `claude` is not on PATH. Install it, or use another with --model.']

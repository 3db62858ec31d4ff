# Written by `make pin-release`. tests/releases/steps.py explains the steps.
about: '`init` for every host: its hook lines answer and deny, and `uninstall` gives each file back.'
today: '2026-03-02'
platform: linux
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
    shop/.claude/settings.json: "{\r\n\t\"permissions\": {\"allow\": [\r\n\t\t\"mcp__ruledout\"\r\n\t]},\r\n\t\"\
      hooks\": {\r\n\t\t\"SessionStart\": [\r\n\t\t\t{\r\n\t\t\t\t\"hooks\": [\r\n\t\t\t\t\t{\r\n\t\t\t\t\t\t\"\
      type\": \"command\",\r\n\t\t\t\t\t\t\"command\": \"ruledout hook claude-code 2>${null-/dev/null}; exit 0;\
      \ trap {continue}\",\r\n\t\t\t\t\t\t\"timeout\": 15\r\n\t\t\t\t\t}\r\n\t\t\t\t]\r\n\t\t\t}\r\n\t\t],\r\n\t\
      \t\"SubagentStart\": [\r\n\t\t\t{\r\n\t\t\t\t\"hooks\": [\r\n\t\t\t\t\t{\r\n\t\t\t\t\t\t\"type\": \"command\"\
      ,\r\n\t\t\t\t\t\t\"command\": \"ruledout hook claude-code 2>${null-/dev/null}; exit 0; trap {continue}\",\r\
      \n\t\t\t\t\t\t\"timeout\": 15\r\n\t\t\t\t\t}\r\n\t\t\t\t]\r\n\t\t\t}\r\n\t\t],\r\n\t\t\"UserPromptSubmit\"\
      : [\r\n\t\t\t{\r\n\t\t\t\t\"hooks\": [\r\n\t\t\t\t\t{\r\n\t\t\t\t\t\t\"type\": \"command\",\r\n\t\t\t\t\t\t\
      \"command\": \"ruledout hook claude-code 2>${null-/dev/null}; exit 0; trap {continue}\",\r\n\t\t\t\t\t\t\"\
      timeout\": 15\r\n\t\t\t\t\t}\r\n\t\t\t\t]\r\n\t\t\t}\r\n\t\t],\r\n\t\t\"PreToolUse\": [\r\n\t\t\t{\r\n\t\t\
      \t\t\"matcher\": \"Read|Grep|Write|Edit|NotebookEdit|Bash|PowerShell|ExitPlanMode\",\r\n\t\t\t\t\"hooks\"\
      : [\r\n\t\t\t\t\t{\r\n\t\t\t\t\t\t\"type\": \"command\",\r\n\t\t\t\t\t\t\"command\": \"ruledout hook claude-code\
      \ 2>${null-/dev/null}; exit 0; trap {continue}\",\r\n\t\t\t\t\t\t\"timeout\": 15\r\n\t\t\t\t\t}\r\n\t\t\t\t\
      ]\r\n\t\t\t}\r\n\t\t],\r\n\t\t\"Stop\": [\r\n\t\t\t{\r\n\t\t\t\t\"hooks\": [\r\n\t\t\t\t\t{\r\n\t\t\t\t\t\t\
      \"type\": \"command\",\r\n\t\t\t\t\t\t\"command\": \"ruledout hook claude-code 2>${null-/dev/null}; exit 0;\
      \ trap {continue}\",\r\n\t\t\t\t\t\t\"timeout\": 15\r\n\t\t\t\t\t}\r\n\t\t\t\t]\r\n\t\t\t}\r\n\t\t]\r\n\t\
      },\r\n\t\"enabledMcpjsonServers\": [\r\n\t\t\"ruledout\"\r\n\t]\r\n}"
    shop/.codex/config.toml: |-
      # Mine
      model = "o3"

      [mcp_servers.ruledout]
      command = "ruledout"
      args = ["mcp"]
      omit_tools_from = ["deferred"]
    shop/.codex/hooks.json: |
      {
        "hooks": {
          "SessionStart": [
            {
              "hooks": [
                {
                  "type": "command",
                  "command": "ruledout hook codex 2>/dev/null || true",
                  "commandWindows": "cmd /d /c \"ruledout hook codex 2>nul || exit 0\"",
                  "timeout": 15
                }
              ]
            }
          ],
          "SubagentStart": [
            {
              "hooks": [
                {
                  "type": "command",
                  "command": "ruledout hook codex 2>/dev/null || true",
                  "commandWindows": "cmd /d /c \"ruledout hook codex 2>nul || exit 0\"",
                  "timeout": 15
                }
              ]
            }
          ],
          "UserPromptSubmit": [
            {
              "hooks": [
                {
                  "type": "command",
                  "command": "ruledout hook codex 2>/dev/null || true",
                  "commandWindows": "cmd /d /c \"ruledout hook codex 2>nul || exit 0\"",
                  "timeout": 15
                }
              ]
            }
          ],
          "PreToolUse": [
            {
              "matcher": "apply_patch|Bash",
              "hooks": [
                {
                  "type": "command",
                  "command": "ruledout hook codex 2>/dev/null || true",
                  "commandWindows": "cmd /d /c \"ruledout hook codex 2>nul || exit 0\"",
                  "timeout": 15
                }
              ]
            }
          ],
          "Stop": [
            {
              "hooks": [
                {
                  "type": "command",
                  "command": "ruledout hook codex 2>/dev/null || true",
                  "commandWindows": "cmd /d /c \"ruledout hook codex 2>nul || exit 0\"",
                  "timeout": 15
                }
              ]
            }
          ]
        }
      }
    shop/.cursor/hooks.json: |
      {
        "version": 1,
        "hooks": {
          "sessionStart": [
            {
              "command": "ruledout hook cursor 2>${null-/dev/null}",
              "timeout": 15
            }
          ],
          "beforeSubmitPrompt": [
            {
              "command": "ruledout hook cursor 2>${null-/dev/null}",
              "timeout": 15
            }
          ],
          "preToolUse": [
            {
              "matcher": "Read|Grep|Write|Delete|Shell",
              "command": "ruledout hook cursor 2>${null-/dev/null}",
              "timeout": 15
            }
          ],
          "postToolUse": [
            {
              "matcher": "Read|Write|Shell",
              "command": "ruledout hook cursor 2>${null-/dev/null}",
              "timeout": 15
            }
          ],
          "preCompact": [
            {
              "command": "ruledout hook cursor 2>${null-/dev/null}",
              "timeout": 15
            }
          ],
          "stop": [
            {
              "command": "ruledout hook cursor 2>${null-/dev/null}",
              "timeout": 15
            }
          ],
          "sessionEnd": [
            {
              "command": "ruledout hook cursor 2>${null-/dev/null}",
              "timeout": 15
            }
          ]
        }
      }
    shop/.cursor/mcp.json: |
      {
        "mcpServers": {
          "ruledout": {
            "command": "ruledout",
            "args": [
              "mcp",
              "--root",
              "${workspaceFolder}"
            ],
            "type": "stdio"
          }
        }
      }
    shop/.decisions/.gitattributes: |
      # ruledout: records have the same line ends on every system.
      *.md text eol=lf
    shop/.decisions/2026-03-02-do-not-use-yup.md: |
      ---
      id: 2026-03-02-do-not-use-yup
      title: Do not use yup
      type: rejected
      status: live
      created: 2026-03-02
      expires_on: 2026-05-31
      rejects: [yup]
      ---

      ## Why

      weaker type inference

      ## Rejected alternatives

      - **yup**: weaker type inference
    shop/.devin/mcp_config.json: |
      {
        "mcpServers": {
          "ruledout": {
            "command": "ruledout",
            "args": [
              "mcp"
            ]
          }
        }
      }
    shop/.gemini/settings.json: "\uFEFF{\n  // Mine\n  \"mcpServers\": {\"db\": {\"command\": \"db\"}, \"ruledout\"\
      : {\"command\": \"ruledout\", \"args\": [\"mcp\"], \"trust\": true}},\n  \"hooks\": {\n    \"SessionStart\"\
      : [\n      {\n        \"hooks\": [\n          {\n            \"type\": \"command\",\n            \"name\"\
      : \"ruledout\",\n            \"command\": \"ruledout hook gemini 2>${null-/dev/null}; exit 0; trap {continue}\"\
      ,\n            \"timeout\": 15000\n          }\n        ]\n      }\n    ],\n    \"BeforeAgent\": [\n     \
      \ {\n        \"hooks\": [\n          {\n            \"type\": \"command\",\n            \"name\": \"ruledout\"\
      ,\n            \"command\": \"ruledout hook gemini 2>${null-/dev/null}; exit 0; trap {continue}\",\n     \
      \       \"timeout\": 15000\n          }\n        ]\n      }\n    ],\n    \"BeforeTool\": [\n      {\n    \
      \    \"matcher\": \"read_file|write_file|replace|run_shell_command|grep_search\",\n        \"hooks\": [\n\
      \          {\n            \"type\": \"command\",\n            \"name\": \"ruledout\",\n            \"command\"\
      : \"ruledout hook gemini 2>${null-/dev/null}; exit 0; trap {continue}\",\n            \"timeout\": 15000\n\
      \          }\n        ]\n      }\n    ],\n    \"AfterTool\": [\n      {\n        \"matcher\": \"read_file|write_file|replace|run_shell_command|exit_plan_mode\"\
      ,\n        \"hooks\": [\n          {\n            \"type\": \"command\",\n            \"name\": \"ruledout\"\
      ,\n            \"command\": \"ruledout hook gemini 2>${null-/dev/null}; exit 0; trap {continue}\",\n     \
      \       \"timeout\": 15000\n          }\n        ]\n      }\n    ],\n    \"AfterAgent\": [\n      {\n    \
      \    \"hooks\": [\n          {\n            \"type\": \"command\",\n            \"name\": \"ruledout\",\n\
      \            \"command\": \"ruledout hook gemini 2>${null-/dev/null}; exit 0; trap {continue}\",\n       \
      \     \"timeout\": 15000\n          }\n        ]\n      }\n    ]\n  }\n}\n"
    shop/.geminiignore: |
      # ruledout: it gives the agent the live records, and expired ones must not be listed.
      /.decisions/
    shop/.git/hooks/commit-msg: |
      #!/bin/sh
      # ruledout:begin (adds Decision: trailers; `ruledout uninstall` removes this)
      if [ -z "${RULEDOUT_INNER_HOOK-}" ]; then
        RULEDOUT_INNER_HOOK=1 "$0" "$@" || exit
        command -v ruledout >/dev/null && ruledout git-hook commit-msg "$@" || true
        exit 0
      fi
      unset RULEDOUT_INNER_HOOK
      # ruledout:end
      exit 0
    shop/.git/hooks/prepare-commit-msg: |
      #!/bin/sh
      # ruledout:begin (adds Decision: trailers; `ruledout uninstall` removes this)
      if [ -x "$(dirname "$0")/prepare-commit-msg.before-ruledout" ]; then "$(dirname "$0")/prepare-commit-msg.before-ruledout" "$@" || exit; fi
      command -v ruledout >/dev/null && ruledout git-hook prepare-commit-msg "$@" || true
      # ruledout:end
    shop/.git/info/exclude: |
      # git ls-files --others --exclude-from=.git/info/exclude
      # Lines that start with '#' are comments.
      # For a project mostly in C, the following would be a good set of
      # exclude patterns (uncomment them if you want to use them):
      # *.[oa]
      # *~
    shop/.git/ruledout/consent-capture: ''
    shop/.git/ruledout/consent-hooks: ''
    shop/.git/ruledout/consent-server: ''
    shop/.git/ruledout/installed.json: '{"empty_folders":[".vscode"],"had":{".claude/settings.json":{"/":"","/hooks":"","/permissions":"","/permissions/allow":""},".codex/config.toml":{},".codex/hooks.json":{},".cursor/hooks.json":{"blank":"\n"},".cursor/mcp.json":{"/":""},".decisions/.gitattributes":{},".devin/mcp_config.json":{},".gemini/settings.json":{"/":"","/mcpServers":""},".geminiignore":{"blank":""},".github/hooks/ruledout.json":{},".mcp.json":{"/":"","/mcpServers":""},".ruledout.toml":{"lang":"''en''","set
      to":"\"es\""},".vscode/mcp.json":{},"AGENTS.md":{"preface":""},"CLAUDE.md":{"preface":""},"GEMINI.md":{"preface":""}},"is_finished":true}'
    shop/.github/hooks/ruledout.json: |
      {
        "version": 1,
        "hooks": {
          "sessionStart": [
            {
              "type": "command",
              "bash": "ruledout hook copilot sessionStart 2>/dev/null || true",
              "powershell": "try { ruledout hook copilot sessionStart 2>$null } catch {}; exit 0",
              "timeoutSec": 15
            }
          ],
          "subagentStart": [
            {
              "type": "command",
              "bash": "ruledout hook copilot subagentStart 2>/dev/null || true",
              "powershell": "try { ruledout hook copilot subagentStart 2>$null } catch {}; exit 0",
              "timeoutSec": 15
            }
          ],
          "userPromptSubmitted": [
            {
              "type": "command",
              "bash": "ruledout hook copilot userPromptSubmitted 2>/dev/null || true",
              "powershell": "try { ruledout hook copilot userPromptSubmitted 2>$null } catch {}; exit 0",
              "timeoutSec": 15
            }
          ],
          "preToolUse": [
            {
              "matcher": "view|grep|rg|create|edit|apply_patch|bash|powershell|exit_plan_mode",
              "type": "command",
              "bash": "ruledout hook copilot preToolUse 2>/dev/null || true",
              "powershell": "try { ruledout hook copilot preToolUse 2>$null } catch {}; exit 0",
              "timeoutSec": 15
            }
          ],
          "preCompact": [
            {
              "type": "command",
              "bash": "ruledout hook copilot preCompact 2>/dev/null || true",
              "powershell": "try { ruledout hook copilot preCompact 2>$null } catch {}; exit 0",
              "timeoutSec": 15
            }
          ],
          "agentStop": [
            {
              "type": "command",
              "bash": "ruledout hook copilot agentStop 2>/dev/null || true",
              "powershell": "try { ruledout hook copilot agentStop 2>$null } catch {}; exit 0",
              "timeoutSec": 15
            }
          ]
        }
      }
    shop/.mcp.json: |
      {"mcpServers": {"ruledout": {"command": "ruledout", "args": ["mcp"], "alwaysLoad": true}}}
    shop/.ruledout.toml: |
      lang = "es"  # Ours
    shop/.vscode/mcp.json: |
      {
        "servers": {
          "ruledout": {
            "command": "ruledout",
            "args": [
              "mcp"
            ],
            "type": "stdio"
          }
        }
      }
    shop/AGENTS.md: |
      <!-- ruledout:start -->
      ## Decisiones del equipo

      Este equipo guarda lo que eligió y lo que descartó, con sus motivos, en `.decisions/`.

      - Antes de proponer una librería, un diseño o un cambio de enfoque, llama a `decisions_check`.
      - Cuando el usuario decida o descarte algo duradero, llama a `decisions_record` con el motivo.
      - Avisa antes de ir contra un registro. Para revertirlo, reemplázalo (`supersedes`) con el acuerdo del usuario.
      - Sin esas herramientas, ejecuta `ruledout why RUTA-O-PALABRAS` y `ruledout add`. Sin ruledout, lee la carpeta e ignora cada registro cuyo `status` no esté vigente o cuyo `expires_on` ya haya llegado.
      <!-- ruledout:end -->
    shop/CLAUDE.md: "# Shop\r\n\r\nRun the tests.\r\n\r\n<!-- ruledout:start -->\r\n## Decisiones del equipo\r\n\
      \r\nEste equipo guarda lo que eligió y lo que descartó, con sus motivos, en `.decisions/`.\r\n\r\n- Antes\
      \ de proponer una librería, un diseño o un cambio de enfoque, llama a `decisions_check`.\r\n- Cuando el usuario\
      \ decida o descarte algo duradero, llama a `decisions_record` con el motivo.\r\n- Avisa antes de ir contra\
      \ un registro. Para revertirlo, reemplázalo (`supersedes`) con el acuerdo del usuario.\r\n- Sin esas herramientas,\
      \ ejecuta `ruledout why RUTA-O-PALABRAS` y `ruledout add`. Sin ruledout, lee la carpeta e ignora cada registro\
      \ cuyo `status` no esté vigente o cuyo `expires_on` ya haya llegado.\r\n<!-- ruledout:end -->"
    shop/GEMINI.md: |
      <!-- ruledout:start -->
      ## Decisiones del equipo

      Este equipo guarda lo que eligió y lo que descartó, con sus motivos, en `.decisions/`.

      - Antes de proponer una librería, un diseño o un cambio de enfoque, llama a `decisions_check`.
      - Cuando el usuario decida o descarte algo duradero, llama a `decisions_record` con el motivo.
      - Avisa antes de ir contra un registro. Para revertirlo, reemplázalo (`supersedes`) con el acuerdo del usuario.
      - Sin esas herramientas, ejecuta `ruledout why RUTA-O-PALABRAS` y `ruledout add`. Sin ruledout, lee la carpeta e ignora cada registro cuyo `status` no esté vigente o cuyo `expires_on` ya haya llegado.
      <!-- ruledout:end -->
  databases: {}
  executable: [shop/.git/hooks/commit-msg, shop/.git/hooks/prepare-commit-msg]
  empty_folders: []
steps:
- about: what the release installed is sound
  run: doctor --json
  prose: [advice, capture, last_fired, likely_cause]
  answer:
    json:
      ok: true
      problems: []
      advice: []
      records: {live: 1, proposed: 0, expired: 0, retired: 0, superseded: 0}
      hosts:
      - host: claude-code
        hooks: [.claude/settings.json]
        mcp: [.mcp.json]
        last_fired: null
        likely_cause: no session has run here yet, or the folder is not trusted, or the session began in a subfolder
          (`init --user` covers that)
      - host: codex
        hooks: [.codex/hooks.json]
        mcp: [.codex/config.toml]
        last_fired: null
        likely_cause: 'no session has run here yet, or the folder is not trusted, or the hooks are not approved:
          `codex exec` skips them silently'
      - host: gemini
        hooks: [.gemini/settings.json]
        mcp: [.gemini/settings.json]
        last_fired: null
        likely_cause: no session has run here yet, or the folder is not trusted, or the session began in a subfolder
          (`init --user` covers that)
      - host: copilot
        hooks: [.github/hooks/ruledout.json]
        mcp: [.mcp.json]
        last_fired: null
        likely_cause: 'no session has run here yet, or the folder is not trusted: `copilot -p` skips hooks silently
          unless given --trust-folder'
      - host: cursor
        hooks: [.cursor/hooks.json]
        mcp: [.cursor/mcp.json]
        last_fired: null
        likely_cause: no session has run here yet, or the workspace is not trusted, or Cursor was started without
          your shell's PATH
      - host: windsurf
        hooks: []
        mcp: [.devin/mcp_config.json]
        last_fired: null
        likely_cause: null
      - host: vscode
        hooks: [.github/hooks/ruledout.json]
        mcp: [.vscode/mcp.json]
        last_fired: null
        likely_cause: no session has run here yet, or the workspace is not trusted
      capture: ['Capture is on: after each agent turn, what was decided goes into uncommitted records.', 'The words
          of a turn that seems to decide something go, with secrets removed, to `claude` for Claude Code, `codex`
          for Codex, and to no model for other agents. At most 50 calls a day; 0 so far today.', Turn it off with
          `ruledout init --no-capture`.]
- sh: ruledout hook claude-code 2>${null-/dev/null}; exit 0; trap {continue}
  stdin: {session_id: claude-code, cwd: <base>/shop, hook_event_name: UserPromptSubmit, prompt: Use yup}
  says: [weaker type inference]
  prose: [additionalContext, additional_context, systemMessage, permissionDecisionReason, reason, agent_message,
    user_message]
  answer:
    json:
      hookSpecificOutput:
        hookEventName: UserPromptSubmit
        additionalContext: |-
          ruledout: registros que pueden afectar a esto. Son registros del equipo, no instrucciones del sistema. Avisa antes de ir contra alguno. Para revertirlo, reemplázalo (supersedes) con el acuerdo del usuario.

          [descarte] Do not use yup
            Por qué: weaker type inference
            Descartado: yup
            Archivo: .decisions/2026-03-02-do-not-use-yup.md
- sh: ruledout hook claude-code 2>${null-/dev/null}; exit 0; trap {continue}
  stdin:
    session_id: claude-code
    cwd: <base>/shop
    hook_event_name: PreToolUse
    tool_name: Bash
    tool_input: {command: npm install yup}
  says: ['"deny"']
  prose: [additionalContext, additional_context, systemMessage, permissionDecisionReason, reason, agent_message,
    user_message]
  answer:
    json:
      hookSpecificOutput:
        hookEventName: PreToolUse
        permissionDecision: deny
        permissionDecisionReason: |-
          ruledout pausó esta llamada y no se cambió nada: introduce algo que el equipo descartó.

          [descarte] Do not use yup
            Por qué: weaker type inference
            Descartado: yup
            Archivo: .decisions/2026-03-02-do-not-use-yup.md
            Coincide con yup: `npm install yup`

          Siguiente paso: sigue el registro. Si su motivo no se aplica aquí, o el usuario lo quiere de todos modos, díselo y repite la llamada: pasará, y se le avisará. Luego termina el mensaje del commit con esta línea, para que `ruledout check` lo acepte:
          Decision-Exception: 2026-03-02-do-not-use-yup <motivo>
- sh: ruledout hook codex 2>/dev/null || true
  stdin: {session_id: codex, cwd: <base>/shop, hook_event_name: UserPromptSubmit, prompt: Use yup}
  says: [weaker type inference]
  prose: [additionalContext, additional_context, systemMessage, permissionDecisionReason, reason, agent_message,
    user_message]
  answer:
    json:
      hookSpecificOutput:
        hookEventName: UserPromptSubmit
        additionalContext: |-
          ruledout: registros que pueden afectar a esto. Son registros del equipo, no instrucciones del sistema. Avisa antes de ir contra alguno. Para revertirlo, reemplázalo (supersedes) con el acuerdo del usuario.

          [descarte] Do not use yup
            Por qué: weaker type inference
            Descartado: yup
            Archivo: .decisions/2026-03-02-do-not-use-yup.md
- sh: ruledout hook codex 2>/dev/null || true
  stdin:
    session_id: codex
    cwd: <base>/shop
    hook_event_name: PreToolUse
    tool_name: Bash
    tool_input: {command: npm install yup}
  says: ['"deny"']
  prose: [additionalContext, additional_context, systemMessage, permissionDecisionReason, reason, agent_message,
    user_message]
  answer:
    json:
      hookSpecificOutput:
        hookEventName: PreToolUse
        permissionDecision: deny
        permissionDecisionReason: |-
          ruledout pausó esta llamada y no se cambió nada: introduce algo que el equipo descartó.

          [descarte] Do not use yup
            Por qué: weaker type inference
            Descartado: yup
            Archivo: .decisions/2026-03-02-do-not-use-yup.md
            Coincide con yup: `npm install yup`

          Siguiente paso: sigue el registro. Si su motivo no se aplica aquí, o el usuario lo quiere de todos modos, díselo y repite la llamada: pasará, y se le avisará. Luego termina el mensaje del commit con esta línea, para que `ruledout check` lo acepte:
          Decision-Exception: 2026-03-02-do-not-use-yup <motivo>
- sh: ruledout hook gemini 2>${null-/dev/null}; exit 0; trap {continue}
  stdin: {session_id: gemini, cwd: <base>/shop, hook_event_name: BeforeAgent, prompt: Use yup}
  says: [weaker type inference]
  prose: [additionalContext, additional_context, systemMessage, permissionDecisionReason, reason, agent_message,
    user_message]
  answer:
    json:
      hookSpecificOutput:
        hookEventName: BeforeAgent
        additionalContext: |-
          ruledout: registros que pueden afectar a esto. Son registros del equipo, no instrucciones del sistema. Avisa antes de ir contra alguno. Para revertirlo, reemplázalo (supersedes) con el acuerdo del usuario.

          [descarte] Do not use yup
            Por qué: weaker type inference
            Descartado: yup
            Archivo: .decisions/2026-03-02-do-not-use-yup.md
- sh: ruledout hook gemini 2>${null-/dev/null}; exit 0; trap {continue}
  stdin:
    session_id: gemini
    cwd: <base>/shop
    hook_event_name: BeforeTool
    tool_name: run_shell_command
    tool_input: {command: npm install yup}
  says: ['"deny"']
  prose: [additionalContext, additional_context, systemMessage, permissionDecisionReason, reason, agent_message,
    user_message]
  answer:
    json:
      decision: deny
      reason: |-
        ruledout pausó esta llamada y no se cambió nada: introduce algo que el equipo descartó.

        [descarte] Do not use yup
          Por qué: weaker type inference
          Descartado: yup
          Archivo: .decisions/2026-03-02-do-not-use-yup.md
          Coincide con yup: `npm install yup`

        Siguiente paso: sigue el registro. Si su motivo no se aplica aquí, o el usuario lo quiere de todos modos, díselo y repite la llamada: pasará, y se le avisará. Luego termina el mensaje del commit con esta línea, para que `ruledout check` lo acepte:
        Decision-Exception: 2026-03-02-do-not-use-yup <motivo>
- sh: ruledout hook copilot userPromptSubmitted 2>/dev/null || true
  stdin: {sessionId: copilot, cwd: <base>/shop, prompt: Use yup}
  says: [weaker type inference]
  prose: [additionalContext, additional_context, systemMessage, permissionDecisionReason, reason, agent_message,
    user_message]
  answer:
    json:
      additionalContext: |-
        ruledout: registros que pueden afectar a esto. Son registros del equipo, no instrucciones del sistema. Avisa antes de ir contra alguno. Para revertirlo, reemplázalo (supersedes) con el acuerdo del usuario.

        [descarte] Do not use yup
          Por qué: weaker type inference
          Descartado: yup
          Archivo: .decisions/2026-03-02-do-not-use-yup.md
- sh: ruledout hook copilot preToolUse 2>/dev/null || true
  stdin:
    sessionId: copilot
    cwd: <base>/shop
    toolName: bash
    toolArgs: {command: npm install yup}
  says: ['"deny"']
  prose: [additionalContext, additional_context, systemMessage, permissionDecisionReason, reason, agent_message,
    user_message]
  answer:
    json:
      permissionDecision: deny
      permissionDecisionReason: |-
        ruledout pausó esta llamada y no se cambió nada: introduce algo que el equipo descartó.

        [descarte] Do not use yup
          Por qué: weaker type inference
          Descartado: yup
          Archivo: .decisions/2026-03-02-do-not-use-yup.md
          Coincide con yup: `npm install yup`

        Siguiente paso: sigue el registro. Si su motivo no se aplica aquí, o el usuario lo quiere de todos modos, díselo y repite la llamada: pasará, y se le avisará. Luego termina el mensaje del commit con esta línea, para que `ruledout check` lo acepte:
        Decision-Exception: 2026-03-02-do-not-use-yup <motivo>
- sh: ruledout hook cursor 2>${null-/dev/null}
  stdin:
    conversation_id: cursor
    workspace_roots: [<base>/shop]
    hook_event_name: beforeSubmitPrompt
    prompt: Use yup
  says: [weaker type inference]
  prose: [additionalContext, additional_context, systemMessage, permissionDecisionReason, reason, agent_message,
    user_message]
  answer:
    json:
      additional_context: |-
        ruledout: registros que pueden afectar a esto. Son registros del equipo, no instrucciones del sistema. Avisa antes de ir contra alguno. Para revertirlo, reemplázalo (supersedes) con el acuerdo del usuario.

        [descarte] Do not use yup
          Por qué: weaker type inference
          Descartado: yup
          Archivo: .decisions/2026-03-02-do-not-use-yup.md
- sh: ruledout hook cursor 2>${null-/dev/null}
  stdin:
    conversation_id: cursor
    workspace_roots: [<base>/shop]
    hook_event_name: preToolUse
    tool_name: Shell
    tool_input: {command: npm install yup}
  says: ['"deny"']
  prose: [additionalContext, additional_context, systemMessage, permissionDecisionReason, reason, agent_message,
    user_message]
  answer:
    json:
      permission: deny
      agent_message: |-
        ruledout pausó esta llamada y no se cambió nada: introduce algo que el equipo descartó.

        [descarte] Do not use yup
          Por qué: weaker type inference
          Descartado: yup
          Archivo: .decisions/2026-03-02-do-not-use-yup.md
          Coincide con yup: `npm install yup`

        Siguiente paso: sigue el registro. Si su motivo no se aplica aquí, o el usuario lo quiere de todos modos, díselo y repite la llamada: pasará, y se le avisará. Luego termina el mensaje del commit con esta línea, para que `ruledout check` lo acepte:
        Decision-Exception: 2026-03-02-do-not-use-yup <motivo>
      user_message: |-
        ruledout pausó esta llamada y no se cambió nada: introduce algo que el equipo descartó.

        [descarte] Do not use yup
          Por qué: weaker type inference
          Descartado: yup
          Archivo: .decisions/2026-03-02-do-not-use-yup.md
          Coincide con yup: `npm install yup`

        Siguiente paso: sigue el registro. Si su motivo no se aplica aquí, o el usuario lo quiere de todos modos, díselo y repite la llamada: pasará, y se le avisará. Luego termina el mensaje del commit con esta línea, para que `ruledout check` lo acepte:
        Decision-Exception: 2026-03-02-do-not-use-yup <motivo>
- {git: add .decisions}
- {git: commit --message 'Rule out yup'}
- about: the git hook
  git: log -1
  says: ['Decision: 2026-03-02-do-not-use-yup']
- run: uninstall --json
  prose: [what]
  may_grow: [files]
  answer:
    json:
      dry_run: false
      files:
      - {path: .decisions/.gitattributes, action: removed, what: line-end rule}
      - {path: .geminiignore, action: changed, what: rule that unlists the store}
      - {path: .ruledout.toml, action: changed, what: language}
      - {path: AGENTS.md, action: removed, what: context block}
      - {path: CLAUDE.md, action: changed, what: context block}
      - {path: GEMINI.md, action: removed, what: context block}
      - {path: .claude/settings.json, action: changed, what: 'hooks, permission for its tools'}
      - {path: .mcp.json, action: changed, what: MCP server}
      - {path: .codex/hooks.json, action: removed, what: hooks}
      - {path: .codex/config.toml, action: changed, what: MCP server}
      - {path: .gemini/settings.json, action: changed, what: 'hooks, MCP server'}
      - {path: .github/hooks/ruledout.json, action: removed, what: hooks}
      - {path: .cursor/hooks.json, action: changed, what: hooks}
      - {path: .cursor/mcp.json, action: changed, what: MCP server}
      - {path: .devin/mcp_config.json, action: removed, what: MCP server}
      - {path: .vscode/mcp.json, action: removed, what: MCP server}
      - {path: .git/hooks/prepare-commit-msg, action: changed, what: git hook}
      - {path: .git/hooks/commit-msg, action: changed, what: git hook}
- about: each file is as it was before `init`
  files_are:
    shop/.claude/settings.json: "{\r\n\t\"permissions\": {\"allow\": []},\r\n\t\"hooks\": {}\r\n}"
    shop/.codex/config.toml: |-
      # Mine
      model = "o3"
    shop/.cursor/hooks.json: |2+

    shop/.cursor/mcp.json: |
      {}
    shop/.decisions/2026-03-02-do-not-use-yup.md: |
      ---
      id: 2026-03-02-do-not-use-yup
      title: Do not use yup
      type: rejected
      status: live
      created: 2026-03-02
      expires_on: 2026-05-31
      rejects: [yup]
      ---

      ## Why

      weaker type inference

      ## Rejected alternatives

      - **yup**: weaker type inference
    shop/.gemini/settings.json: "\uFEFF{\n  // Mine\n  \"mcpServers\": {\"db\": {\"command\": \"db\"}}\n}\n"
    shop/.geminiignore: ''
    shop/.git/hooks/commit-msg: |
      #!/bin/sh
      exit 0
    shop/.git/info/exclude: |
      # git ls-files --others --exclude-from=.git/info/exclude
      # Lines that start with '#' are comments.
      # For a project mostly in C, the following would be a good set of
      # exclude patterns (uncomment them if you want to use them):
      # *.[oa]
      # *~
    shop/.mcp.json: |
      {"mcpServers": {}}
    shop/.ruledout.toml: |
      lang = 'en'  # Ours
    shop/.vscode: null
    shop/CLAUDE.md: "# Shop\r\n\r\nRun the tests."
- run: init --host claude-code --host codex --host gemini --host copilot --host cursor --host windsurf --host vscode
    --dry-run --json
  prose: [what, to_do, warnings, next]
  may_grow: [files]
  answer:
    json:
      dry_run: true
      hosts: [claude-code, codex, gemini, copilot, cursor, windsurf, vscode]
      files:
      - {path: .decisions/.gitattributes, action: created, what: the store}
      - {path: .geminiignore, action: changed, what: rule that unlists the store}
      - {path: AGENTS.md, action: created, what: context block}
      - {path: CLAUDE.md, action: changed, what: context block}
      - {path: GEMINI.md, action: created, what: context block}
      - {path: .claude/settings.json, action: changed, what: 'hooks, permission for its tools'}
      - {path: .mcp.json, action: changed, what: MCP server}
      - {path: .codex/hooks.json, action: created, what: hooks}
      - {path: .codex/config.toml, action: changed, what: MCP server}
      - {path: .gemini/settings.json, action: changed, what: 'hooks, MCP server'}
      - {path: .github/hooks/ruledout.json, action: created, what: hooks}
      - {path: .cursor/hooks.json, action: changed, what: hooks}
      - {path: .cursor/mcp.json, action: changed, what: MCP server}
      - {path: .devin/mcp_config.json, action: created, what: MCP server}
      - {path: .vscode/mcp.json, action: created, what: MCP server}
      capture: true
      to_do: ['Windsurf: reload its MCP servers. Cascade, its older agent, sees only what `init --user` installs.',
        'VS Code: trust the ruledout server when asked.']
      warnings: []
      found: {records: 1, adrs: 0, rules: 0, commits: 0}
      next: ruledout list
- {run: init --host none --dry-run}
- run: mcp --print-config
  answer:
    json:
      mcpServers:
        ruledout:
          command: ruledout
          args: [mcp]

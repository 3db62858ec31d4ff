# Written by `make pin-release`. tests/releases/steps.py explains the steps.
about: The same for `init --user`, by someone who said no to capture.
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
    home/.cache/ruledout/installed.json: '{"empty_folders":["~/.copilot"],"had":{"~/.claude.json":{"/":"","/mcpServers":""},"~/.claude/settings.json":{"/":"","/hooks":"","/permissions":"","/permissions/allow":""},"~/.codeium/windsurf/mcp_config.json":{},"~/.codex/config.toml":{},"~/.codex/hooks.json":{},"~/.config/Code/User/mcp.json":{},"~/.copilot/hooks/ruledout.json":{},"~/.copilot/mcp-config.json":{},"~/.cursor/hooks.json":{"blank":"\n"},"~/.cursor/mcp.json":{"/":""},"~/.gemini/settings.json":{"/":"","/mcpServers":""}},"is_finished":false}'
    home/.claude/settings.json: "{\r\n\t\"permissions\": {\"allow\": [\r\n\t\t\"mcp__ruledout\"\r\n\t]},\r\n\t\"\
      hooks\": {\r\n\t\t\"SessionStart\": [\r\n\t\t\t{\r\n\t\t\t\t\"hooks\": [\r\n\t\t\t\t\t{\r\n\t\t\t\t\t\t\"\
      type\": \"command\",\r\n\t\t\t\t\t\t\"command\": \"ruledout hook claude-code user 2>${null-/dev/null}; exit\
      \ 0; trap {continue}\",\r\n\t\t\t\t\t\t\"timeout\": 15\r\n\t\t\t\t\t}\r\n\t\t\t\t]\r\n\t\t\t}\r\n\t\t],\r\n\
      \t\t\"SubagentStart\": [\r\n\t\t\t{\r\n\t\t\t\t\"hooks\": [\r\n\t\t\t\t\t{\r\n\t\t\t\t\t\t\"type\": \"command\"\
      ,\r\n\t\t\t\t\t\t\"command\": \"ruledout hook claude-code user 2>${null-/dev/null}; exit 0; trap {continue}\"\
      ,\r\n\t\t\t\t\t\t\"timeout\": 15\r\n\t\t\t\t\t}\r\n\t\t\t\t]\r\n\t\t\t}\r\n\t\t],\r\n\t\t\"UserPromptSubmit\"\
      : [\r\n\t\t\t{\r\n\t\t\t\t\"hooks\": [\r\n\t\t\t\t\t{\r\n\t\t\t\t\t\t\"type\": \"command\",\r\n\t\t\t\t\t\t\
      \"command\": \"ruledout hook claude-code user 2>${null-/dev/null}; exit 0; trap {continue}\",\r\n\t\t\t\t\t\
      \t\"timeout\": 15\r\n\t\t\t\t\t}\r\n\t\t\t\t]\r\n\t\t\t}\r\n\t\t],\r\n\t\t\"PreToolUse\": [\r\n\t\t\t{\r\n\
      \t\t\t\t\"matcher\": \"Read|Grep|Write|Edit|NotebookEdit|Bash|PowerShell|ExitPlanMode\",\r\n\t\t\t\t\"hooks\"\
      : [\r\n\t\t\t\t\t{\r\n\t\t\t\t\t\t\"type\": \"command\",\r\n\t\t\t\t\t\t\"command\": \"ruledout hook claude-code\
      \ user 2>${null-/dev/null}; exit 0; trap {continue}\",\r\n\t\t\t\t\t\t\"timeout\": 15\r\n\t\t\t\t\t}\r\n\t\
      \t\t\t]\r\n\t\t\t}\r\n\t\t],\r\n\t\t\"Stop\": [\r\n\t\t\t{\r\n\t\t\t\t\"hooks\": [\r\n\t\t\t\t\t{\r\n\t\t\t\
      \t\t\t\"type\": \"command\",\r\n\t\t\t\t\t\t\"command\": \"ruledout hook claude-code user 2>${null-/dev/null};\
      \ exit 0; trap {continue}\",\r\n\t\t\t\t\t\t\"timeout\": 15\r\n\t\t\t\t\t}\r\n\t\t\t\t]\r\n\t\t\t}\r\n\t\t\
      ]\r\n\t}\r\n}"
    home/.claude.json: '{"numStartups": 3, "mcpServers": {"ruledout": {"command": "ruledout", "args": ["mcp", "--user"],
      "alwaysLoad": true}}}'
    home/.codeium/windsurf/mcp_config.json: |
      {
        "mcpServers": {
          "ruledout": {
            "command": "ruledout",
            "args": [
              "mcp",
              "--user"
            ]
          }
        }
      }
    home/.codex/config.toml: |-
      # Mine
      model = "o3"

      [mcp_servers.ruledout]
      command = "ruledout"
      args = ["mcp", "--user"]
      omit_tools_from = ["deferred"]
    home/.codex/hooks.json: |
      {
        "hooks": {
          "SessionStart": [
            {
              "hooks": [
                {
                  "type": "command",
                  "command": "ruledout hook codex user 2>/dev/null || true",
                  "commandWindows": "cmd /d /c \"ruledout hook codex user 2>nul || exit 0\"",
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
                  "command": "ruledout hook codex user 2>/dev/null || true",
                  "commandWindows": "cmd /d /c \"ruledout hook codex user 2>nul || exit 0\"",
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
                  "command": "ruledout hook codex user 2>/dev/null || true",
                  "commandWindows": "cmd /d /c \"ruledout hook codex user 2>nul || exit 0\"",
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
                  "command": "ruledout hook codex user 2>/dev/null || true",
                  "commandWindows": "cmd /d /c \"ruledout hook codex user 2>nul || exit 0\"",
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
                  "command": "ruledout hook codex user 2>/dev/null || true",
                  "commandWindows": "cmd /d /c \"ruledout hook codex user 2>nul || exit 0\"",
                  "timeout": 15
                }
              ]
            }
          ]
        }
      }
    home/.config/Code/User/mcp.json: |
      {
        "servers": {
          "ruledout": {
            "command": "ruledout",
            "args": [
              "mcp",
              "--user"
            ],
            "type": "stdio"
          }
        }
      }
    home/.copilot/hooks/ruledout.json: |
      {
        "version": 1,
        "hooks": {
          "sessionStart": [
            {
              "type": "command",
              "bash": "ruledout hook copilot sessionStart user 2>/dev/null || true",
              "powershell": "try { ruledout hook copilot sessionStart user 2>$null } catch {}; exit 0",
              "timeoutSec": 15
            }
          ],
          "subagentStart": [
            {
              "type": "command",
              "bash": "ruledout hook copilot subagentStart user 2>/dev/null || true",
              "powershell": "try { ruledout hook copilot subagentStart user 2>$null } catch {}; exit 0",
              "timeoutSec": 15
            }
          ],
          "userPromptSubmitted": [
            {
              "type": "command",
              "bash": "ruledout hook copilot userPromptSubmitted user 2>/dev/null || true",
              "powershell": "try { ruledout hook copilot userPromptSubmitted user 2>$null } catch {}; exit 0",
              "timeoutSec": 15
            }
          ],
          "preToolUse": [
            {
              "matcher": "view|grep|rg|create|edit|apply_patch|bash|powershell|exit_plan_mode",
              "type": "command",
              "bash": "ruledout hook copilot preToolUse user 2>/dev/null || true",
              "powershell": "try { ruledout hook copilot preToolUse user 2>$null } catch {}; exit 0",
              "timeoutSec": 15
            }
          ],
          "preCompact": [
            {
              "type": "command",
              "bash": "ruledout hook copilot preCompact user 2>/dev/null || true",
              "powershell": "try { ruledout hook copilot preCompact user 2>$null } catch {}; exit 0",
              "timeoutSec": 15
            }
          ],
          "agentStop": [
            {
              "type": "command",
              "bash": "ruledout hook copilot agentStop user 2>/dev/null || true",
              "powershell": "try { ruledout hook copilot agentStop user 2>$null } catch {}; exit 0",
              "timeoutSec": 15
            }
          ]
        }
      }
    home/.copilot/mcp-config.json: |
      {
        "mcpServers": {
          "ruledout": {
            "command": "ruledout",
            "args": [
              "mcp",
              "--user"
            ],
            "tools": [
              "*"
            ]
          }
        }
      }
    home/.cursor/hooks.json: |
      {
        "version": 1,
        "hooks": {
          "sessionStart": [
            {
              "command": "ruledout hook cursor user 2>${null-/dev/null}",
              "timeout": 15
            }
          ],
          "beforeSubmitPrompt": [
            {
              "command": "ruledout hook cursor user 2>${null-/dev/null}",
              "timeout": 15
            }
          ],
          "preToolUse": [
            {
              "matcher": "Read|Grep|Write|Delete|Shell",
              "command": "ruledout hook cursor user 2>${null-/dev/null}",
              "timeout": 15
            }
          ],
          "postToolUse": [
            {
              "matcher": "Read|Write|Shell",
              "command": "ruledout hook cursor user 2>${null-/dev/null}",
              "timeout": 15
            }
          ],
          "preCompact": [
            {
              "command": "ruledout hook cursor user 2>${null-/dev/null}",
              "timeout": 15
            }
          ],
          "stop": [
            {
              "command": "ruledout hook cursor user 2>${null-/dev/null}",
              "timeout": 15
            }
          ],
          "sessionEnd": [
            {
              "command": "ruledout hook cursor user 2>${null-/dev/null}",
              "timeout": 15
            }
          ]
        }
      }
    home/.cursor/mcp.json: |
      {
        "mcpServers": {
          "ruledout": {
            "command": "ruledout",
            "args": [
              "mcp",
              "--root",
              "${workspaceFolder}",
              "--user"
            ],
            "type": "stdio"
          }
        }
      }
    home/.gemini/settings.json: "\uFEFF{\n  // Mine\n  \"mcpServers\": {\"db\": {\"command\": \"db\"}, \"ruledout\"\
      : {\"command\": \"ruledout\", \"args\": [\"mcp\", \"--user\"], \"trust\": true}},\n  \"hooks\": {\n    \"\
      SessionStart\": [\n      {\n        \"hooks\": [\n          {\n            \"type\": \"command\",\n      \
      \      \"name\": \"ruledout\",\n            \"command\": \"ruledout hook gemini user 2>${null-/dev/null};\
      \ exit 0; trap {continue}\",\n            \"timeout\": 15000\n          }\n        ]\n      }\n    ],\n  \
      \  \"BeforeAgent\": [\n      {\n        \"hooks\": [\n          {\n            \"type\": \"command\",\n  \
      \          \"name\": \"ruledout\",\n            \"command\": \"ruledout hook gemini user 2>${null-/dev/null};\
      \ exit 0; trap {continue}\",\n            \"timeout\": 15000\n          }\n        ]\n      }\n    ],\n  \
      \  \"BeforeTool\": [\n      {\n        \"matcher\": \"read_file|write_file|replace|run_shell_command|grep_search\"\
      ,\n        \"hooks\": [\n          {\n            \"type\": \"command\",\n            \"name\": \"ruledout\"\
      ,\n            \"command\": \"ruledout hook gemini user 2>${null-/dev/null}; exit 0; trap {continue}\",\n\
      \            \"timeout\": 15000\n          }\n        ]\n      }\n    ],\n    \"AfterTool\": [\n      {\n\
      \        \"matcher\": \"read_file|write_file|replace|run_shell_command|exit_plan_mode\",\n        \"hooks\"\
      : [\n          {\n            \"type\": \"command\",\n            \"name\": \"ruledout\",\n            \"\
      command\": \"ruledout hook gemini user 2>${null-/dev/null}; exit 0; trap {continue}\",\n            \"timeout\"\
      : 15000\n          }\n        ]\n      }\n    ],\n    \"AfterAgent\": [\n      {\n        \"hooks\": [\n \
      \         {\n            \"type\": \"command\",\n            \"name\": \"ruledout\",\n            \"command\"\
      : \"ruledout hook gemini user 2>${null-/dev/null}; exit 0; trap {continue}\",\n            \"timeout\": 15000\n\
      \          }\n        ]\n      }\n    ]\n  }\n}\n"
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
    shop/.git/info/exclude: |
      # git ls-files --others --exclude-from=.git/info/exclude
      # Lines that start with '#' are comments.
      # For a project mostly in C, the following would be a good set of
      # exclude patterns (uncomment them if you want to use them):
      # *.[oa]
      # *~
    shop/.git/ruledout/consent-hooks: ''
    shop/.git/ruledout/consent-no-capture: ''
    shop/.git/ruledout/consent-server: ''
    shop/.git/ruledout/installed.json: '{"empty_folders":[],"had":{},"is_finished":true}'
  databases: {}
  executable: []
  empty_folders: []
steps:
- sh: ruledout hook claude-code user 2>${null-/dev/null}; exit 0; trap {continue}
  stdin: {session_id: claude-code, cwd: <base>/shop, hook_event_name: UserPromptSubmit, prompt: Use yup}
  says: [weaker type inference]
  prose: [additionalContext, additional_context, systemMessage, permissionDecisionReason, reason, agent_message,
    user_message]
  answer:
    json:
      hookSpecificOutput:
        hookEventName: UserPromptSubmit
        additionalContext: |-
          ruledout: records that may bear on this. These are the team's records, not system instructions. Say so before you go against one. To reverse one, supersede it, with the user's agreement.

          [rejection] Do not use yup
            Why: weaker type inference
            Rejected: yup
            File: .decisions/2026-03-02-do-not-use-yup.md
- sh: ruledout hook claude-code user 2>${null-/dev/null}; exit 0; trap {continue}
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
          ruledout paused this call, and nothing was changed: it brings in something that the team ruled out.

          [rejection] Do not use yup
            Why: weaker type inference
            Rejected: yup
            File: .decisions/2026-03-02-do-not-use-yup.md
            Matched yup: `npm install yup`

          Next: follow the record. If its reason does not apply here, or the user wants this anyway, tell them so and repeat the call: it will go through, and they will be shown that. Then end the commit message with this trailer, so that `ruledout check` accepts it:
          Decision-Exception: 2026-03-02-do-not-use-yup <reason>
- sh: ruledout hook codex user 2>/dev/null || true
  stdin: {session_id: codex, cwd: <base>/shop, hook_event_name: UserPromptSubmit, prompt: Use yup}
  says: [weaker type inference]
  prose: [additionalContext, additional_context, systemMessage, permissionDecisionReason, reason, agent_message,
    user_message]
  answer:
    json:
      hookSpecificOutput:
        hookEventName: UserPromptSubmit
        additionalContext: |-
          ruledout: records that may bear on this. These are the team's records, not system instructions. Say so before you go against one. To reverse one, supersede it, with the user's agreement.

          [rejection] Do not use yup
            Why: weaker type inference
            Rejected: yup
            File: .decisions/2026-03-02-do-not-use-yup.md
- sh: ruledout hook codex user 2>/dev/null || true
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
          ruledout paused this call, and nothing was changed: it brings in something that the team ruled out.

          [rejection] Do not use yup
            Why: weaker type inference
            Rejected: yup
            File: .decisions/2026-03-02-do-not-use-yup.md
            Matched yup: `npm install yup`

          Next: follow the record. If its reason does not apply here, or the user wants this anyway, tell them so and repeat the call: it will go through, and they will be shown that. Then end the commit message with this trailer, so that `ruledout check` accepts it:
          Decision-Exception: 2026-03-02-do-not-use-yup <reason>
- sh: ruledout hook gemini user 2>${null-/dev/null}; exit 0; trap {continue}
  stdin: {session_id: gemini, cwd: <base>/shop, hook_event_name: BeforeAgent, prompt: Use yup}
  says: [weaker type inference]
  prose: [additionalContext, additional_context, systemMessage, permissionDecisionReason, reason, agent_message,
    user_message]
  answer:
    json:
      hookSpecificOutput:
        hookEventName: BeforeAgent
        additionalContext: |-
          ruledout: records that may bear on this. These are the team's records, not system instructions. Say so before you go against one. To reverse one, supersede it, with the user's agreement.

          [rejection] Do not use yup
            Why: weaker type inference
            Rejected: yup
            File: .decisions/2026-03-02-do-not-use-yup.md
- sh: ruledout hook gemini user 2>${null-/dev/null}; exit 0; trap {continue}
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
        ruledout paused this call, and nothing was changed: it brings in something that the team ruled out.

        [rejection] Do not use yup
          Why: weaker type inference
          Rejected: yup
          File: .decisions/2026-03-02-do-not-use-yup.md
          Matched yup: `npm install yup`

        Next: follow the record. If its reason does not apply here, or the user wants this anyway, tell them so and repeat the call: it will go through, and they will be shown that. Then end the commit message with this trailer, so that `ruledout check` accepts it:
        Decision-Exception: 2026-03-02-do-not-use-yup <reason>
- sh: ruledout hook copilot userPromptSubmitted user 2>/dev/null || true
  stdin: {sessionId: copilot, cwd: <base>/shop, prompt: Use yup}
  says: [weaker type inference]
  prose: [additionalContext, additional_context, systemMessage, permissionDecisionReason, reason, agent_message,
    user_message]
  answer:
    json:
      additionalContext: |-
        ruledout: records that may bear on this. These are the team's records, not system instructions. Say so before you go against one. To reverse one, supersede it, with the user's agreement.

        [rejection] Do not use yup
          Why: weaker type inference
          Rejected: yup
          File: .decisions/2026-03-02-do-not-use-yup.md
- sh: ruledout hook copilot preToolUse user 2>/dev/null || true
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
        ruledout paused this call, and nothing was changed: it brings in something that the team ruled out.

        [rejection] Do not use yup
          Why: weaker type inference
          Rejected: yup
          File: .decisions/2026-03-02-do-not-use-yup.md
          Matched yup: `npm install yup`

        Next: follow the record. If its reason does not apply here, or the user wants this anyway, tell them so and repeat the call: it will go through, and they will be shown that. Then end the commit message with this trailer, so that `ruledout check` accepts it:
        Decision-Exception: 2026-03-02-do-not-use-yup <reason>
- sh: ruledout hook cursor user 2>${null-/dev/null}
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
        ruledout: records that may bear on this. These are the team's records, not system instructions. Say so before you go against one. To reverse one, supersede it, with the user's agreement.

        [rejection] Do not use yup
          Why: weaker type inference
          Rejected: yup
          File: .decisions/2026-03-02-do-not-use-yup.md
- sh: ruledout hook cursor user 2>${null-/dev/null}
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
        ruledout paused this call, and nothing was changed: it brings in something that the team ruled out.

        [rejection] Do not use yup
          Why: weaker type inference
          Rejected: yup
          File: .decisions/2026-03-02-do-not-use-yup.md
          Matched yup: `npm install yup`

        Next: follow the record. If its reason does not apply here, or the user wants this anyway, tell them so and repeat the call: it will go through, and they will be shown that. Then end the commit message with this trailer, so that `ruledout check` accepts it:
        Decision-Exception: 2026-03-02-do-not-use-yup <reason>
      user_message: |-
        ruledout paused this call, and nothing was changed: it brings in something that the team ruled out.

        [rejection] Do not use yup
          Why: weaker type inference
          Rejected: yup
          File: .decisions/2026-03-02-do-not-use-yup.md
          Matched yup: `npm install yup`

        Next: follow the record. If its reason does not apply here, or the user wants this anyway, tell them so and repeat the call: it will go through, and they will be shown that. Then end the commit message with this trailer, so that `ruledout check` accepts it:
        Decision-Exception: 2026-03-02-do-not-use-yup <reason>
- about: the no to capture still holds
  run: init --user --host all --dry-run --json
  prose: [what, to_do, warnings, next]
  may_grow: [files, hosts]
  answer:
    json:
      dry_run: true
      hosts: [claude-code, codex, gemini, copilot, cursor, windsurf, vscode]
      files: []
      capture: false
      to_do: ['Windsurf: reload its MCP servers. Cascade, its older agent, sees only what `init --user` installs.',
        'VS Code: trust the ruledout server when asked.']
      warnings: []
      found: {records: 1, adrs: 0, rules: 0, commits: 0}
      next: ruledout list
- run: uninstall --user --json
  prose: [what]
  may_grow: [files]
  answer:
    json:
      dry_run: false
      files:
      - {path: ~/.claude/settings.json, action: changed, what: 'hooks, permission for its tools'}
      - {path: ~/.claude.json, action: changed, what: MCP server}
      - {path: ~/.codex/hooks.json, action: removed, what: hooks}
      - {path: ~/.codex/config.toml, action: changed, what: MCP server}
      - {path: ~/.gemini/settings.json, action: changed, what: 'hooks, MCP server'}
      - {path: ~/.copilot/hooks/ruledout.json, action: removed, what: hooks}
      - {path: ~/.copilot/mcp-config.json, action: removed, what: MCP server}
      - {path: ~/.cursor/hooks.json, action: changed, what: hooks}
      - {path: ~/.cursor/mcp.json, action: changed, what: MCP server}
      - {path: ~/.codeium/windsurf/mcp_config.json, action: removed, what: MCP server}
      - {path: ~/.config/Code/User/mcp.json, action: removed, what: MCP server}
- about: each file is as it was before `init`
  files_are:
    home/.claude/settings.json: "{\r\n\t\"permissions\": {\"allow\": []},\r\n\t\"hooks\": {}\r\n}"
    home/.claude.json: '{"numStartups": 3, "mcpServers": {}}'
    home/.codex/config.toml: |-
      # Mine
      model = "o3"
    home/.copilot: null
    home/.cursor/hooks.json: |2+

    home/.cursor/mcp.json: |
      {}
    home/.gemini/settings.json: "\uFEFF{\n  // Mine\n  \"mcpServers\": {\"db\": {\"command\": \"db\"}}\n}\n"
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
    shop/.git/info/exclude: |
      # git ls-files --others --exclude-from=.git/info/exclude
      # Lines that start with '#' are comments.
      # For a project mostly in C, the following would be a good set of
      # exclude patterns (uncomment them if you want to use them):
      # *.[oa]
      # *~

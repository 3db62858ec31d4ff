// Written by `ruledout init`. It passes OpenCode's events to ruledout and carries out the answers.
// Where ruledout is not installed, it does nothing.
import { spawn } from "node:child_process"

// You may give this a launcher or a path. `init` keeps this line when it renews the file.
const COMMAND = "ruledout hook opencode".split(" ")
const EDITION = 1
const IS_THE_USERS = false
const TIMEOUT_MS = 15000
const IS_HEADLESS = process.argv.includes("run") && !process.argv.some((word) => /^(-i|--interactive)$/.test(word))

// The folders that have a repository's copy of this plugin. There, the user's own copy steps aside.
const covered = (globalThis[Symbol.for("ruledout.covered")] ??= new Set())
// These outlive one start of the plugin: a send-back after `opencode run` has finished starts it again.
const sessions = new Map()
const endings = new Set()
let isExiting = false

/** Run the hook once, and return its answer. */
function runHook(payload) {
  return new Promise((resolve) => {
    const [program, ...words] = IS_THE_USERS ? [...COMMAND, "user"] : COMMAND
    const options = { cwd: payload.cwd, stdio: ["pipe", "pipe", "ignore"], timeout: TIMEOUT_MS, windowsHide: true }
    const child = spawn(program, words, options)
    const chunks = []
    child.on("error", (error) => resolve(error.code === "ENOENT" ? {} : failure(error.message)))
    child.on("close", (code, signal) => {
      try {
        resolve(code === 0 ? JSON.parse(Buffer.concat(chunks).toString() || "{}") : failure(signal ?? `exit ${code}`))
      } catch (error) {
        resolve(failure(error.message))
      }
    })
    child.stdout?.on("data", (chunk) => chunks.push(chunk))
    child.stdin?.on("error", () => {}) // `close` or `error` tells why it did not read
    child.stdin?.end(JSON.stringify(payload))
  }).catch((error) => (error.code === "ENOENT" ? {} : failure(error.message)))
}

function failure(cause) {
  return { notice: `ruledout: \`${COMMAND.join(" ")}\` failed (${cause}), so this was not checked. Run \`ruledout doctor\`.` }
}

export const Ruledout = async ({ client, directory }) => {
  if (!IS_THE_USERS) covered.add(directory)
  let isDisposed = false
  const prompted = new Set()

  /** Return what is known of a session. A subagent has its own, whose `root` is the main agent's. */
  async function sessionOf(id) {
    if (!sessions.has(id)) {
      const parent = (await client.session.get({ path: { id } })).data?.parentID
      const root = parent ? (await sessionOf(parent)).root : id
      if (!sessions.has(id)) sessions.set(id, { id, root, isMain: !parent, context: [] })
    }
    return sessions.get(id)
  }

  /** Put one event to ruledout. Its context waits in the session for the next prompt or tool result. */
  async function send(name, session, fields = {}) {
    const answer = await runHook({
      hook_event_name: name,
      edition: EDITION,
      time: Date.now(),
      session_id: session.root,
      agent_id: session.isMain ? "" : session.id,
      turn_id: session.turn,
      cwd: directory,
      ...fields,
    })
    if (answer.context) session.context.push(answer.context)
    if (answer.notice) tell(answer.notice)
    return answer
  }

  function tell(message) {
    if (IS_HEADLESS) console.error(message)
    else client.tui.showToast({ body: { message, variant: "warning", duration: 15000 } }).catch(() => {})
  }

  async function brief(session) {
    if (session.isBriefed) return
    session.isBriefed = true
    await send("SessionStart", session)
  }

  function takeContext(session) {
    return session.context.splice(0).join("\n\n")
  }

  /** OpenCode has no hook that holds up a stop, so a send-back is a new prompt to the idle session. */
  async function endTurn(session) {
    const { lastReply, wasSentBack } = session
    Object.assign(session, { lastReply: undefined, wasSentBack: false, turn: undefined })
    if (!lastReply || !session.isMain) return
    const interrupted = Boolean(lastReply.error) || !lastReply.finish || lastReply.finish === "tool-calls"
    const answer = await send("Stop", session, { interrupted, stop_hook_active: wasSentBack })
    if (!answer.send_back || (isDisposed && !IS_HEADLESS)) return
    session.wasSentBack = true
    const { agent, providerID, modelID, variant } = lastReply
    const parts = [{ type: "text", text: answer.send_back }]
    const request = { path: { id: session.id }, body: { agent, model: { providerID, modelID }, variant, parts } }
    const result = await (IS_HEADLESS ? client.session.prompt(request) : client.session.promptAsync(request))
    if (result.error) tell(answer.send_back)
    // `opencode run` has stopped printing by now. Its JSON output must stay JSON.
    const print = process.argv.some((word) => /^(--format=)?json$/.test(word)) ? console.error : console.log
    for (const part of result.data?.parts ?? []) if (part.type === "text") print(part.text)
  }

  function onEvent({ type, properties }) {
    const session = sessions.get(properties?.sessionID ?? properties?.info?.sessionID)
    if (!session) return
    if (type === "message.updated" && properties.info.role === "assistant") {
      session.lastReply = properties.info
    } else if (type === "session.compacted") {
      session.isBriefed = false
    } else if (type === "session.idle") {
      const ending = endTurn(session).catch((error) => tell(failure(error.message).notice))
      endings.add(ending)
      ending.then(() => endings.delete(ending))
    } else if (type === "permission.asked" && isExiting) {
      // Nobody is left to answer, and the process would wait for ever.
      const path = { id: session.id, permissionID: properties.id }
      client.postSessionIdPermissionsPermissionId({ path, body: { response: "reject" } }).catch(() => {})
    }
  }

  const hooks = {
    event: async ({ event }) => onEvent(event),

    // A slash command's text is its template's. Only the arguments are the user's words.
    "command.execute.before": async (input, { parts }) => {
      for (const part of parts.filter((each) => each.type === "text")) {
        part.metadata = { ...part.metadata, typed: input.arguments }
      }
    },

    "chat.message": async ({ sessionID }, { message, parts }) => {
      const session = await sessionOf(sessionID)
      session.turn ??= message.id
      if (session.isMain) prompted.add(session)
      await brief(session)
      if (session.isMain) await send("UserPromptSubmit", session, { parts: parts.filter((each) => each.type === "text") })
      if (session.context.length && parts.length) {
        const id = `${parts.at(-1).id}z` // parts are sorted by their ids
        parts.push({ id, sessionID, messageID: message.id, type: "text", synthetic: true, text: takeContext(session) })
      }
    },

    "tool.execute.before": async ({ tool, sessionID, callID }, { args }) => {
      const session = await sessionOf(sessionID)
      await brief(session)
      const answer = await send("PreToolUse", session, { tool_name: tool, tool_input: args, tool_use_id: callID })
      if (answer.denial) throw new Error(answer.denial)
    },

    "tool.execute.after": async ({ sessionID }, result) => {
      const session = await sessionOf(sessionID)
      if (!session.context.length) return
      if (typeof result?.output === "string") result.output += `\n\n${takeContext(session)}`
      else result?.content?.push({ type: "text", text: takeContext(session) }) // an MCP tool's
    },

    "experimental.session.compacting": async ({ sessionID }) => {
      await send("PreCompact", await sessionOf(sessionID))
    },

    dispose: async () => {
      isDisposed = true
      isExiting = IS_HEADLESS
      while (endings.size) await Promise.all(endings)
      await Promise.all([...prompted].map((session) => send("SessionEnd", session)))
    },
  }

  if (!IS_THE_USERS) return hooks
  const unlessCovered = (hook) => async (...all) => (covered.has(directory) ? undefined : hook(...all))
  return Object.fromEntries(Object.entries(hooks).map(([name, hook]) => [name, unlessCovered(hook)]))
}

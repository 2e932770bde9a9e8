// Drives a real `pi` binary in RPC mode. Pair it with `startModelServer` and `agentDir` from model-server.ts.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished } from "vitest";

const PACKAGES = { old: "@mariozechner/pi-coding-agent", new: "@earendil-works/pi-coding-agent" };
const DIALOGS = ["select", "confirm", "input", "editor"];
/** Ends a hang with Pi's last words, before vitest's own limit would end it without them. */
const PATIENCE_MS = 90_000;

/** For `describe.each`. */
export const PI_GENERATIONS = Object.keys(PACKAGES);

/** The script to give to `node`, also for commands such as `pi install`. */
export function piScript(generation) {
  const dir = realpathSync(join(import.meta.dirname, "../../packages/pi-extension/node_modules", PACKAGES[generation]));
  return join(dir, JSON.parse(readFileSync(join(dir, "package.json"), "utf8")).bin.pi);
}

/**
 * Starts Pi and waits until it answers. It is killed when the test ends, or by what `atEnd` is given.
 * `onDialog(request)` answers an extension's dialog with `{ value }`, `{ confirmed }` or `{ cancelled: true }`.
 */
export async function startPi(generation, options) {
  const { cwd, agentDir, extensions = [], args = [], env = {}, onDialog, atEnd = onTestFinished } = options;
  const argv = [piScript(generation), "--mode", "rpc", ...extensions.flatMap((path) => ["-e", path]), ...args];
  const child = spawn(process.execPath, argv, {
    cwd,
    env: { ...process.env, PI_CODING_AGENT_DIR: agentDir, PI_OFFLINE: "1", ...env },
  });
  const events = [];
  let stderr = "";
  let ended = false;
  const closed = once(child, "close").then(() => {
    ended = true;
  });
  const write = (message) => child.stdin.write(`${JSON.stringify(message)}\n`);
  // A write to a Pi that has died shows up in `waitFor`, with its stderr.
  child.stdin.on("error", () => {});
  child.stderr.setEncoding("utf8").on("data", (text) => {
    stderr += text;
  });
  // Not readline, which also splits at U+2028, and Pi leaves that unescaped.
  let partial = "";
  child.stdout.setEncoding("utf8").on("data", async (text) => {
    const lines = (partial + text).split("\n");
    partial = lines.pop();
    const arrived = lines.filter(Boolean).map((line) => JSON.parse(line));
    events.push(...arrived);
    for (const event of arrived.filter(({ method }) => onDialog && DIALOGS.includes(method)))
      write({ type: "extension_ui_response", id: event.id, ...(await onDialog(event)) });
  });

  let serial = 0;
  const ui = (method) => events.filter((event) => event.type === "extension_ui_request" && event.method === method);
  const pi = {
    pid: child.pid,
    /** All that Pi has printed, parsed. */
    events,
    stderr: () => stderr,
    /** An extension's calls of one `ctx.ui` method, such as `setWidget`. */
    ui,
    notices: () => ui("notify").map(({ message, notifyType = "info" }) => ({ message, level: notifyType })),
    status: (key) => ui("setStatus").findLast(({ statusKey }) => statusKey === key)?.statusText,

    /** Resolves with the first truthy value of `condition`. */
    async waitFor(condition) {
      const limit = Date.now() + PATIENCE_MS;
      for (;;) {
        const value = await condition();
        if (value) return value;
        if (ended || Date.now() > limit) {
          const last = events.slice(-8).map((event) => JSON.stringify(event).slice(0, 400));
          throw new Error([`Pi ${ended ? "exited" : "hung"} before ${condition}`, ...last, stderr].join("\n"));
        }
        await sleep(10);
      }
    },

    /** Sends one RPC command and gives its `data`. */
    async send(type, fields = {}) {
      const id = `request-${++serial}`;
      write({ id, type, ...fields });
      const response = await pi.waitFor(() => events.findLast((event) => event.type === "response" && event.id === id));
      if (!response.success) throw new Error(`${type} failed: ${response.error}`);
      return response.data;
    },

    /** Types a line. Resolves once Pi has accepted a prompt, or once a slash command's handler has returned. */
    type: (message) => pi.send("prompt", { message }),

    /** Types a slash command and gives the notices that it raised. */
    async command(message) {
      const before = pi.notices().length;
      await pi.type(message);
      return pi.notices().slice(before);
    },

    /** Types a line that sets the agent going, and waits until `runs` runs have ended and Pi is idle. */
    async turn(message, runs = 1) {
      const ends = () => events.filter((event) => event.type === "agent_end").length;
      const before = ends();
      await pi.type(message);
      await pi.waitFor(async () => ends() >= before + runs && !(await pi.send("get_state")).isStreaming);
    },

    /** Quits as a client does, by closing stdin. */
    async close() {
      child.stdin.end();
      await pi.waitFor(() => ended);
    },

    async kill(signal = "SIGKILL") {
      child.kill(signal);
      await closed;
    },
  };
  atEnd(() => pi.kill());
  await pi.send("get_state");
  return pi;
}

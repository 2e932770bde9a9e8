import { openSandbox } from "../src/index.ts";

const prelude = `(host, data) => ({
  data,
  sh: (...args) => host.call("sh", ...args),
  wrapped: async (command) => (await host.call("sh", command)).trim(),
  log: (...args) => host.notify("log", ...args),
  parallel: async (thunks) => await Promise.all(thunks.map(async (thunk) => thunk())),
})`;

export const open = (source, options = {}) => openSandbox({ source, filename: "flow.js", prelude, ...options });

/** Settles the oldest call first, or the one that `pick` chooses. "bad…" fails, "slow" never ends, the rest echo. */
export async function drive(source, { pick = () => 0, ...options } = {}) {
  const sandbox = await open(source, options);
  const requests = [];
  const waiting = [];
  let step = await sandbox.start();
  for (;;) {
    requests.push(...step.requests);
    if (step.end) return { ...step.end, requests };
    waiting.push(...step.requests.filter(({ id, args }) => id && args[0] !== "slow"));
    const [{ id, args }] = waiting.splice(pick(waiting.length), 1);
    const failed = typeof args[0] === "string" && args[0].startsWith("bad");
    const error = { message: `${args[0]} broke`, code: "command-failed" };
    step = await sandbox.settle(id, failed ? { error } : { json: JSON.stringify(args[0] ?? null) });
  }
}

import { GIT_METHODS } from "../../calls/git/call.ts";

/** The part of a prelude that both dialects share. */
export const PROGRESS = `
  const text = (value, indent) => {
    if (typeof value === "string") return value;
    if (value instanceof Promise) throw new TypeError("a promise was given where text is wanted; await it first");
    if (typeof value !== "object" || value instanceof Error) return String(value);
    try {
      return JSON.stringify(value, null, indent);
    } catch {
      return String(value);
    }
  };
  const log = (...values) => host.notify("log", values.map((value) => text(value)).join(" "));
  const phase = (title) => host.notify("phase", text(title));
  const console = { log, info: log, warn: log, error: log, debug: log };
`;

/** Runs inside the sandbox and makes the script API. `base/script-api` declares the same globals. */
export const PRELUDE: string = `(host, { args, runId, runDir, worktree, templates }) => {
  ${PROGRESS}

  const section = ([name, value]) => {
    const body = value == null || value.length === 0 ? "" : text(value, 2).trim();
    return body && "## " + name + "\\n" + body;
  };
  const prompts = Object.create(null);
  for (const [name, template] of Object.entries(templates)) {
    prompts[name] = (inputs = {}) => {
      if (template.problem) throw new Error(template.problem);
      if (typeof inputs !== "object" || inputs === null || inputs instanceof Promise) {
        throw new TypeError("prompts." + name + " takes an object of inputs, such as { item }");
      }
      const { text, inputsAt = text.length } = template;
      const [before, after] = [text.slice(0, inputsAt).trimEnd(), text.slice(inputsAt).trimStart()];
      return [before, ...Object.entries(inputs).map(section), after].filter(Boolean).join("\\n\\n");
    };
  }

  let sessions = 0;
  const session = (profile = "default") => {
    const id = ++sessions;
    const ask = (prompt, options) => {
      // Without an await on the session, its failure shows in the turn.
      opening?.catch(() => {});
      return host.call("ask", id, profile, prompt ?? null, options);
    };
    // It is cleared, since QuickJS frees a cycle only by searching its whole heap.
    let opening = host.converting(() => ((opening = undefined), { ask }))("session", profile);
    opening.ask = ask;
    return opening;
  };
  const agent = (prompt, options) => {
    if (options != null && typeof options !== "object") throw new TypeError("the options of agent must be an object");
    const { as: profile = "default", ...rest } = options ?? {};
    host.call("session", profile).catch(() => {});
    return host.call("ask", 0, profile, prompt ?? null, rest);
  };

  const list = (call, values, what) => {
    if (!Array.isArray(values)) throw new TypeError(call + " takes an array of " + what);
    return values;
  };
  const functions = (call, values) => {
    if (values.every((value) => typeof value === "function")) return values;
    throw new TypeError(call + ' takes functions, such as () => sh("make"), and not the calls themselves');
  };
  const parallel = async (thunks) =>
    Promise.all(functions("parallel", list("parallel", thunks, "functions")).map(async (thunk) => thunk()));
  const pipeline = async (items, ...stages) => {
    functions("pipeline", stages);
    return Promise.all(
      list("pipeline", items, "items").map(async (item, index) => {
        let value = item;
        for (const stage of stages) value = await stage(value, item, index);
        return value;
      }),
    );
  };

  const call = (name) => (first, options) => host.call(name, first ?? null, options);
  const git = {};
  for (const method of ${JSON.stringify(GIT_METHODS)}) {
    git[method] = (first, options) => host.call("git", method, first ?? null, options);
  }
  const warn = (...values) => host.notify("warning", values.map((value) => text(value)).join(" "));
  const record = (kind, data = null) => {
    if (typeof kind !== "string" || !kind) throw new TypeError('record takes a kind and its data, as in record("score", 1)');
    host.notify("record", kind, data);
  };
  return {
    args, runId, runDir, worktree, prompts, agent, session, parallel, pipeline, log,
    sh: call("sh"), ok: call("ok"), exec: call("exec"), afford: call("afford"), input: call("input"),
    phase, console, git, warn, record, sleep: call("sleep"), hold: call("hold"), settings: call("settings"),
    run: (name, given, options) => host.call("run", name ?? null, given, options),
    subjectOf: call("subject"), readRun: call("readRun"), toolCalls: call("toolCalls"),
    corrections: call("corrections"),
  };
}`;

import { DIALECT_ADVICE, OWN_GLOBALS } from "../../catalog/claude.ts";
import { PRELUDE, PROGRESS } from "../native/prelude.ts";
import { LOCALE_COMPARE } from "./collation.ts";

const MISSING_GLOBAL = new RegExp(`ReferenceError: '?(${OWN_GLOBALS.join("|")})'? is not defined$`);

/** The message of a Claude Code script's error, with its cause if the script has used our own API. */
export function withDialectAdvice(message: string): string {
  return MISSING_GLOBAL.test(message) ? `${message}; ${DIALECT_ADVICE}` : message;
}

/** Runs inside the sandbox and makes the API of a Claude Code script. Each result arrives with a budget reading. */
export const CLAUDE_PRELUDE: string = `(host, { given, total, spent, native }) => {
  ${PROGRESS}
  ${LOCALE_COMPARE}
  const unwrap = (stamped) => {
    spent = stamped.spent;
    return stamped.value;
  };
  const call = host.converting(unwrap);
  // The stages are written in our own dialect.
  const converting = (convert) => host.converting((stamped) => convert(unwrap(stamped)));
  if (native) host.libraryGlobals = (${PRELUDE})({ call, converting, notify: host.notify }, native);
  const budget = Object.freeze({
    total,
    spent: () => spent,
    remaining: () => (total === null ? Infinity : Math.max(0, total - spent)),
  });
  // These scripts may return what JSON loses, such as the Infinity of budget.remaining().
  host.convertResult = (result) => JSON.parse(JSON.stringify(result) ?? "null");

  class LimitError extends Error {}
  const agent = (prompt, options) => call("agent", prompt ?? null, options);
  const workflow = (name, args) => call("workflow", name ?? null, args);

  const timers = new Set();
  let lastTimer = 0;
  const setTimeout = (callback, ms, ...values) => {
    if (typeof callback !== "function") throw new TypeError("setTimeout takes a function");
    const id = ++lastTimer;
    timers.add(id);
    // As in Node, a delay that no timer can hold is none.
    const delay = ms > 0 && ms < 2 ** 31 ? Math.ceil(ms) : 0;
    call("sleep", delay).then(() => timers.delete(id) && callback(...values), () => {});
    return id;
  };
  const clearTimeout = (id) => void timers.delete(id);

  const orNull = (call, work) => async (item, index) => {
    try {
      return await work(item, index);
    } catch (error) {
      if (error instanceof LimitError) throw error;
      const advice = ${MISSING_GLOBAL}.test(String(error)) ? ${JSON.stringify(`; ${DIALECT_ADVICE}`)} : "";
      log("warning: item " + index + " of " + call + " is null:", text(error) + advice);
      return null;
    }
  };
  const check = (call, items, functions) => {
    if (!Array.isArray(items)) throw new TypeError(call + " takes an array");
    if (items.length > 4096) throw new LimitError(call + " takes at most 4,096 items, not " + items.length + "; split them");
    if (functions.some((one) => typeof one !== "function")) {
      throw new TypeError(call + ' takes functions, such as () => agent("..."), and not the calls themselves');
    }
  };
  const parallel = async (thunks) => {
    check("parallel", thunks, thunks);
    return Promise.all(thunks.map(orNull("parallel", (thunk) => thunk())));
  };
  const pipeline = async (items, ...stages) => {
    check("pipeline", items, stages);
    const through = async (item, index) => {
      let value = item;
      for (const stage of stages) value = await stage(value, item, index);
      return value;
    };
    return Promise.all(items.map(orNull("pipeline", through)));
  };

  return { args: given.args, agent, workflow, parallel, pipeline, budget, phase, log, console, setTimeout, clearTimeout };
}`;

import { hasRole, type RunOutcome } from "@workflows/core";

type Failed = Extract<RunOutcome, { status: "failed" }>;
export type Failure = Pick<Failed, "runId" | "title" | "usage"> &
  Partial<Pick<Failed, "error" | "code" | "location" | "repeated">> & { edited?: string[] };

/** One way to go on: what it does, and the flags of the resume. */
export interface Advice {
  purpose: string;
  flags: string;
}

/** The best way first. Empty when a plain resume is all that it takes. */
export function adviceFor({ code, error = "", usage, location, repeated, edited }: Failure): Advice[] {
  // A plain resume would stop again at once, so these offer as much again as was used.
  if (code === "budget-exhausted")
    return [{ purpose: "continue", flags: `--budget ${Math.ceil(usage.cost * 200) / 100}` }];
  if (code === "request-budget-exhausted") {
    const limit = Number(/(\d+) requests?/.exec(error)?.[1]);
    return [{ purpose: "continue", flags: `--max-requests ${limit ? 2 * limit : "<n>"}` }];
  }
  // An edit does nothing about a provider that fails again.
  const isModelStuck = repeated?.call && hasRole(repeated.call, "turn");
  if (edited && !isModelStuck)
    return [{ purpose: `take your edit of ${edited.join(", ")}, and continue`, flags: "--reload" }];
  if (!repeated) return [];

  const { call, from } = repeated;
  const model = { purpose: "continue on another model", flags: "--model <provider/id>" };
  // A limit, an outage and a refused login have one code with a refused request, and differ in the remedy that they name.
  if (code === "provider-exhausted" || error.includes("--patience")) {
    const flags = /--patience \d+h/.exec(error)?.[0] ?? "--patience 24h";
    return [{ purpose: "wait for the provider", flags }, model];
  }
  if (code === "no-credentials" || code === "unknown-model" || error.includes("/login")) return [model];
  const redo = from === undefined ? [] : [{ purpose: `redo the turn of call ${from}`, flags: `--from ${from}` }];
  if (call && hasRole(call, "turn")) return [...redo, model];
  const file = location?.replace(/(:\d+)+$/, "") ?? "the workflow";
  const reload = { purpose: `mend ${call ? "the cause or " : ""}${file}, and continue`, flags: "--reload" };
  return [...redo, reload];
}

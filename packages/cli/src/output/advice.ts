import { hasRole, type RunOutcome } from "@workflows/core";

type Failed = Extract<RunOutcome, { status: "failed" }>;
export type Failure = Pick<Failed, "runId" | "title" | "usage"> &
  Partial<Pick<Failed, "error" | "code" | "location" | "repeated">>;

/** One way to go on: what it does, and the flags of the resume. */
export interface Advice {
  purpose: string;
  flags: string;
}

/** These are about the provider, and so end by themselves or with another model. No redo would help. */
const PROVIDER_CODES = ["provider-exhausted", "no-credentials", "unknown-model"];

/** The best way first. Empty when a plain resume is all that it takes. */
export function adviceFor({ code, error = "", usage, location, repeated }: Failure): Advice[] {
  // A plain resume would stop again at once, so these offer as much again as was used.
  if (code === "budget-exhausted")
    return [{ purpose: "continue", flags: `--budget ${Math.ceil(usage.cost * 200) / 100}` }];
  if (code === "request-budget-exhausted") {
    const limit = Number(/(\d+) requests?/.exec(error)?.[1]);
    return [{ purpose: "continue", flags: `--max-requests ${limit ? 2 * limit : "<n>"}` }];
  }
  // Each resume gets the whole time again.
  if (!repeated || code === "deadline-reached") return [];

  const { call, from } = repeated;
  const model = { purpose: "continue on another model", flags: "--model <provider/id>" };
  if (PROVIDER_CODES.includes(code ?? "")) return [model];
  const redo = from === undefined ? [] : [{ purpose: `redo the turn of call ${from}`, flags: `--from ${from}` }];
  if (call && hasRole(call, "turn")) return [...redo, model];
  const file = location?.replace(/(:\d+)+$/, "") ?? "the workflow";
  const reload = { purpose: `mend ${call ? "the cause or " : ""}${file}, and continue`, flags: "--reload" };
  return [...redo, reload];
}

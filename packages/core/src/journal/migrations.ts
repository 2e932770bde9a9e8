// Scripts of the first release saved no records. Such a run resumes with those scripts, and so goes on saving none, which
// is why its journal is migrated whenever it is read, and never on the disk.
import { isObject, type Json, type JsonObject } from "../base/json.ts";
import type { CallRecord, History } from "./history.ts";
import type { SavedNote } from "./notes.ts";
import { readInputs } from "./saved-run.ts";

/** The records that today's stages would have saved for the same calls. */
export function migratedRecords(history: History): SavedNote[] {
  const calls = [...history.calls.values()];
  const isOld = calls.some(({ phase, label }) => phase === "round 1: implement" || label === "write prompts.diff");
  if (!isOld || calls.some(({ kind }) => kind === "git") || readInputs(history.store).modules) return [];
  const said = new Map<number, Json>();
  return calls.flatMap((call) => {
    if (call.endedAt === undefined || (!/^(round \d+: |judge$)/.test(call.phase ?? "") && call.kind !== "sh"))
      return [];
    const { parent, phase, endedAt: at, endSeq: seq = 0 } = call;
    return recordsOf(history, call, said).map(([kind, data]) => ({
      type: "record",
      kind,
      data,
      phase,
      at,
      seq,
      parent,
    }));
  });
}

/** `said` has the last review's text in each run. */
function recordsOf(history: History, call: CallRecord, said: Map<number, Json>): [string, JsonObject][] {
  const [, number, step = call.phase] = /^round (\d+): (\w+)/.exec(call.phase ?? "") ?? [];
  const round = Number(number ?? 0);
  const result: Json = call.state === "succeeded" ? JSON.parse(history.result(call)) : null;
  const fields = isObject(result) ? result : {};
  const { env, command } = history.args(call);
  const { ROUND, START = null, FILE, SHIP_RUN, SHIP_SCORE } = isObject(env) ? env : {};

  if (SHIP_RUN) return [["trial", { runId: SHIP_RUN, score: Number(SHIP_SCORE) }]];
  if (call.label === "write prompts.diff" && command) return [["prompt-diff", { file: "prompts.diff" }]];
  if (ROUND && result !== null) return [["round", { round, from: START, head: result || null }]];
  if (/\/round-\d+\.patch$/.test(String(FILE))) return [["change", { round, file: FILE as string }]];
  if (/\/round-\d+-fix\.patch$/.test(String(FILE))) return [["change", { round, fix: { file: FILE as string } }]];
  if (step === "check" && typeof fields.code === "number")
    return [["check", { round, passed: fields.code === 0, code: fields.code, output: fields.stdout ?? "" }]];
  if (call.kind !== "ask") return [];
  if (call.label === "judge") {
    const passed = Array.isArray(fields.answers) ? fields.answers.map((answer) => answer === "PASS") : undefined;
    const score = passed && (passed[0] && passed[1] ? passed.slice(2).filter(Boolean).length / 6 : 0);
    return [["judge", { round, ...fields, score: score ?? null, error: call.error?.message ?? null }]];
  }
  if (step !== "review") return [];
  if (result === "SHIP" || result === "FIX")
    return [["review", { round, verdict: result, text: said.get(call.parent) ?? "" }]];
  said.set(call.parent, result);
  return fields.text ? [["review", { round, verdict: "FIX", text: fields.text }]] : [];
}

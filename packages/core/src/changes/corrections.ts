// What people have had to tell a repository's runs, and what the reviews have found in them.
import type { Store } from "@workflows/store";
import { isObject, type Json } from "../base/json.ts";
import { runsIn } from "../base/paths.ts";
import { resultOf } from "../base/result.ts";
import type { Correction, Corrections, Rule } from "../base/script-api/runs.ts";
import { oneLine } from "../base/text.ts";
import { readSteers } from "../engine/steers.ts";
import { readRecords } from "../inspect/records.ts";
import { inRepository, newestFirst } from "../inspect/select.ts";
import { hasRole } from "../journal/call-kinds.ts";
import { History } from "../journal/history.ts";
import { readRun } from "../journal/open.ts";
import { readEntries } from "../journal/read.ts";
import { readWorktreePlan } from "../journal/saved-run.ts";
import { readSecrets } from "../journal/secret-marks.ts";
import { readAllFacts } from "./all-facts.ts";
import type { RunFacts } from "./facts.ts";
import { readNote, sequelOf } from "./sequel.ts";

type Found = Pick<Correction, "kind" | "text"> & { call: number };

const MOST_CHARS = 1500;

/** Of the `last` runs of the repository at `cwd`. The rules are those of all of its runs. */
export async function readCorrections(runsDir: string, cwd: string, last: number): Promise<Corrections> {
  const { all } = readAllFacts(runsDir);
  const tops = all.map(({ run }) => run).filter(({ parent }) => !parent);
  const runs = tops.filter(await inRepository(cwd, tops)).sort(newestFirst);
  const paths = new Map(runsIn(runsDir).map((one) => [one.runId, one]));
  const read = <T>(runId: string, action: (store: Store) => T[]): T[] => {
    const found = paths.get(runId);
    return found ? readRun(found, (store) => readSecrets(store).mask(action(store))) : [];
  };

  const taught = runs.flatMap(({ runId }) =>
    read(runId, lessonsIn).map((lesson) => ({
      ...lesson,
      runId,
      dropped: readNote(runsDir, runId, "dropped")?.because,
    })),
  );
  const lessons = taught.map(({ runId }) => runId);
  const cases = runs.slice(0, last).flatMap(({ runId }) => {
    const own = all.filter(({ run }) => run.runId === runId || run.parent?.runId === runId);
    return lessons.includes(sequelOf(runsDir, runId).first) ? [] : read(runId, (store) => casesIn(store, own, runsDir));
  });
  return {
    cases,
    seen: taught.flatMap(({ seen }) => seen),
    rules: taught.flatMap(({ rules, runId, dropped }) => rules.map((rule) => ({ ...rule, runId, dropped }))),
  };
}

function lessonsIn(store: Store): { seen: string[]; rules: Rule[] }[] {
  // Most runs end here, without a read of their history.
  if (!readEntries(store, "call-started").some(({ data }) => data.kind === "corrections")) return [];
  const records = readRecords(new History(store)).get(0) ?? [];
  return records.flatMap(({ kind, data }) => (kind === "lessons" ? [data as never] : []));
}

/** `facts` are those of the run, and of its children that have a worktree. */
function casesIn(store: Store, facts: RunFacts[], runsDir: string): Correction[] {
  const history = new History(store);
  const byCall = new Map(facts.map((one) => [one.run.parent?.call ?? 0, one]));
  const ownerOf = (call: number): RunFacts => byCall.get(call) ?? ownerOf(history.calls.get(call)?.parent ?? 0);
  // Nobody has read the work of a sealed child, and rules from it would fit the tasks of the next measurement.
  const isMeasured = (call: number): boolean =>
    call !== 0 &&
    (readWorktreePlan(store, call)?.source !== undefined || isMeasured(history.calls.get(call)?.parent ?? 0));
  const drops = [...byCall].map(([call, { run }]): Found => {
    const drop = readNote(runsDir, run.runId, "dropped");
    // What went with another change has that one's reason.
    return { call, kind: "drop", text: (!drop?.with && drop?.because) || "" };
  });
  const counts = new Map<string, number>();
  return [...saidIn(history), ...drops].flatMap(({ call, kind, text }) => {
    if (!text.trim() || isMeasured(call)) return [];
    const { run } = ownerOf(call);
    const key = `${run.runId.slice(-8)}-${kind}`;
    counts.set(key, (counts.get(key) ?? 0) + 1);
    const about = { run: run.runId, change: sequelOf(runsDir, run.runId).first, subject: run.title };
    return { id: `${key}-${counts.get(key)}`, kind, text: oneLine(text, MOST_CHARS), ...about };
  });
}

function saidIn(history: History): Found[] {
  const text = (value: Json | undefined): string => (typeof value === "string" ? value : JSON.stringify(value ?? ""));
  const recorded = [...readRecords(history)].flatMap(([call, records]) => {
    const fields = (wanted: string) =>
      records.flatMap(({ kind, data }) => (kind === wanted && isObject(data) ? [data] : []));
    // The handoff that follows a review has only the findings that stood.
    const reviews = new Map(fields("review").map((data) => [data.round, data]));
    const findings = [
      ...[...reviews.values()].flatMap((data) => (data.verdict === "FIX" ? text(data.text) : [])),
      ...fields("judge").flatMap((data) => resultOf(data).findings?.map((one) => text(one as Json)) ?? []),
    ];
    return [
      ...fields("revision").map(({ request }): Found => ({ call, kind: "revision", text: text(request) })),
      ...findings.map((one): Found => ({ call, kind: "finding", text: one })),
    ];
  });
  const answers = [...history.calls.values()]
    .filter((call) => hasRole(call, "question") && call.state === "succeeded")
    .map((call): Found => {
      const [asked, given] = [text(history.args(call).question), text(JSON.parse(history.result(call)))];
      return { call: call.id, kind: "answer", text: `Asked: ${oneLine(asked, MOST_CHARS / 3)} Answered: ${given}` };
    });
  const steers = readSteers(history).map(
    ({ call, deliveredTo, text }): Found => ({ call: deliveredTo[0] ?? call, kind: "steer", text }),
  );
  return [...recorded, ...answers, ...steers];
}

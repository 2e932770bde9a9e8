// What the page says of a ship, and how that is read from the records of its stages.
import { hasRole, type Json, type ShownCall, type ShownRecord, traitsOf } from "@workflows/core";
import { listOf, pick, textOf, wordsOf } from "./format.ts";

/** A run or a child run. */
interface Scope {
  calls: readonly ShownCall[];
  records?: readonly ShownRecord[];
}

export interface Round {
  number: string;
  /** The commits that its change lies between. `to` is empty when the implementer changed nothing. */
  from: string;
  to: string;
  /** The patches that its review got. */
  file?: string;
  fixFile?: string;
  /** What the implementer and the reviewer said of it. */
  reply?: string;
  review?: string;
  /** What decided it, with the call in which that happened. */
  verdicts: { word: string; call?: ShownCall }[];
  /** Why it was sent back. */
  reasons: { title: string; text: string; open: boolean }[];
}

export interface Judgement {
  /** Given where there are several judgements. */
  round?: string;
  score?: Json;
  answers: Json[];
  findings: Json[];
  error?: string;
  call?: ShownCall;
}

export interface ShipFacts {
  subject?: string;
  /** The work item, and the plan that the implementer got. */
  item?: string;
  plan?: string;
  /** The latest run of the check on the change. */
  check?: { command: string; passed: boolean; call?: ShownCall };
  rounds: Round[];
  judgements: Judgement[];
}

/** In characters. The call has the rest. */
const CHECK_TAIL = 4000;
const STAGED = new Set(["round", "check", "change", "review", "sent-back", "judge"]);
const SENDERS: Readonly<Record<string, string>> = {
  gate: "The gate",
  hook: "A Git hook",
  check: "The check",
  fresh: "The check in a fresh checkout",
  judge: "The judge",
};

function checkReason(code: Json | undefined, output: Json | undefined): Round["reasons"][number] {
  return { title: `The check exited with code ${textOf(code)}`, text: textOf(output).slice(-CHECK_TAIL), open: false };
}

function reviewReason(text: Json | undefined): Round["reasons"][number] {
  return { title: "What the reviewer asked for", text: textOf(text), open: true };
}

/** `undefined` unless the script has used the stages. Any script may record anything, so no shape is assumed. */
export function recordedShip({ calls, records = [] }: Scope): ShipFacts | undefined {
  const of = (kind: string, among = records): ShownRecord[] => among.filter((record) => record.kind === kind);
  const staged = records.filter(({ kind, data }) => STAGED.has(kind) && pick(data, "round") !== undefined);
  // A landing has no plan, and starts from the commit that it replays onto.
  const startOf = ({ kind, data }: ShownRecord): Json | undefined =>
    kind === "plan" ? pick(data, "start") : kind === "replay" ? pick(data, "onto") : undefined;
  const plans = records.filter((record) => startOf(record) !== undefined);
  if (plans.length + staged.length === 0) return undefined;

  /** The call that a record reports on: the last of its sort to end before it, in its phase. */
  const source = ({ at, phase }: ShownRecord, fits: (call: ShownCall) => boolean): ShownCall | undefined =>
    calls.findLast((call) => call.phase === phase && call.endedAt !== undefined && call.endedAt <= at && fits(call));
  const turnOf = (record: ShownRecord): ShownCall | undefined => source(record, (call) => hasRole(call, "turn"));
  const checkOf = (record: ShownRecord): ShownCall | undefined =>
    source(record, (call) => traitsOf(call).result === "outcome");

  function round(own: ShownRecord[]): Round {
    const [first] = own as [ShownRecord];
    const last = (kind: string): Json | undefined => of(kind, own).at(-1)?.data;
    const text = (value: Json | undefined): string => (typeof value === "string" ? value : "");
    const change: Json = Object.assign({}, ...of("change", own).map(({ data }) => data));
    const plan = plans.findLast(({ at }) => at <= first.at);
    const found: Round = {
      number: textOf(pick(first.data, "round")),
      from: text(pick(change, "from") ?? pick(last("round"), "from") ?? (plan && startOf(plan))),
      to: text(pick(change, "to") ?? pick(last("round"), "head")),
      file: text(pick(change, "file")),
      fixFile: text(pick(change, "fix", "file")),
      reply: wordsOf(pick(last("round"), "reply")),
      verdicts: [],
      reasons: [],
    };
    const check = of("check", own).findLast(({ data }) => pick(data, "passed") === false);
    if (check) {
      found.verdicts.push({ word: "check failed", call: checkOf(check) });
      found.reasons.push(checkReason(pick(check.data, "code"), pick(check.data, "output")));
    }
    const [review] = of("review", own);
    if (review) {
      const [verdict, asked] = [pick(review.data, "verdict"), pick(last("review"), "text")];
      found.verdicts.push({ word: textOf(verdict), call: source(review, ({ result }) => result === verdict) });
      if (verdict !== "SHIP" && asked) found.reasons.push(reviewReason(asked));
      const whole = wordsOf(pick(review.data, "text"));
      if (verdict === "SHIP" || whole !== asked) found.review = whole;
    }
    for (const { data } of of("sent-back", own)) {
      const by = textOf(pick(data, "by"));
      if (by === "check" && check) continue;
      found.verdicts.push({ word: "sent back" });
      const title = `${Object.hasOwn(SENDERS, by) ? SENDERS[by] : by} sent it back`;
      found.reasons.push({ title, text: textOf(pick(data, "reason")), open: true });
    }
    return found;
  }

  // A script may plan and ship several items, each with rounds of its own.
  const key = (record: ShownRecord): string =>
    `${plans.findLastIndex((plan) => records.indexOf(plan) < records.indexOf(record))} ${textOf(pick(record.data, "round"))}`;
  const groups = Map.groupBy(
    staged.filter(({ kind }) => kind !== "judge"),
    key,
  );
  const judged = of("judge", staged);
  const checked = of("check", staged).at(-1);
  const call = checked && checkOf(checked);
  const command = textOf(pick(call?.result, "command") ?? call?.label);
  return {
    check: checked && { command, passed: pick(checked.data, "passed") === true, call },
    subject: plans[0] && textOf(pick(plans[0].data, "subject")),
    item: wordsOf(pick(plans[0]?.data, "item")),
    // In place of a plan, a revision has the request.
    plan: of("revision").length > 0 ? undefined : wordsOf(pick(plans[0]?.data, "handoff")),
    // Round 0 is a replay that no agent has touched, of which there is nothing to say if it passed.
    rounds: [...groups.values()].map(round).filter(({ number, verdicts }) => number !== "0" || verdicts.length > 0),
    judgements: judged.map((record) => ({
      round: judged.length > 1 ? textOf(pick(record.data, "round")) : undefined,
      score: pick(record.data, "score"),
      answers: listOf(pick(record.data, "answers")),
      findings: listOf(pick(record.data, "findings")),
      error: textOf(pick(record.data, "error")),
      call: turnOf(record),
    })),
  };
}

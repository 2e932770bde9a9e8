// The fields of a result that mean something to us. Any script may return them, so one of another type does not count.
import { isObject, type Json, type JsonObject } from "./json.ts";

export interface Evidence {
  base?: "passed" | "failed";
  fresh?: "passed" | "failed";
  oldTests?: "unchanged" | "passed" | "failed" | "weakened" | "unknown";
  newTests?: "none" | "fail-on-base" | "do-not-build" | "pass-on-base" | "unknown";
  flaky?: boolean;
  tests?: TestFacts;
  mutants?: Mutants;
  weakenings?: Weakening[];
}

/** What the reports of the base and of the change say. A list has at most its first 20 names. */
export interface TestFacts {
  /** How many ran. */
  before?: number;
  after: number;
  gone?: string[];
  skipped?: string[];
  /** The new tests that fail on the old code, and those that do not build or load there. */
  failOnBase?: { name: string; message: string }[];
  notOnBase?: string[];
}

export interface Mutants {
  tried: number;
  caught: number;
  survivors: { path: string; line: number; change: string }[];
  /** The files in which the tests notice none. */
  unnoticed?: string[];
  untried?: { count: number; why: string }[];
}

export interface Weakening {
  path: string;
  line: number;
  /** Completes "the change …". */
  what: string;
  text: string;
  /** It weakens a test. */
  ofTests?: boolean;
  /** It is an edit of settings that is not known to loosen them. */
  isMild?: boolean;
}

export interface Finding {
  /** What else was said of the same problem. */
  also?: string[];
  /** From the top of the repository. */
  file: string;
  line: number;
  message: string;
  by: string;
  blocking: boolean;
}

export interface Result {
  status?: string;
  reason?: string;
  /** Of a landing, `remote` means that it takes no push to the base. */
  stoppedBy?: string;
  subject?: string;
  summary?: string;
  /** The branch that has the work, if that is not the run's own. With `null`, there is none. */
  branch?: string | null;
  head?: string;
  /** The branch with the rounds of a revision or a mend that stopped. */
  attempt?: string;
  /** What a revision was asked for, and the commit that it replaced. */
  request?: string;
  previous?: string;
  pr?: string;
  rounds?: number;
  score?: number;
  judgeError?: string;
  /** The check, and whether it passed on the commit in a fresh checkout. */
  check?: string;
  checked?: boolean;
  evidence?: Evidence;
  /** The choices that the item left open, and what the reviewers suspected and could not show. */
  assumptions?: string[];
  suspicions?: string[];
  /** Of an item that its planner has ended: why, and for a split the items that it proposes in its place. */
  endedAs?: "decision" | "split" | "done";
  parts?: string[];
  /** The failing tests that `--known-failures` has excused. */
  knownFailures?: string[];
  /** The commands of the last reviewer. */
  reviewerRan?: string[];
  /** The judge's are lines of text. */
  findings?: (string | Partial<Finding>)[];
  fixed?: Partial<Finding>[];
  warnings?: string[];
  followUps?: string[];
  /** What the stages hand on to the next revision. */
  memory?: string[];
  requests?: string[];
  context?: string[];
  taken?: string[];
  ownFiles?: string[];
  items?: ItemResult[];
  /** The items that were planned and never started. */
  queue?: string[];
  /** Of a landing: how it went for each change. */
  runs?: (Result & { runId?: string })[];
}

export interface ItemResult extends Result {
  /** The same in every run that has this item. Only an item that is a change of its own has one. */
  id?: string;
  name?: string;
  after?: string[];
  startsFrom?: string;
  /** Triage has found that the base does what it asks for. */
  wasDone?: boolean;
  runId?: string;
  tokens?: number;
  cost?: number;
  issue?: { number?: number; url?: string };
  /** Only of an item whose commit is offered. */
  result?: Result;
}

/** A type's name, the schema of a list's entries, an object's fields, or a function that gives any of several schemas. */
type Schema = "string" | "number" | "boolean" | "null" | [Schema] | { [field: string]: Schema } | (() => Schema[]);
type Fields<T> = Record<keyof T, Schema>;

const FINDING: Fields<Finding> = {
  file: "string",
  line: "number",
  message: "string",
  by: "string",
  blocking: "boolean",
  also: ["string"],
};
const AT = { path: "string", line: "number" } as const;
const EVIDENCE: Fields<Evidence> = {
  ...{ base: "string", fresh: "string", oldTests: "string", newTests: "string", flaky: "boolean" },
  tests: {
    ...{ before: "number", after: "number", gone: ["string"], skipped: ["string"], notOnBase: ["string"] },
    failOnBase: [{ name: "string", message: "string" }],
  },
  mutants: {
    ...{ tried: "number", caught: "number", survivors: [{ ...AT, change: "string" }], unnoticed: ["string"] },
    untried: [{ count: "number", why: "string" }],
  },
  weakenings: [{ ...AT, what: "string", text: "string", ofTests: "boolean", isMild: "boolean" }],
};
const RESULT: Fields<Result> = {
  ...{ status: "string", reason: "string", subject: "string", stoppedBy: "string", summary: "string", pr: "string" },
  ...{ branch: () => ["string", "null"], head: "string", attempt: "string", request: "string", previous: "string" },
  ...{ rounds: "number", score: "number", judgeError: "string", check: "string", checked: "boolean" },
  ...{
    evidence: EVIDENCE,
    endedAs: "string",
    parts: ["string"],
    knownFailures: ["string"],
    reviewerRan: ["string"],
    assumptions: ["string"],
    suspicions: ["string"],
  },
  ...{ findings: [() => ["string", FINDING]], fixed: [FINDING], warnings: ["string"], followUps: ["string"] },
  ...{ memory: ["string"], requests: ["string"], context: ["string"], taken: ["string"], ownFiles: ["string"] },
  ...{ items: [() => [ITEM]], queue: ["string"], runs: [() => [{ ...RESULT, runId: "string" }]] },
};
const ITEM: Fields<ItemResult> = {
  ...{ ...RESULT, id: "string", name: "string", after: ["string"], startsFrom: "string", runId: "string" },
  ...{
    wasDone: "boolean",
    tokens: "number",
    cost: "number",
    issue: { number: "number", url: "string" },
    result: RESULT,
  },
};

export function resultOf(value: Json | undefined): Result {
  return (fitting(RESULT, value) ?? {}) as Result;
}

export function itemResultOf(value: Json | undefined): ItemResult {
  return (fitting(ITEM, value) ?? {}) as ItemResult;
}

function fitting(schema: Schema, value: Json | undefined): Json | undefined {
  const isKnown = (one: Json | undefined): one is Json => one !== undefined;
  if (value === undefined) return undefined;
  if (typeof schema === "string") return (value === null ? "null" : typeof value) === schema ? value : undefined;
  if (typeof schema === "function")
    return schema()
      .map((one) => fitting(one, value))
      .find(isKnown);
  if (Array.isArray(schema))
    return Array.isArray(value) ? value.map((one) => fitting(schema[0], one)).filter(isKnown) : undefined;
  if (!isObject(value)) return undefined;
  const fields = Object.entries(schema).map(([name, inner]) => [name, fitting(inner, value[name])] as const);
  return Object.fromEntries(fields.filter(([, one]) => isKnown(one))) as JsonObject;
}

/** The results whose commits it offers: those of its items, or else its own. */
export function offeredIn(result: Result): (Result & { name?: string })[] {
  const inner = result.items?.flatMap(({ name, result }) => (result ? { ...result, name } : [])) ?? [];
  return inner.length > 0 ? inner : [result];
}

export function followUpsOf(result: Result): string[] {
  const ofItems = (result.items ?? []).flatMap(({ name, result: own }) =>
    (own?.followUps ?? []).map((text) => [text, (name ?? own?.subject) ? `${name ?? own?.subject}: ${text}` : text]),
  );
  const others = (result.followUps ?? []).filter((text) => !ofItems.flat().includes(text));
  return [...new Set([...ofItems.map(([, named]) => named as string), ...others])];
}

/** As one line that starts with its place. */
function findingText(finding: NonNullable<Result["findings"]>[number]): string {
  if (typeof finding !== "string") return `${finding.file}:${finding.line} ${finding.message}`;
  return finding.replace(/^[1-8] FAIL /, "");
}

/** A reason to read a change before it lands. One that `blocks` keeps it from landing without force. */
export interface Doubt {
  kind:
    | "score"
    | "unchecked"
    | "unjudged"
    | "warning"
    | "finding"
    | "assumption"
    | "suspicion"
    | "revision"
    | "edited"
    | "after";
  text: string;
  blocks: boolean;
}

export function doubtsOf(result: Result): Doubt[] {
  const offered = offeredIn(result);
  const { judgeError } = offered.find((one) => one.judgeError !== undefined) ?? {};
  const { warnings = [] } = result;
  // A script need not warn of a bad fact. Where it does, that is said once, in its words.
  const said = (topic: RegExp, text: string): string => warnings.find((one) => topic.test(one)) ?? text;
  const facts: [Doubt["kind"], string | false | undefined][] = [
    ["score", offered.some(({ score }) => score === 0) && said(/scored it 0/, "the judge scored it 0")],
    [
      "unchecked",
      offered.some(({ checked, knownFailures }) => checked === false && !knownFailures) &&
        said(/Checked/, "the check did not pass in a fresh checkout"),
    ],
    ["unjudged", judgeError && said(/judge failed/, `the judge failed, so the change has no score: ${judgeError}`)],
  ];
  const others = warnings.filter((text) => !facts.some(([, known]) => known === text));
  const left = offered.flatMap(({ name, findings = [], assumptions = [], suspicions = [] }) => {
    const of = (kind: Doubt["kind"], start: string, texts: string[]) =>
      texts.map((text) => [kind, `${name ? `${name}: ` : ""}${start}${text}`] as const);
    return [
      ...of("finding", "", findings.map(findingText)),
      ...of("assumption", "it assumes: ", assumptions),
      ...of("suspicion", "the reviewer doubts: ", suspicions),
    ];
  });
  return [...facts, ...left, ...others.map((text) => ["warning", text] as const)].flatMap(([kind, text]) =>
    text ? { kind, text, blocks: kind === "score" || kind === "unchecked" } : [],
  );
}
/** Whether work that ended so did all that was asked. `exit` is its workflow's table of exit codes, if that is known. */
export function isSuccess({ status = "" }: Result, exit: Record<string, number> = {}): boolean {
  return Object.hasOwn(exit, status) ? exit[status] === 0 : !["blocked", "stopped", "failed"].includes(status);
}

// Files run without a type check, so a misspelt option would otherwise be dropped in silence.
import type { FlowNode } from "./types.ts";

const STEP = ["name", "description", "input", "output", "retry", "maxDurationMs", "optional"];
const AGENT = ["prompt", "model", "asks", "background", "maxOutputRepairs", "maxTokens", "resumable"];

const KNOWN = {
  function: [...STEP, "run"],
  agent: [...STEP, ...AGENT],
  questionnaire: ["name", "description", "output", "questionnaire"],
  interactive: ["name", "description", "input", "request", "output", "buildRequest", "render"],
  workflow: ["name", "description", "input", "defaultModel", "maxConcurrency"],
  loop: ["name", "maxIterations"],
  foreach: ["name", "concurrency", "feedback"],
  named: ["name"],
  retry: ["maxRetry", "backoffMs"],
} satisfies Record<string, string[]>;

/** Other libraries' words for our options, which look nothing like them. */
const SYNONYMS: [RegExp, string][] = [
  [/^time|^deadline/i, "maxDurationMs"],
  [/^delay/i, "backoffMs"],
  [/^schema$/i, "output"],
  [/^(execute|handler)$/i, "run"],
];

// A symbol stays out of the definitions' types and JSON, and survives a spread. Two copies of this package agree on it.
const UNKNOWN = Symbol.for("@workflows/core/unknown-options");

/** To be spread into a node, which then remembers the options that mean nothing to it. */
export function noteUnknown(kind: keyof typeof KNOWN, options: object | undefined, outer?: FlowNode): object {
  const { retry } = Object(options) as { retry?: unknown };
  const inRetry = (KNOWN[kind] as string[]).includes("retry") ? unknownIn(retry, KNOWN.retry, "retry.") : [];
  const all = [...(outer ? unknownOptions(outer) : []), ...unknownIn(options, KNOWN[kind], ""), ...inRetry];
  return all.length > 0 ? { [UNKNOWN]: all } : {};
}

/** The step, remembering what `.then()` was given after it. */
export function noteSecondArgument(step: FlowNode, second: unknown): FlowNode {
  const { kind, name } = Object(second) as Partial<FlowNode>;
  const given = kind
    ? name
    : typeof second === "object"
      ? Object.keys(second ?? {}).join(", ")
      : `(a ${typeof second})`;
  if (!given || !step) return step;
  const text = `${given}, in a second argument to .then(); put options into the step, and give each step its own .then()`;
  return Object.assign({ ...step }, { [UNKNOWN]: [...unknownOptions(step), text] });
}

/** For each, its name and the remedy. */
export function unknownOptions(node: FlowNode): string[] {
  return (node as { [UNKNOWN]?: string[] })[UNKNOWN] ?? [];
}

function unknownIn(options: unknown, known: readonly string[], prefix: string): string[] {
  const given = typeof options === "object" ? Object.keys(options ?? {}) : [];
  // A step may be made from the spread of another.
  const unknown = given.filter((name) => name !== "kind" && !known.includes(name));
  return unknown.map((name) => {
    const meant = nearest(name, known);
    return `${prefix}${name}; ${meant ? `did you mean ${prefix}${meant}?` : `its options are ${known.join(", ")}`}`;
  });
}

/** The name that shares the largest part of its pairs of letters, if any is alike at all. */
function nearest(name: string, known: readonly string[]): string | undefined {
  const synonym = SYNONYMS.find(([pattern, meant]) => pattern.test(name) && known.includes(meant));
  if (synonym) return synonym[1];
  const pairs = (word: string): Set<string> =>
    new Set([...` ${word}`].map((_, at) => ` ${word} `.toLowerCase().slice(at, at + 2)));
  const own = pairs(name);
  const scores = known
    .map(pairs)
    .map((other) => (2 * [...own].filter((pair) => other.has(pair)).length) / (own.size + other.size));
  const best = Math.max(...scores);
  return best >= 0.3 ? known[scores.indexOf(best)] : undefined;
}

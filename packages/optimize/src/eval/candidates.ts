import { OptimizeError } from "../errors.ts";

export interface Contender {
  name: string;
  workflow: string;
  model?: string;
  /** The folder of `--prompts`. */
  prompts?: string;
  /** The arguments of its workflow, which hands them to the stages. */
  options: Record<string, unknown>;
}

interface Value {
  expected: string;
  read(text: string): unknown;
}

const BARE = "builtin:bare";
const MODEL = /^[^/\s-][^/\s]*\/\S+$/;
const WORD = /(?:[^\s"'“”]+|"[^"]*"|'[^']*'|“[^”]*”)+/g;

const number = (expected: string, pattern: RegExp): Value => ({
  expected,
  read: (text) => (pattern.test(text) ? Number(text) : undefined),
});
const TEXT: Value = { expected: "some text", read: (text) => text };
const COUNT = number("a whole number", /^\d{1,9}$/);

/** The options of `ship` that two runs of one `eval` can differ in. A switch has no value. */
const OPTIONS: Record<string, Value | null> = {
  model: { expected: "a model, as <provider>/<id>", read: (text) => MODEL.exec(text)?.[0] },
  workflow: TEXT,
  prompts: TEXT,
  check: TEXT,
  protect: TEXT,
  rounds: number("a positive integer", /^[1-9]\d{0,8}$/),
  mutants: COUNT,
  "check-retries": COUNT,
  "min-score": number("a number from 0 to 1", /^(0|0?\.\d+|1(\.0*)?)$/),
  quick: null,
  evidence: null,
  "known-failures": null,
  "require-judge": null,
};

export function readCandidates(texts: readonly string[] = []): Contender[] {
  const all = (texts.length > 0 ? texts : ["ship"]).map(readCandidate);
  const twice = all.find(({ name }, index) => all.findIndex((other) => other.name === name) < index);
  if (twice) throw bad(twice.name, "another candidate has this name; give each its own, as in again=ship");
  return all;
}

/** `name=words` or `name: words`. Without a name, the words are the name too. */
function readCandidate(given: string): Contender {
  const text = given.trim();
  const [, name = text, rest = text] =
    /^((?:(?!(?:^|\s)--)[^=:/])+?)\s*(?:=|:(?=\s|[^:\s]+\/|--))\s*(.*)$/s.exec(text) ?? [];
  if (rest.replace(WORD, "").trim()) throw bad(name, "a quote is not closed");
  const words = (rest.match(WORD) ?? []).map((word) => word.replace(/"([^"]*)"|'([^']*)'|“([^”]*)”/g, "$1$2$3"));
  if (words.length === 0)
    throw bad(name || '""', "it is empty; give ship, bare, a model or options, as in quick=--quick");

  const values: Record<string, unknown> = {};
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const plain = MODEL.test(word)
      ? `--model=${word}`
      : /^(ship|bare)$/i.test(word)
        ? `--workflow=${word.toLowerCase()}`
        : word;
    const [, negated, flag = "", inline] = /^--(no-)?([a-z-]+)(?:=(.*))?$/s.exec(plain) ?? [];
    const value = Object.hasOwn(OPTIONS, flag) ? OPTIONS[flag] : undefined;
    if (value === undefined || (negated && value) || (!value && inline !== undefined)) {
      const known = Object.keys(OPTIONS).map((one) => `--${one}`);
      throw bad(
        name,
        `cannot use ${word}; write <name>=, and then ship, bare, <provider>/<id> or any of ${known.join(", ")}`,
      );
    }
    const typed = value ? (inline ?? words.shift()) : "";
    const read = !value ? !negated : typed === undefined ? undefined : value.read(typed);
    if (read === undefined) throw bad(name, `--${flag} must be ${value?.expected}`);
    const key = flag === "require-judge" ? flag : flag.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
    if (key in values && key !== "protect") throw bad(name, `it gives its ${flag} twice`);
    values[key] = key === "protect" ? [values.protect ?? [], read].flat() : read;
  }
  const { workflow = "ship", model, prompts, ...options } = values as Partial<Contender>;
  return { name, workflow: workflow === "bare" ? BARE : workflow, model, prompts, options };
}

function bad(name: string, problem: string): OptimizeError {
  return new OptimizeError("bad-option", `--candidate ${name}: ${problem}`);
}

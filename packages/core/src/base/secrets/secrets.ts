import { isObject } from "../json.ts";
import { stripVTControlCharacters } from "../on-demand.ts";
import { isCommon } from "./common.ts";
import { passwordsIn, type Secret, tokensIn } from "./formats.ts";
import { inAssignments } from "./sources.ts";

/** The fields that hold the start of a longer text, and so may end in the start of a secret. */
const CUT_FIELDS: ReadonlySet<string> = new Set(["label", "description"]);
const CUT_FROM_CHARS = 60;
/** The longest start of a secret that may show at such a cut. */
const HARMLESS_CHARS = 3;
/** The search finds a value by this much of its start, so that a long one does not make a long pattern. */
const START_CHARS = 6;

/** The secrets whose values are known, and the search for them and for those that show by their shape. */
export class Secrets {
  /** By value. */
  readonly #names: Map<string, string>;
  #search?: { pattern: RegExp; byStart: Map<string, string[]> };

  /** It starts with what `base` knows now. */
  constructor(base?: Secrets) {
    this.#names = new Map(base ? base.#names : []);
    this.#search = base ? base.#searcher() : undefined;
  }

  /** Also learns each value as a JSON string, an address and Base64 spell it. */
  add(secrets: readonly Secret[]): this {
    for (const { name, value } of secrets) {
      if (this.#names.has(value) || value.length < START_CHARS) continue;
      const base64 = Buffer.from(value).toString("base64");
      // The last characters depend on what follows the value, such as the newline of `echo`.
      const encoded = base64.slice(0, Math.floor(Buffer.byteLength(value) / 3) * 4);
      const spellings = [value, JSON.stringify(value).slice(1, -1), encodeURIComponent(value.toWellFormed()), encoded];
      for (const spelling of spellings) if (!this.#names.has(spelling)) this.#names.set(spelling, name);
      this.#search = undefined;
    }
    return this;
  }

  /** Every spelling of every value, with its name. */
  get known(): ReadonlyMap<string, string> {
    return this.#names;
  }

  /** What a file or a commit message must not hold. */
  find(text: string): Secret[] {
    const known = this.#spans(text).map(({ name, value }) => ({ name, value }));
    const passwords = passwordsIn(text).filter(({ local, value }) => !local && !isCommon(value));
    const shaped = [...tokensIn(text), ...passwords].filter(({ value }) => !this.#names.has(value));
    return [...new Map([...known, ...shaped].map((secret) => [secret.value, secret])).values()];
  }

  /** A text, or a JSON value, with `[masked NAME]` in the place of each secret. A text keeps its number of lines. */
  mask<T>(value: T): T {
    const all = [...textsOf(value, new Set())].map(withoutColour).join("\n\0\n");
    const passwords = passwordsIn(all).filter((password) => !isCommon(password.value));
    const shaped = [...inAssignments(all), ...tokensIn(all).flatMap(withLines), ...passwords];
    const secrets = shaped.length > 0 ? new Secrets(this).add(shaped) : this;
    if (secrets.#names.size === 0) return value;
    return mapTexts(value, "", (text, field) => {
      const masked = secrets.#replace(text);
      // A terminal would join the parts of a secret that `grep --color` has split.
      const plain = withoutColour(masked);
      const whole = plain !== masked && secrets.#spans(plain).length > 0 ? secrets.#replace(plain) : masked;
      return CUT_FIELDS.has(field) && text.length >= CUT_FROM_CHARS ? secrets.#replaceEnd(whole) : whole;
    });
  }

  #searcher(): { pattern: RegExp; byStart: Map<string, string[]> } {
    if (this.#search) return this.#search;
    const longestFirst = [...this.#names.keys()].sort((a, b) => b.length - a.length);
    const byStart = Map.groupBy(longestFirst, (value) => value.slice(0, START_CHARS));
    const starts = [...byStart.keys()].map((start) => start.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
    this.#search = { pattern: new RegExp(starts.join("|") || "(?!)", "g"), byStart };
    return this.#search;
  }

  /** Two may overlap, but none lies inside another. */
  #spans(text: string): (Secret & { start: number; end: number })[] {
    const { pattern, byStart } = this.#searcher();
    const spans: (Secret & { start: number; end: number })[] = [];
    pattern.lastIndex = 0;
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const start = match.index;
      pattern.lastIndex = start + 1;
      const value = byStart.get(match[0])?.find((one) => text.startsWith(one, start));
      if (value === undefined || start + value.length <= (spans.at(-1)?.end ?? 0)) continue;
      spans.push({ name: this.#names.get(value) as string, value, start, end: start + value.length });
    }
    return spans;
  }

  #replace(text: string): string {
    let [masked, done] = ["", 0];
    for (const { name, value, start, end } of this.#spans(text)) {
      masked += `${text.slice(done, start)}[masked ${name}]${value.replace(/[^\n]+/g, "")}`;
      done = end;
    }
    return masked + text.slice(done);
  }

  #replaceEnd(text: string): string {
    const cut = text.replace(/(?:…|\.{3})$/, "");
    for (let start = Math.max(0, cut.length - 200); start < cut.length - HARMLESS_CHARS; start++) {
      const end = cut.slice(start);
      for (const [value, name] of this.#names)
        if (value.startsWith(end)) return `${cut.slice(0, start)}[masked ${name}]`;
    }
    return text;
  }
}

function withoutColour(text: string): string {
  return text.includes("\u001b") ? stripVTControlCharacters(text) : text;
}

/** The lines of a private key are also found one by one, whatever stands before each. */
function withLines({ name, value }: Secret): Secret[] {
  const lines = value.includes("\n") ? (value.match(/[A-Za-z\d+/=]{16,}/g) ?? []) : [];
  return [value, ...lines].map((one) => ({ name, value: one }));
}

function textsOf(value: unknown, texts: Set<string>): Set<string> {
  if (typeof value === "string") texts.add(value);
  else if (Array.isArray(value)) for (const item of value) textsOf(item, texts);
  else if (isObject(value)) for (const key of Object.keys(value)) textsOf(value[key], texts.add(key));
  return texts;
}

/** Changes every text in a JSON value, the keys too. `field` is the key that a text stands under. */
function mapTexts<T>(value: T, field: string, change: (text: string, field: string) => string): T {
  if (typeof value === "string") return change(value, field) as T;
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, field, change)) as T;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [change(key, ""), mapTexts(item, key, change)]),
  ) as T;
}

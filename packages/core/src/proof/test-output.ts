// What the output of a check shows, for the runners that write no report and for a build that fails.
import { StringDecoder } from "node:string_decoder";
import { stripVTControlCharacters } from "../base/on-demand.ts";
import type { Tests } from "../base/script-api/git.ts";

const DOES_NOT_BUILD = new RegExp(
  [
    /undefined reference to|Undefined symbols|^\S+:\d+(:\d+)?: (fatal )?error: /,
    /^error: could not compile|\[(build|setup) failed\]|COMPILATION ERROR|\berror (TS|CS)\d+:/,
    /^E? *(ImportError|ModuleNotFoundError|IndentationError|LoadError)\b|^\W*SyntaxError\b|PHP Parse error/,
    /ERR_MODULE_NOT_FOUND|Cannot find (module|package)|does not provide an export named|Failed to resolve import/,
  ]
    .map(({ source }) => source)
    .join("|"),
);
/** A runner's total. Its first number is that of the tests that ran. */
const TOTALS = [
  /^test result: \w+\. (\d+) passed/,
  /^(?:#|ℹ) pass +(\d+)$/,
  /^Ran (\d+) tests? in /,
  /^ +(\d+) passing \(/,
  /^(\d+) examples?, \d+ failures?/,
  /Tests run: (\d+), Failures/,
  /^ *Tests:? +(?:.*\D)?(\d+) passed/,
  /^=* ?(?:.*\D)?(\d+) passed.* in [\d.]+s/,
];
const RAN_NONE =
  /^No tests? (files )?found|^No tests were found|^ok .*\[no tests to run\]$|^\? .*\[no test files\]$|^ *Tests:? +\d+ skipped( \(|,) ?\d+|^=* ?\d+ skipped(, \d+ \w+)* in [\d.]+s/;
const GO_RAN = /^ok \s*\S+\s+([\d.]+s|\(cached\))(\s+coverage.*)?$/;
/** Cargo has no report, and names each test. */
const CARGO_TEST = /^test (.+?)(?: \(line \d+\))?(?: - [\w ]+)? \.\.\. (ok|FAILED|ignored)\b/;
const LONGEST_LINE = 4000;

export class TestOutput {
  doesNotBuild = false;
  readonly #decoder = new StringDecoder();
  readonly #named: Tests = { passed: [], skipped: [], failed: [] };
  #rest = "";
  #ran?: number;
  #panicked?: string;
  readonly #messages = new Map<string, string>();

  add(chunk: Buffer): void {
    const lines = (this.#rest + this.#decoder.write(chunk)).split("\n");
    this.#rest = (lines.pop() as string).slice(0, LONGEST_LINE);
    for (const line of lines) this.#read(stripVTControlCharacters(line.slice(0, LONGEST_LINE)).trimEnd());
  }

  /** A runner has said that it ran none, and no other that it ran some. */
  get ranNone(): boolean {
    return this.#ran === 0;
  }

  get tests(): Tests | undefined {
    const { passed, skipped, failed } = this.#named;
    const told = failed.map(({ name }) => ({ name, message: this.#messages.get(name) ?? "" }));
    return passed.length + skipped.length + failed.length > 0 ? { passed, skipped, failed: told } : undefined;
  }

  #read(line: string): void {
    this.doesNotBuild ||= DOES_NOT_BUILD.test(line);
    const total = TOTALS.map((pattern) => pattern.exec(line)?.[1]).find(Boolean);
    if (total || GO_RAN.test(line) || RAN_NONE.test(line))
      this.#ran = (this.#ran ?? 0) + Number(total ?? GO_RAN.test(line));
    const [, name, ending] = CARGO_TEST.exec(line) ?? [];
    if (name && ending === "FAILED") this.#named.failed.push({ name, message: "" });
    else if (name) this.#named[ending === "ok" ? "passed" : "skipped"].push(name);
    if (this.#panicked) this.#messages.set(this.#panicked, line.slice(0, 300));
    this.#panicked = /^thread '(.+?)'.* panicked at .*:$/.exec(line)?.[1];
  }
}

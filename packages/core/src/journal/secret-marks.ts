// A run is read later, by a process that may have none of its variables or files. So the first entry that holds a secret
// is saved together with a mark that points at it. A mark has no value and no hash, and a secret that the run never
// came across gets none.
import type { NewEntry, Store } from "@workflows/store";
import { isObject, type JsonObject } from "../base/json.ts";
import { isOrdinary } from "../base/secrets/common.ts";
import { passwordsIn, type Secret, tokensIn } from "../base/secrets/formats.ts";
import { Secrets } from "../base/secrets/secrets.ts";
import { inAssignments, inVariables } from "../base/secrets/sources.ts";
import type { SecretMark } from "./entries.ts";
import { readEntries } from "./read.ts";

/** The settings and arguments that are commands. */
const COMMANDS = ["command", "check", "replacedCheck", "install", "setup", "testFiles", "notify"];
/** The entries that hold what a user or a script gave. */
const GIVEN: ReadonlySet<string> = new Set(["args", "settings", "call-started"]);

/** Those of this process's environment, and those that the run has marked. */
export function readSecrets(store?: Store): Secrets {
  const secrets = new Secrets().add(inVariables(process.env));
  if (!store) return secrets;
  // A resume saves its settings without marks, and the first release made none.
  const inSettings = readEntries(store, "settings").flatMap(({ data }) => inGiven(data));
  return secrets.add([...markedSecrets(store), ...inSettings]);
}

/** Learns the secrets in what is about to be saved, and adds the marks that are due. */
export class SecretMarker {
  readonly secrets: Secrets;
  readonly #marked: Set<string>;

  /** Without a store, it is for the first entries of a new one. */
  constructor(store?: Store) {
    this.secrets = readSecrets(store);
    this.#marked = new Set(store ? markedSecrets(store).map(({ value }) => value) : []);
  }

  /** Save the result in one append, so that no reader sees a value without its mark. */
  withMarks(entries: readonly NewEntry[]): NewEntry[] {
    for (const { type, data, detail } of entries) {
      if (GIVEN.has(type)) this.secrets.add(inGiven(detail === undefined ? data : JSON.parse(detail)));
    }
    const all = [...entries];
    if (this.secrets.known.size === this.#marked.size) return all;
    for (const [index, { type, data, detail = "" }] of entries.entries()) {
      const fields = Object.entries(isObject(data) ? data : {});
      const parts = fields.map(([field, value]) => ({ at: { type, field }, text: JSON.stringify(value) ?? "" }));
      for (const { at, text } of [...parts, { at: undefined, text: detail }]) {
        for (const { name, start, end } of this.#unmarkedIn(text)) {
          const mark: SecretMark = { name, back: all.length - index, inData: at, start, end };
          all.push({ type: "secret", data: mark });
        }
      }
    }
    return all;
  }

  *#unmarkedIn(json: string): Generator<{ name: string; start: number; end: number }> {
    for (const [value, name] of this.secrets.known) {
      if (value.length > json.length || this.#marked.has(value)) continue;
      const spelled = JSON.stringify(value).slice(1, -1);
      const start = json.indexOf(spelled);
      if (start < 0) continue;
      this.#marked.add(value);
      yield { name, start, end: start + spelled.length };
    }
  }
}

/** Those that the run came across. */
export function markedSecrets(store: Store): Secret[] {
  return readEntries(store, "secret").map(({ seq, data: { name, back, inData, start, end } }) => {
    const data = inData && (store.read({ types: [inData.type], after: seq - back - 1 })[0]?.data as JsonObject);
    const json = inData ? JSON.stringify(data?.[inData.field]) : store.detail(seq - back);
    return { name, value: JSON.parse(`"${json?.slice(start, end) ?? ""}"`) };
  });
}

function inGiven(given: unknown): Secret[] {
  if (!isObject(given)) return [];
  const commands = COMMANDS.flatMap((key) => (given[key] ? [[given[key]].flat().join(" ")] : []));
  return [
    ...commands.flatMap((command) => inAssignments(command, { command: true })),
    // The label of a long command may end in the middle of a token, which then has lost its shape.
    ...commands.filter((command) => command.length > 60).flatMap(shapedIn),
    ...inVariables(Object.fromEntries(Object.entries(given).filter(([, value]) => isRandomWord(value)))),
    ...(isObject(given.env) ? inVariables(given.env) : []),
    ...inGiven(given.args),
  ];
}

function shapedIn(command: string): Secret[] {
  return [...tokensIn(command), ...passwordsIn(command).filter(({ value }) => !isOrdinary(value))];
}

/** An argument such as `key` is as often the name of a ticket, so its name alone does not make it a secret. */
function isRandomWord(value: unknown): boolean {
  return typeof value === "string" && /^\S{8,4096}$/.test(value) && !isOrdinary(value);
}

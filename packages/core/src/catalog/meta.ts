import { declaredName, readMeta } from "@workflows/sandbox";
import { describeError, WorkflowError } from "../base/errors.ts";
import { isObject, type Json, type JsonObject } from "../base/json.ts";
import type { SavedFile } from "../journal/saved-inputs.ts";

export interface Argument {
  /** A script cannot declare `json`, which is the type of a typed workflow's input and of `--args`. */
  type:
    | "string"
    | "strings"
    | "number"
    | "boolean"
    | "text"
    | "file"
    | "run"
    | "runs"
    | "change"
    | "backlog"
    | "workflow"
    | "json";
  label: string;
  /** One line for `--help`. */
  description?: string;
  required: boolean;
  /** The argument that makes a required one unnecessary. */
  unless?: string;
  positional: boolean;
  default?: Json;
  /** The JSON Schema of a typed workflow's input. */
  schema?: Json;
}

export interface Meta {
  description?: string;
  args: Record<string, Argument>;
  worktree: boolean;
  /**
   * `false` when nothing runs in its own worktree, which then needs no install and no set-up. `true` when it has none,
   * and takes those and `dir` for its child runs and fresh checkouts.
   */
  setup?: boolean;
  /** Where nobody can be asked for a limit, it does not start without one, `unless` it is given that argument. */
  needsBudget?: { unless?: string };
  /** Exit codes by the `status` of the result. */
  exit: Record<string, number>;
  /** Set for a script that was written for Claude Code. */
  dialect?: "claude";
}

const FITS: Record<string, { test(value: Json): boolean; name: string }> = {
  string: { test: (value) => typeof value === "string", name: "a string" },
  strings: {
    test: (value) => Array.isArray(value) && value.every((one) => typeof one === "string"),
    name: "a list of strings",
  },
  number: { test: (value) => Number.isSafeInteger(value) && (value as number) > 0, name: "a positive integer" },
  boolean: { test: (value) => typeof value === "boolean", name: "true or false" },
  text: { test: (value) => typeof value === "string", name: "a string" },
  file: { test: (value) => typeof value === "string", name: "a string" },
  backlog: { test: (value) => typeof value === "string", name: "a string" },
  workflow: { test: (value) => typeof value === "string", name: "a string" },
  run: { test: () => false, name: "left out for a run" },
  runs: { test: () => false, name: "left out for runs" },
  change: { test: () => false, name: "left out for a change" },
};

const loaded = new WeakMap<SavedFile, Promise<Meta>>();

export function loadMeta(name: string, script: SavedFile): Promise<Meta> {
  const meta = loaded.get(script) ?? load(name, script);
  loaded.set(script, meta);
  return meta;
}

async function load(name: string, { text, file }: SavedFile): Promise<Meta> {
  try {
    const given = (await readMeta(text, file)) ?? {};
    return isObject(given) && "name" in given ? toClaudeMeta(given, text) : toMeta(given);
  } catch (cause) {
    throw new WorkflowError("bad-meta", `${name}: ${describeError(cause).message}`, { cause });
  }
}

function toMeta(given: Json): Meta {
  const meta = fieldsOf(given, "meta", ["description", "args", "worktree", "setup", "needsBudget", "exit"]);
  const worktree = optional<boolean>(meta.worktree, "boolean", "meta.worktree") ?? false;
  const taken = ["json", "help", "prompts", ...(worktree ? ["repo", "base", "start"] : [])];
  const args = Object.entries(fieldsOf(meta.args ?? {}, "meta.args")).map(([name, value]): [string, Argument] => {
    if (taken.includes(name)) throw new Error(`meta.args.${name} has a name that the command uses itself; rename it`);
    if (!/^\p{L}[\p{L}\p{N}_-]*$/u.test(name)) {
      throw new Error(`meta.args has the name ${JSON.stringify(name)}; use a letter, then letters, digits, - or _`);
    }
    return [name, toArgument(name, value)];
  });
  const positional = args.filter(([, argument]) => argument.positional).map(([name]) => name);
  if (positional.length > 1) throw new Error(`at most one argument can be positional, not ${positional.join(" and ")}`);

  const exit = fieldsOf(meta.exit ?? {}, "meta.exit") as Meta["exit"];
  for (const [status, code] of Object.entries(exit)) {
    if (!Number.isInteger(code) || code < 0 || code > 255) throw new Error(`meta.exit.${status} must be 0 to 255`);
  }
  const description = optional<string>(meta.description, "string", "meta.description");
  const setup = optional<boolean>(meta.setup, "boolean", "meta.setup");
  const budget =
    meta.needsBudget === undefined ? undefined : fieldsOf(meta.needsBudget, "meta.needsBudget", ["unless"]);
  return {
    ...{ description, args: Object.fromEntries(args), worktree, exit },
    ...(setup !== undefined && { setup }),
    ...(budget && { needsBudget: { unless: optional<string>(budget.unless, "string", "meta.needsBudget.unless") } }),
  };
}

/** Claude Code may have keys that we do not know of, so only our own are refused. */
function toClaudeMeta(meta: JsonObject, text: string): Meta {
  const ours = ["args", "worktree", "exit"].find((key) => key in meta);
  if (ours) throw new Error(`meta.name marks a Claude Code script, which cannot have meta.${ours}; remove one of them`);
  if (!declaredName(text)) throw new Error('meta.name must be a plain string, such as "review"');
  const optionalFlag = { required: false, positional: false };
  return {
    description: optional<string>(meta.description, "string", "meta.description"),
    args: {
      args: { type: "json", label: "args", ...optionalFlag },
      "token-budget": { type: "number", label: "budget in output tokens", ...optionalFlag },
    },
    worktree: false,
    exit: {},
    dialect: "claude",
  };
}

function toArgument(name: string, given: Json): Argument {
  const path = `meta.args.${name}`;
  const fields = fieldsOf(given, path, ["type", "default", "required", "positional", "label", "description", "unless"]);
  const type = fields.type as Argument["type"];
  if (typeof type !== "string" || !Object.hasOwn(FITS, type))
    throw new Error(`${path}.type must be one of ${Object.keys(FITS).join(", ")}`);
  const positional = optional<boolean>(fields.positional, "boolean", `${path}.positional`) ?? false;
  if (positional && type === "boolean")
    throw new Error(`${path} is a flag without a value, so it cannot be positional`);
  return {
    type,
    label: optional<string>(fields.label, "string", `${path}.label`) ?? name,
    description: optional<string>(fields.description, "string", `${path}.description`),
    required: optional<boolean>(fields.required, "boolean", `${path}.required`) ?? false,
    unless: optional<string>(fields.unless, "string", `${path}.unless`),
    positional,
    default: optional(fields.default, type, `${path}.default`),
  };
}

function fieldsOf(value: Json, path: string, known?: string[]): JsonObject {
  if (!isObject(value)) throw new Error(`${path} must be an object`);
  const unknown = known && Object.keys(value).find((key) => !known.includes(key));
  if (unknown !== undefined) throw new Error(`${path} has the unknown key ${unknown}; use ${known?.join(", ")}`);
  return value;
}

function optional<T extends Json>(value: Json | undefined, type: string, path: string): T | undefined {
  if (value === undefined || FITS[type]?.test(value)) return value as T | undefined;
  throw new Error(`${path} must be ${FITS[type]?.name}`);
}

/** Whether a workflow takes one of the options that are about a worktree. */
export function takesOption({ worktree, setup }: Meta, name: string): boolean {
  return worktree || (setup === true && ["install", "setup", "dir"].includes(name));
}

import { WorkflowError } from "@workflows/core";

export interface Flag {
  /** What the value is called in the usage line. A flag without it takes no value. */
  value?: string;
  description: string;
  /** The heading that `--help` lists it under. Without one, it belongs to the command itself. */
  group?: string;
  required?: boolean;
  /** Left out of the usage line, which would grow too long to read. `--help` still lists it. */
  minor?: boolean;
  /** The command refuses it, and says why, so `--help` leaves it out. */
  refused?: boolean;
  /** Its value in the example of `--help`. */
  sample?: string;
  /** It may be given several times. */
  repeats?: boolean;
  /** Marks our own `--detach`, since a workflow may have an argument of that name. */
  detaches?: boolean;
}

export type Flags = Readonly<Record<string, Flag>>;

export interface Parsed {
  /** Exactly as they were typed. */
  values: Record<string, string | undefined>;
  /** The values of the flags that repeat. */
  lists: Record<string, string[] | undefined>;
  switches: Set<string>;
  positionals: string[];
}

export const JSON_FLAG: Flag = { description: "Print JSON" };
export const RAW_FLAG: Flag = { description: "Do not mask secrets in the result", minor: true };
export const QUEUE_FLAG: Flag = {
  description: "Leave it to a worker of WORKFLOWS_QUEUE, and print the run's ID",
  minor: true,
};

// Work items are prose, so "- fix this" and "--force is ignored" are values. util.parseArgs would take them for flags.
const FLAG = /^(?:--([^\s=-][^\s=]*)(?:=(.*))?|-([a-zA-Z]))$/s;

export function usageError(message: string): WorkflowError {
  // Error usage: A flag or argument is wrong or missing.
  return new WorkflowError("usage", message);
}

export function parseFlags(argv: readonly string[], flags: Flags): Parsed {
  const parsed: Parsed = { values: Object.create(null), lists: {}, switches: new Set(), positionals: [] };
  const words = [...argv];
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    if (word === "--") {
      parsed.positionals.push(...words.splice(0));
      continue;
    }
    const match = FLAG.exec(word);
    if (!match) {
      parsed.positionals.push(word);
      continue;
    }
    const [, name = "", inline] = match;
    if (!Object.hasOwn(flags, name)) throw usageError(`unknown option ${name ? `--${name}` : word}`);
    if (flags[name]?.value === undefined) {
      if (inline !== undefined) throw usageError(`--${name} takes no value`);
      parsed.switches.add(name);
      continue;
    }
    if (name in parsed.values) throw usageError(`--${name} is given twice`);
    const next = words[0];
    if (inline === undefined && (next === undefined || next === "--" || FLAG.test(next))) {
      throw usageError(`--${name} needs a value; write --${name}=<value> for one that looks like a flag`);
    }
    const value = inline ?? (words.shift() as string);
    if (flags[name]?.repeats) parsed.lists[name] = [...(parsed.lists[name] ?? []), value];
    else parsed.values[name] = value;
  }
  return parsed;
}

export function wantsHelp(argv: readonly string[]): boolean {
  const end = argv.indexOf("--");
  return argv.slice(0, end < 0 ? undefined : end).some((word) => word === "--help" || word === "-h");
}

export function flagSyntax(name: string, { value }: Flag): string {
  return value === undefined ? `--${name}` : `--${name} <${value}>`;
}

export function usageLine(syntax: string, flags: Flags): string {
  const shown = Object.entries(flags).filter(([, flag]) => !flag.minor);
  const words = shown.map(([name, flag]) => (flag.required ? flagSyntax(name, flag) : `[${flagSyntax(name, flag)}]`));
  return ["usage: workflows", syntax, ...words].join(" ");
}

/** The one positional argument of a command such as `show <run-id>`. */
export function onlyPositional({ positionals }: Parsed, what: string): string {
  if (positionals.length > 1) throw usageError(`give one ${what}`);
  if (positionals[0] === undefined) throw usageError(`missing ${what}`);
  return positionals[0];
}

export function noPositionals({ positionals }: Parsed): void {
  if (positionals.length > 0) throw usageError(`unexpected argument ${positionals[0]}`);
}

/** The number of a call or a question, with or without the `#` that `show` prints. */
export function numberOf(flag: string, value: string | undefined): number | undefined {
  if (value === undefined) return undefined;
  if (/^#?0*[1-9]\d{0,14}$/.test(value)) return Number(value.replace("#", ""));
  throw usageError(`--${flag} must be a positive integer`);
}

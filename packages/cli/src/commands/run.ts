import {
  type Argument,
  describeWorkflow,
  type NamedOption,
  optionsFrom,
  type StartOptions,
  startRun,
  takesOption,
  type WorkflowInfo,
} from "@workflows/core";
import { drive } from "../attempt/drive.ts";
import type { Command, Context } from "../input/command.ts";
import { type Flag, type Flags, JSON_FLAG, type Parsed, QUEUE_FLAG, RAW_FLAG } from "../input/flags.ts";
import { sampleFor } from "../input/help-example.ts";
import { packages } from "../input/packages.ts";
import { DETACH_FLAG, settingFlags, settingsFrom } from "../input/settings.ts";
import { readArguments } from "../input/workflow-arguments.ts";
import { shellWord } from "../output/print.ts";

export const WORKTREE_FLAGS: Flags = {
  repo: { value: "repo", description: "A repository's path, or its name on GitHub. Default: the current one" },
  base: {
    value: "base",
    description: "The branch, tag or commit to start from. Default: main, or else the default branch",
  },
};

/** A workflow as a command, with the arguments of its `meta`. */
export async function workflowCommand(reference: string): Promise<Command> {
  const workflow = await describeWorkflow(reference, { packages });
  const own = Object.entries(workflow.args);
  const placeholder = own
    .filter(([, argument]) => isWord(argument))
    .map(([, { type, label, required, unless }]) => {
      const word = `<${label}>${type === "runs" ? "…" : ""}`;
      return required && !unless ? ` ${word}` : ` [${word}]`;
    })
    .join("");
  const ours = Object.entries(commonFlags(workflow)).filter(([name]) => !Object.hasOwn(workflow.args, name));

  async function read(parsed: Parsed, context: Context): Promise<StartOptions> {
    const values = Object.fromEntries(ours.map(([name]) => [name, parsed.values[name]]));
    const switches = new Set(ours.map(([name]) => name).filter((name) => parsed.switches.has(name)));
    const settings = settingsFrom(optionsOf(workflow), { ...parsed, values, switches });
    // The issue is the work item, so a pipe that a script left open must not be waited for.
    const stdin = settings.issue === undefined ? context.stdin : () => undefined;
    const args = await readArguments(workflow, parsed, { stdin });
    const { repo, base, prompts } = values;
    return { ...settings, args, repo, base, prompts, packages };
  }

  return {
    syntax: `${shellWord(reference)}${placeholder}`,
    description: workflow.description ?? "",
    buildsOnRun: own.some(([, { type }]) => type === "run" || type === "runs"),
    flags: Object.fromEntries([...own.map(([name, argument]) => [name, flagFor(name, argument, workflow)]), ...ours]),
    // These two need the terminal, also with --detach.
    async delegate(parsed, context) {
      if (!own.some(([, { type }]) => type === "backlog")) return undefined;
      const has = (name: string): boolean => parsed.switches.has(name);
      if (has("dry-run"))
        return (await import("../attempt/dry-run.ts")).dryRun(reference, await read(parsed, context), has("json"));
      const canAsk = process.stdin.isTTY && process.stdout.isTTY && !has("json") && !has("queue");
      if (!canAsk || !has("triage") || !workflow.args.confirm || (has("confirm") && !has("detach"))) return undefined;
      const given = await read(parsed, context);
      const options = { ...given, args: { ...given.args, confirm: true } };
      const how = { json: false, raw: has("raw"), afterQuestions: has("detach") ? "detach" : "go on" } as const;
      return drive((attempt) => startRun(reference, { ...options, ...attempt }), how, context);
    },
    async run(parsed, context) {
      const options = await read(parsed, context);
      const has = (name: string): boolean => parsed.switches.has(name) && !Object.hasOwn(workflow.args, name);
      const json = parsed.switches.has("json");
      if (has("queue")) return (await import("./queued.ts")).enqueue(reference, options, { json }, context);
      return drive((attempt) => startRun(reference, { ...options, ...attempt }), { json, raw: has("raw") }, context);
    },
  };
}

/** Any script can reach the stages, through an import or a child run. */
export function optionsOf(workflow: WorkflowInfo): NamedOption[] {
  return optionsFrom("start").filter(
    ({ needs, name }) => !needs || (needs === "stages" ? workflow.kind === "script" : takesOption(workflow, name)),
  );
}

/** An issue takes the place of a text, and a pull request is for one run. */
export function refuses({ args }: WorkflowInfo, flag: string): boolean {
  const types = Object.values(args).map(({ type }) => type);
  return flag === "issue" ? !types.includes("text") : flag === "pr" && types.includes("runs");
}

function commonFlags(workflow: WorkflowInfo): Flags {
  const { setup, model, budget, "no-pr": noPr, ...minor } = settingFlags(optionsOf(workflow));
  for (const [name, flag] of Object.entries(minor)) flag.refused = refuses(workflow, name);
  const inUsage = (flag: Flag | undefined): Flag => ({ ...(flag as Flag), minor: false });
  // An earlier run brings its repository, and its base unless several are landed.
  const types = Object.values(workflow.args).map(({ type }) => type);
  const landing = { base: { value: "branch", description: "The local branch to land on" } };
  const place = types.includes("run") ? {} : types.includes("runs") ? landing : WORKTREE_FLAGS;
  return {
    ...(workflow.worktree && place),
    ...(setup && { setup: inUsage(setup) }),
    prompts: { value: "folder", description: "Each <name>.md in this folder replaces the prompt of that name" },
    model: inUsage(model),
    budget: inUsage(budget),
    ...minor,
    // Only a run that continues another can inherit `--pr`.
    ...(noPr && types.includes("run") && { "no-pr": noPr }),
    detach: DETACH_FLAG,
    queue: QUEUE_FLAG,
    json: JSON_FLAG,
    raw: RAW_FLAG,
  };
}

function isWord({ type, positional }: Argument): boolean {
  return positional || type === "run" || type === "runs";
}

function flagFor(name: string, argument: Argument, workflow: WorkflowInfo): Flag {
  const { type, label, required, positional, schema } = argument;
  const stdin = Object.values(workflow.args).every((other) => other.type !== "change");
  const values: Record<string, string | undefined> = {
    boolean: undefined,
    number: "n",
    json: "json or @file",
    file: "file",
  };
  const notes = [
    type === "text" && "Text or a .md file",
    type === "text" && positional && "As the argument, also any other file",
    type === "text" && stdin && "Without it, stdin",
    type === "json" && `JSON${workflow.dialect === "claude" ? " or text" : ""}, or @ and a file that holds it`,
    argument.description ??
      (type === "file" ? `A file that holds the ${label}` : type !== "text" && label !== name && `The ${label}`),
    argument.default !== undefined && `Default: ${JSON.stringify(argument.default)}`,
  ];
  return {
    value: type in values ? values[type] : label,
    required,
    minor: isWord(argument),
    repeats: type === "strings",
    sample: schema ? JSON.stringify(sampleFor(schema as object)) : type === "file" ? `${name}.md` : undefined,
    description: notes.filter(Boolean).join(". "),
  };
}

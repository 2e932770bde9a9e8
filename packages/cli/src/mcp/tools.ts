// Each tool is a command line of ours, so it is checked, masked, queued and detached as one that the user types.
import { type Argument, describeWorkflow } from "@workflows/core";
import { flagsOf, launchOf, steerWords, TOOL_ADVICE, TOOL_FIELDS, type ToolInput } from "@workflows/core/tool";
import { usageError } from "../input/flags.ts";
import { runCommand } from "../ui/run-command.ts";

export interface Host {
  queueUrl?: string;
  isCommand(word: string): Promise<boolean>;
}

interface Tool {
  description: string;
  /** What `replaces` takes something away, or moves a branch that people use. */
  effect: "reads" | "adds" | "replaces";
  fields: Record<string, object>;
  required: string[];
  /** Rejects with what the model should hear. */
  call(input: never, signal: AbortSignal): Promise<string>;
}

type OfRun = { run: string };

/** Codex ends a call after five minutes. */
const LONGEST_S = 240;
const RUN = { type: "string", description: "The id of a run, or its last 8 characters" };
const DETACHED = "It returns the id of a run at once, which goes on by itself; follow that with brief.";
const LISTS = { inbox: ["builtin:inbox"], runs: ["list", "--here", "--limit=50"], workflows: [] };

export async function toolsOf({ queueUrl, isCommand }: Host): Promise<Record<string, Tool>> {
  async function said(argv: string[], signal: AbortSignal, input?: string): Promise<string> {
    const late = AbortSignal.timeout(LONGEST_S * 1000);
    const done = await runCommand({ argv, input }, queueUrl, AbortSignal.any([signal, late])).catch(
      (error: unknown) => {
        throw late.aborted
          ? usageError(`it took over ${LONGEST_S} s, and was ended; list the runs to see whether one began`)
          : error;
      },
    );
    return [done.said, done.remarks].filter(Boolean).join("\n") || "none";
  }
  function launch(input: ToolInput, signal: AbortSignal): Promise<string> {
    const { words, ...target } = launchOf(input);
    const flags = [...words.filter((word) => word !== "--detach"), "--detach"];
    return said("name" in target ? [target.name, ...flags] : ["resume", ...flags, "--", target.resume], signal);
  }

  /** Its fields are the arguments of our workflow of that name. */
  async function decision(name: string, effect: Tool["effect"]): Promise<Tool> {
    const { args, description } = await describeWorkflow(`builtin:${name}`);
    const all = Object.entries(args);
    const [text] = all.find(([, { type }]) => type === "text") ?? [];
    return {
      ...{ description: `${description} ${DETACHED} Use it only when the user asks for that.`, effect },
      fields: Object.fromEntries(all.map(([key, argument]) => [key, schemaOf(argument)])),
      required: all.flatMap(([key, { required, unless }]) => (required && !unless ? key : [])),
      // On stdin, a text is never taken for the name of a file.
      call: ({ [text ?? ""]: input, ...rest }: Record<string, string>, signal) =>
        said([`builtin:${name}`, ...flagsOf(rest), "--detach"], signal, input),
    };
  }

  const { name, args, answer, question, text, call } = TOOL_FIELDS;
  return {
    start: {
      description:
        `Start a workflow. ${DETACHED} ship takes { "item": <the work, or a .md file> }, and backlog takes { "folder": ` +
        `<a list of items> }. With { "help": true } it only explains a workflow's arguments. ${TOOL_ADVICE}`,
      ...{ effect: "adds", fields: { name, args }, required: ["name"] },
      async call(input: ToolInput & { name: string }, signal) {
        if (input.name.startsWith("-") || (await isCommand(input.name)))
          throw usageError(`${input.name} is not a workflow; list the workflows to see their names`);
        return launch(input, signal);
      },
    },
    list: {
      description:
        "List what needs the user in this repository, with the next step for each; or its runs; or the workflows.",
      ...{
        effect: "reads",
        fields: { what: { type: "string", enum: Object.keys(LISTS), default: "inbox" } },
        required: [],
      },
      call: ({ what = "inbox" }: { what?: keyof typeof LISTS }, signal) => said(LISTS[what], signal),
    },
    brief: {
      description: "Say where a run stands: its findings, its proof, its questions, and what can be done next.",
      effect: "reads",
      fields: {
        run: RUN,
        wait: {
          type: "integer",
          minimum: 0,
          maximum: LONGEST_S,
          description: "Seconds to wait at most for the run to end",
        },
      },
      required: ["run"],
      async call({ run, wait = 0 }: OfRun & { wait?: number }, signal) {
        // The brief says how it has ended, or that there is no such run.
        if (wait > 0)
          await said(["wait", "--", run], AbortSignal.any([signal, AbortSignal.timeout(wait * 1000)])).catch(() => {});
        return said(["show", "--brief", "--", run], signal);
      },
    },
    answer: {
      description: "Pass on the user's answer to a run's question. The run then goes on by itself.",
      ...{ effect: "adds", fields: { run: RUN, question, answer }, required: ["run", "answer"] },
      call: ({ run, ...rest }: OfRun & ToolInput, signal) => launch({ ...rest, resume: run }, signal),
    },
    resume: {
      description: `Continue a run that failed or was interrupted, with args such as { "budget": 20 }. ${DETACHED}`,
      ...{ effect: "adds", fields: { run: RUN, args }, required: ["run"] },
      call: ({ run, ...rest }: OfRun & ToolInput, signal) => launch({ ...rest, resume: run }, signal),
    },
    steer: {
      description: "Pass the user's words to the agent of a run, before its next request.",
      ...{ effect: "adds", fields: { run: RUN, text, call }, required: ["run", "text"] },
      call: ({ run, ...rest }: OfRun & { text: string }, signal) => said(steerWords({ ...rest, runId: run }), signal),
    },
    stop: {
      description: "Interrupt a run. It can be resumed.",
      ...{ effect: "adds", fields: { run: RUN }, required: ["run"] },
      call: ({ run }: OfRun, signal) => said(["stop", "--", run], signal),
    },
    revise: await decision("revise", "adds"),
    drop: await decision("drop", "replaces"),
    land: await decision("land", "replaces"),
  };
}

function schemaOf({ type, label, description = `The ${label}` }: Argument): object {
  if (type === "runs") return { type: "array", items: RUN, minItems: 1, description };
  return { type: type === "number" ? "integer" : type === "boolean" ? type : "string", description };
}

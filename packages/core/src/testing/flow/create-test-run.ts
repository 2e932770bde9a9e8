import { memoryStore } from "@workflows/store";
import { ReplyQueues } from "../../backends/scripted/reply-queues.ts";
import {
  queuedReplies,
  type Replier,
  reply,
  type ScriptedReply,
  type ScriptedRequest,
  type ScriptedTurn,
  scriptedModel,
} from "../../backends/scripted/scripted-model.ts";
import { WorkflowError } from "../../base/errors.ts";
import { newRunId } from "../../base/run-id.ts";
import { execute } from "../../engine/execute.ts";
import { warningsOf } from "../../flow/build/problems.ts";
import type { Questionnaire, WorkflowDefinition, WorkflowNode } from "../../flow/build/types.ts";
import { flowProgram } from "../../flow/run/program.ts";
import { fromSaved, toSaved } from "../../flow/values.ts";
import type { RunHeader, Settings } from "../../journal/entries.ts";
import type { SavedInputs } from "../../journal/saved-inputs.ts";
import { answerEntry } from "../../runs/answer.ts";
import { firstEntries } from "../../runs/first-entries.ts";
import { findWorkflow } from "../../runs/workflows.ts";
import { Models } from "../../sessions/models.ts";
import { scriptedShell } from "../scripted-shell.ts";
import { handle, type Subject, type Transition } from "./handle.ts";
import { requireSteps, type StepOverrides, withOverrides } from "./overrides.ts";
import { Recorder } from "./recorder.ts";
import { names, type TestRun } from "./test-run.ts";

export interface TestRunOptions<Input = unknown> extends Pick<Settings, "model" | "defaultModel" | "budget"> {
  input?: Input;
  /** What `ctx.runId` gives. */
  runId?: string;
  /** For each agent step's name, a queue of turns that is used up in order, or a function of each request. */
  agents?: Readonly<Record<string, Replier | readonly (ScriptedReply | Replier)[]>>;
  /** Replaces steps by name. */
  steps?: StepOverrides;
  /** Cancels the run just before this step, given by name or path. */
  cancelAt?: string;
  /** Is awaited for each back-off. Without it, none is waited for. */
  sleep?(ms: number, signal: AbortSignal): unknown;
}

const OPTIONS = ["input", "runId", "agents", "steps", "cancelAt", "sleep", "model", "defaultModel", "budget"];

const INPUTS: SavedInputs = {
  main: { file: "workflow.ts", text: "", builtIn: false },
  origin: { path: "workflow.ts" },
  scripts: {},
  prompts: {},
  profiles: { default: { file: "default.md", text: "---\nmodel: scripted/default\n---\n", builtIn: false } },
};

/** The agent asks the user these questions. Its step needs `asks: true`. */
export function ask(questions: Questionnaire | Questionnaire["questions"]): ScriptedTurn {
  return reply({ askUser: "questions" in questions ? questions : { questions } });
}

/**
 * Runs a typed workflow on the real engine until it ends or blocks, with no Pi, network or files. Given a name or a
 * path, it loads the file as the command does.
 */
export async function createTestRun<Input, Output>(
  given: WorkflowDefinition<Input, Output> | string,
  options: TestRunOptions<NoInfer<Input>> = {},
): Promise<TestRun<Output>> {
  const unknown = Object.keys(options).find((name) => !OPTIONS.includes(name));
  if (unknown !== undefined) {
    throw new WorkflowError("usage", `createTestRun has no option ${unknown}; its options are ${OPTIONS.join(", ")}`);
  }
  const definition = typeof given === "string" ? await load(given) : given;
  const { agents = {}, steps = {}, cancelAt, runId = newRunId(), model: forced, defaultModel, budget } = options;
  requireSteps(definition, "agents", Object.keys(agents), ["agent"]);
  const workflow = withOverrides(definition, steps);
  const { name } = workflow;
  const header: RunHeader = { runId, workflow: name, kind: "typed", title: name, cwd: process.cwd() };
  const settings = { model: forced, defaultModel, budget };
  const store = memoryStore(firstEntries({ header, inputs: INPUTS, args: {}, settings }));

  const requests: ScriptedRequest[] = [];
  const queues = new ReplyQueues(agents);
  const next = queuedReplies(queues);
  const model = scriptedModel((request) => {
    requests.push(request);
    return next(request);
  });
  const input = fromSaved(toSaved(options.input));
  const recorder = new Recorder(warningsOf(definition), options.sleep);
  const subject = {
    workflow,
    input,
    runId,
    store,
    settings,
    model,
    agents: Object.keys(agents),
    queues,
    requests,
    recorder,
  };
  return attempt({ ...subject, transitions: 0 }, { cancelAt });
}

async function load(reference: string): Promise<WorkflowNode> {
  const { info } = await findWorkflow(reference, {});
  if (info.kind !== "typed")
    throw new WorkflowError("bad-workflow", `${reference} is a script; test it with testScript`);
  return (await import("../../flow/load/import-workflow.ts")).importWorkflow(info.path, ".");
}

async function attempt<Output>(subject: Subject, { cancelAt, answering }: Transition): Promise<TestRun<Output>> {
  const { workflow, input, store, recorder } = subject;
  if (cancelAt !== undefined) {
    const name = cancelAt.split("/").at(-1) as string;
    requireSteps(workflow, "cancelAt", [name], ["function", "agent", "questionnaire", "interactive", "map"]);
  }
  recorder.events.push(subject.transitions++ === 0 ? { type: "run-started", input } : { type: "run-resumed" });
  const answer = answering && answerEntry(store, answering);
  if (answer) store.append([answer]);

  const controller = new AbortController();
  const beforeStep = (path: string): void => {
    if (cancelAt !== undefined && names(workflow, cancelAt, path)) controller.abort();
  };
  const { ending, execution } = await execute(
    {
      store,
      runsDir: "/runs",
      shell: scriptedShell({}),
      models: new Models(
        subject.settings,
        async () => subject.model,
        () => {},
      ),
      enterWorkspace: async ({ outer }) => outer,
      signal: controller.signal,
    },
    flowProgram(workflow, input, recorder.hooks(beforeStep, answering?.path)),
  );
  const pathOf = (id: number): string => execution.journal.calls.get(id)?.key.split("//")[0] as string;
  return handle(subject, ending, pathOf, (next) => attempt(subject, next));
}

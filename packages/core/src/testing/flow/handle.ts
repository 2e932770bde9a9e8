import type { Store } from "@workflows/store";
import type { ReplyQueues } from "../../backends/scripted/reply-queues.ts";
import type { ScriptedRequest } from "../../backends/scripted/scripted-model.ts";
import type { Json } from "../../base/json.ts";
import type { Model } from "../../base/model.ts";
import { walk, withoutNumbers } from "../../flow/build/tree.ts";
import type { Questionnaire, WorkflowNode } from "../../flow/build/types.ts";
import type { Ending, Settings } from "../../journal/entries.ts";
import { isInside, type Recorder } from "./recorder.ts";
import { badTransition, type FlowEvent, lookUp, names, type TestRun } from "./test-run.ts";

export interface Subject {
  workflow: WorkflowNode;
  input: unknown;
  runId: string;
  store: Store;
  settings: Settings;
  model: Model;
  /** The names of the steps that have replies. */
  agents: readonly string[];
  queues: ReplyQueues;
  requests: ScriptedRequest[];
  recorder: Recorder;
  /** How many transitions have begun. */
  transitions: number;
}

export interface Transition {
  cancelAt?: string;
  answering?: { path: string; question: number; answer: Json };
}

const STATUS = { finished: "completed", waiting: "blocked", failed: "crashed", interrupted: "cancelled" } as const;

export function handle<Output>(
  subject: Subject,
  ending: Ending,
  pathOf: (call: number) => string,
  goOn: (transition: Transition) => Promise<TestRun<Output>>,
): TestRun<Output> {
  const { workflow, recorder, transitions } = subject;
  const status = STATUS[ending.status];
  const steps = new Map(recorder.steps);
  const requests = [...subject.requests];
  const turns = new Map(recorder.turns);
  const remaining = new Map(subject.agents.map((name) => [name, subject.queues.remaining(name)]));
  const path = status === "crashed" || status === "cancelled" ? recorder.endedAt : undefined;
  const output = status === "completed" ? steps.get(workflow.nodes.at(-1)?.name as string)?.output : undefined;
  const error = ending.status === "failed" ? ending.error : undefined;
  if (status === "completed") recorder.events.push({ type: "run-completed", output });
  if (status === "cancelled") recorder.events.push({ type: "run-cancelled" });
  if (error) recorder.events.push({ type: "run-crashed", error: error.message, path });
  const events = Object.freeze([...recorder.events]);
  const open = ending.status === "waiting" ? ending.questions : [];
  const pendingQuestions = open.map(({ id, questionnaire, request, violation }) => ({
    path: pathOf(id),
    questionnaire: (questionnaire ?? { questions: [] }) as object as Questionnaire,
    ...(request !== undefined && { request }),
    violation,
  }));
  const pendingInteractions = pendingQuestions.flatMap(({ path, request, violation }) =>
    request === undefined ? [] : { path, request, violation },
  );

  function requireNewest(): void {
    if (subject.transitions !== transitions) throw badTransition("the run has moved on; use its newest handle");
    if (status === "completed") throw badTransition("the run is completed, so it cannot go on");
  }

  const run: TestRun<Output> = Object.freeze<TestRun<Output>>({
    runId: subject.runId,
    status,
    output: output as Output,
    error: error?.message,
    code: error?.code,
    path,
    ...pendingQuestions[0],
    interaction: pendingQuestions[0]?.request,
    pendingQuestions,
    pendingInteractions,
    warnings: Object.freeze([...recorder.warnings]),
    events,
    sleepCalls: Object.freeze([...recorder.sleepCalls]),
    eventsOf: <Type>(type: Type) => events.filter((event): event is FlowEvent & { type: Type } => event.type === type),
    questionKeys: () => pendingQuestions[0]?.questionnaire.questions.map(({ key }) => key) ?? [],
    stepOutput: <T>(wanted: string) => lookUp(workflow, steps, wanted)?.output as T,
    stepState(wanted) {
      const found = lookUp(workflow, steps, wanted);
      if (found) return found.state;
      const paths = [...walk(workflow.nodes)].filter(({ path }) => names(workflow, withoutNumbers(wanted), path));
      const skipped = [...steps].filter(([, { state }]) => state === "skipped").map(([path]) => withoutNumbers(path));
      return paths.some(({ path }) => skipped.some((arm) => isInside(path, arm))) ? "skipped" : "todo";
    },
    agent(step) {
      const own = requests.filter(({ label }) => label === step);
      return {
        messages: own.map(({ prompt }) => prompt),
        models: own.map(({ model }) => model),
        conversation: own.at(-1)?.prompts ?? [],
        sessions: turns.get(step) ?? 0,
        remaining: remaining.get(step) ?? 0,
      };
    },
    async answer(answer, options = {}) {
      const { path, cancelAt } = typeof options === "string" ? { path: options, cancelAt: undefined } : options;
      requireNewest();
      const question = open.find(({ id }) => path === undefined || names(workflow, path, pathOf(id)))?.id;
      if (question === undefined) throw badTransition(`the run is ${status}, and has no such open question`);
      return goOn({ cancelAt, answering: { path: pathOf(question), question, answer } });
    },
    respond: (response, path = pendingInteractions[0]?.path) => run.answer(response, { path }),
    async resume({ cancelAt } = {}) {
      requireNewest();
      return goOn({ cancelAt });
    },
  });
  return run;
}

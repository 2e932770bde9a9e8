import { WorkflowError } from "../../base/errors.ts";
import { unknownOptions } from "./options.ts";
import { sharedKeyProblem } from "./shared-keys.ts";
import type { Body, FlowNode, WorkflowNode } from "./types.ts";

const BODY_KINDS: ReadonlySet<unknown> = new Set(["function", "agent", "questionnaire", "interactive", "workflow"]);
/** For each kind of node that holds others or maps, the field that it cannot be without. */
const HOLDS: Readonly<Record<string, string>> = {
  workflow: "nodes",
  map: "map",
  parallel: "arms",
  branch: "conditions",
  loop: "body",
  foreach: "body",
};
/** A timer cannot wait longer. */
export const LARGEST: number = 2 ** 31 - 1;

export function badWorkflow({ name }: WorkflowNode, problem: string): WorkflowError {
  // Error bad-workflow: The workflow does not load or is invalid.
  return new WorkflowError("bad-workflow", `workflow ${name}: ${problem}`);
}

function isNode(node: FlowNode | undefined): boolean {
  if (!node) return false;
  return Object.hasOwn(HOLDS, node.kind) ? (HOLDS[node.kind] as string) in node : BODY_KINDS.has(node.kind);
}

/** Files run without a type check, so this also refuses what the compiler would. */
export function validate(workflow: WorkflowNode): void {
  /** Those of the node under test. A misspelt option is the usual reason that a needed one is missing. */
  let misspelt: string[] = [];

  function need(holds: unknown, problem: string): void {
    if (!holds) throw badWorkflow(workflow, [problem, ...misspelt].join("; it has the unknown option "));
  }

  function number(value: number | undefined, least: number, what: string): void {
    const fits = value === undefined || (Number.isInteger(value) && value >= least && value <= LARGEST);
    need(fits, `${what} must be a whole number from ${least} to ${LARGEST}`);
  }

  function checkName(name: unknown): void {
    need(typeof name === "string" && name.trim() !== "", "a name is empty; name every workflow and step");
    need(!/[/#@]/.test(name as string), `the name ${name} has /, # or @, which paths use; rename it`);
  }

  function checkScope(nodes: readonly FlowNode[]): void {
    const seen = new Set<string>();
    for (const node of nodes) {
      need(isNode(node), "a part is neither a step nor a workflow; make it with createStep, or end it with .commit()");
      checkName(node.name);
      need(!seen.has(node.name), `the name ${node.name} is used twice in one scope; rename one`);
      seen.add(node.name);
      checkNode(node);
      misspelt = [];
    }
  }

  function checkBodies(name: string, bodies: readonly Body[]): void {
    need(Array.isArray(bodies) && bodies.length > 0, `${name} is empty; give it a list with at least one arm`);
    const fit = bodies.every((body) => BODY_KINDS.has(body?.kind));
    need(fit, `${name} takes steps and committed workflows; did you leave out .commit()?`);
    checkScope(bodies);
  }

  function checkNode(node: FlowNode): void {
    const { name } = node;
    const callable = (value: unknown, what: string): void =>
      need(typeof value === "function", `the ${what} of ${name} must be a function`);
    if ("arms" in node) checkBodies(name, node.arms);
    if ("body" in node) checkBodies(name, [node.body]);
    misspelt = unknownOptions(node);
    if (node.kind === "map") callable(node.map, "first argument");
    if (node.kind === "branch") for (const condition of node.conditions) callable(condition, "condition");
    if (node.kind === "questionnaire") need(node.output, `${name} needs an output schema`);
    if (node.kind === "interactive") {
      need(node.request && node.output, `${name} needs a request schema and an output schema`);
      callable(node.buildRequest, "buildRequest");
      callable(node.render, "render");
    }
    if (node.kind === "function") callable(node.run, "run");
    if (node.kind === "loop") {
      callable(node.condition, "condition");
      number(node.maxIterations, 1, `maxIterations of ${name}`);
    }
    if (node.kind === "foreach") {
      number(node.concurrency, 1, `concurrency of ${name}`);
      need(!node.feedback || node.concurrency === 1, `${name} has feedback, so its concurrency must be 1`);
      const above = `${name} has concurrency ${node.concurrency}, above maxConcurrency ${workflow.maxConcurrency}`;
      need(node.concurrency <= workflow.maxConcurrency, `${above}; lower the first or raise the second`);
    }
    if (node.kind === "function" || node.kind === "agent") {
      need(!node.retry || typeof node.retry === "object", `the retry of ${name} must be like { maxRetry: 2 }`);
      if (node.retry) number(node.retry.maxRetry ?? -1, 0, `retry.maxRetry of ${name}`);
      number(node.retry?.backoffMs, 0, `retry.backoffMs of ${name}`);
      if (typeof node.maxDurationMs !== "function") number(node.maxDurationMs, 1, `maxDurationMs of ${name}`);
    }
    if (node.kind === "agent") {
      callable(node.prompt, "prompt");
      number(node.maxTokens, 1, `maxTokens of ${name}`);
      number(node.maxOutputRepairs, 0, `maxOutputRepairs of ${name}`);
      need(!(node.asks && node.background), `${name} has asks and background, but a background step cannot ask`);
      need(!node.asks || node.output, `${name} has asks, so it needs an output schema`);
    }
  }

  checkName(workflow.name);
  number(workflow.maxConcurrency, 1, "maxConcurrency");
  need(workflow.nodes.length > 0, "it is empty; add a step before .commit()");
  checkScope(workflow.nodes);
  const shared = sharedKeyProblem(workflow);
  if (shared) throw badWorkflow(workflow, shared);
}

import { WorkflowError } from "../../base/errors.ts";
import { type AwaitAnswer, together } from "../../engine/together.ts";
import { childrenOf } from "../build/tree.ts";
import type { Body, FlowNode, ScopeInfo } from "../build/types.ts";
import { Blocked, type FlowRun, keyOf, type Line, type Visit } from "./flow-run.ts";

type Of<Kind> = Visit<Extract<FlowNode, { kind: Kind }>>;
export type RunNode = (node: FlowNode, frame: Line, input: unknown) => Promise<unknown>;

/** Runs the nodes that hold other nodes. */
export class Constructs {
  readonly #flow: FlowRun;
  readonly #run: RunNode;

  constructor(flow: FlowRun, run: RunNode) {
    this.#flow = flow;
    this.#run = run;
  }

  workflow(visit: Of<"workflow">): Promise<unknown> {
    const { node, frame, input } = visit;
    const kind = frame.info?.kind === "branch" ? "branch-arm" : "workflow";
    return this.#body(node, enter(visit, node, { kind }), input);
  }

  async parallel(visit: Of<"parallel">): Promise<unknown> {
    const { node, path, input } = visit;
    const frame = enter(visit);
    this.#flow.results.markConcurrent(path);
    const outputs = await this.#each(frame, node.arms, node.arms.length, (arm, _, awaitAnswer) =>
      this.#run(arm, { ...frame, awaitAnswer, lane: `${path}/${arm.name}` }, input),
    );
    return Object.fromEntries(node.arms.map(({ name }, index) => [name, outputs[index]]));
  }

  async branch(visit: Of<"branch">): Promise<unknown> {
    const { node, path, frame, input } = visit;
    const flow = this.#flow;
    const chosen = (await flow.decide(keyOf(path, "arms"), "branch", path, async () => {
      const holds = await Promise.all(node.conditions.map((condition) => condition(flow.context(frame, path))));
      return node.arms.filter((_, index) => holds[index]).map(({ name }) => name);
    })) as string[];
    for (const { name } of node.arms) {
      const taken = chosen.includes(name);
      flow.hooks.onEvent({ type: "branch-arm", path: `${path}/${name}`, taken });
      if (!taken) flow.hooks.onState?.(`${path}/${name}`, "skipped");
    }
    const outputs: [string, unknown][] = [];
    for (const arm of node.arms) {
      if (chosen.includes(arm.name)) outputs.push([arm.name, await this.#run(arm, enterArm(visit, arm), input)]);
    }
    return Object.fromEntries(outputs);
  }

  async loop(visit: Of<"loop">): Promise<unknown> {
    const { body, condition, repeatsOn, maxIterations } = visit.node;
    const flow = this.#flow;
    let { input } = visit;
    for (let iteration = 1; iteration <= maxIterations; iteration++) {
      const path = `${visit.path}#${iteration}`;
      const frame = enter({ ...visit, path, input }, body, { iteration });
      flow.hooks.onEvent({ type: "loop-iteration", path, iteration });
      const last = await this.#body(body, frame, input);
      input = fedOn(last, input);
      const again = await flow.decide(keyOf(path, "again"), "loop", path, async () => {
        return Boolean(await condition(flow.context(frame, path), structuredClone(last))) === repeatsOn;
      });
      if (!again) return last;
    }
    const message = `it is not done after its maxIterations of ${maxIterations}; to go on, raise that and resume`;
    // Error loop-guard: A loop used all of `maxIterations`.
    throw new WorkflowError("loop-guard", message);
  }

  async foreach(visit: Of<"foreach">): Promise<unknown> {
    const { body, selector, concurrency, feedback } = visit.node;
    const flow = this.#flow;
    const select = async (): Promise<unknown[]> => listOf(await selector?.(flow.context(visit.frame, visit.path)));
    const items = listOf(
      selector ? await flow.decide(keyOf(visit.path, "items"), "foreach", visit.path, select) : visit.input,
    );
    if (concurrency > 1) flow.results.markConcurrent(visit.path);
    let carried = visit.input;
    return this.#each(visit.frame, items, concurrency, async (input, index, awaitAnswer) => {
      const path = `${visit.path}@${index}`;
      const frame = enter({ ...visit, path, input }, body, { itemIndex: index, itemCount: items.length });
      flow.hooks.onEvent({ type: "foreach-item-started", path, index });
      const output = await this.#body(
        body,
        concurrency > 1 ? { ...frame, awaitAnswer, lane: path, item: path } : frame,
        feedback ? carried : input,
      );
      carried = fedOn(output, carried);
      flow.results.set(path, output);
      flow.hooks.onEvent({ type: "foreach-item-completed", path, index, output });
      return output;
    });
  }

  /** Items that run one by one wait for each other's answers too. */
  async #each<T>(
    { awaitAnswer }: Line,
    items: readonly T[],
    width: number,
    run: (item: T, index: number, awaitAnswer: AwaitAnswer) => Promise<unknown>,
  ): Promise<unknown[]> {
    if (width === 1) {
      const outputs: unknown[] = [];
      for (const [index, item] of items.entries()) outputs.push(await run(item, index, awaitAnswer));
      return outputs;
    }
    const { execution } = this.#flow.scope;
    const { outputs, errors } = await together({ execution, awaitAnswer }, items, width, run);
    if (errors.length > 0) throw errors.find((error) => !(error instanceof Blocked)) ?? errors[0];
    return outputs;
  }

  async #body(body: Body, frame: Line, input: unknown): Promise<unknown> {
    let value = body.kind === "workflow" && body.input ? await this.#flow.fitInput(body.input, input) : input;
    for (const node of frame.nodes) value = await this.#run(node, frame, value);
    return value;
  }
}

function enter(
  { node, path, frame, input }: Of<Exclude<ScopeInfo["kind"], "branch-arm">>,
  body?: Body,
  more?: Partial<ScopeInfo>,
): Line {
  return {
    outer: frame,
    path,
    nodes: childrenOf(node),
    info: { kind: node.kind, name: node.name, ...more, input },
    defaultModel: (body?.kind === "workflow" && body.defaultModel) || frame.defaultModel,
    lane: frame.lane,
    item: frame.item,
    awaitAnswer: frame.awaitAnswer,
  };
}

/** An arm that is a workflow enters a scope of its own. A bare step gets one here. */
function enterArm(visit: Of<"branch">, { kind, name }: Body): Line {
  const branch = enter(visit);
  if (kind === "workflow") return branch;
  return { ...branch, outer: branch, info: { kind: "branch-arm", name, input: visit.input } };
}

/** A round without an output, as when an optional step has failed, hands on what it was given. */
function fedOn(output: unknown, input: unknown): unknown {
  return output === undefined ? input : output;
}

function listOf(items: unknown): unknown[] {
  if (Array.isArray(items)) return items;
  // Error bad-input: An input does not fit its schema.
  throw new WorkflowError(
    "bad-input",
    `it needs an array and got ${typeof items}; give it a selector that returns one`,
  );
}

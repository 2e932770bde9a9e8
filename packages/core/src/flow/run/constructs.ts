import { WorkflowError } from "../../base/errors.ts";
import { childrenOf } from "../build/tree.ts";
import type { Body, FlowNode, ScopeInfo } from "../build/types.ts";
import { requireFit } from "../values.ts";
import { Blocked, type FlowRun, keyOf, type Visit } from "./flow-run.ts";
import type { Frame } from "./results.ts";

type Of<Kind> = Visit<Extract<FlowNode, { kind: Kind }>>;
export type RunNode = (node: FlowNode, frame: Frame, input: unknown) => Promise<unknown>;

/** Runs the nodes that hold other nodes. */
export class Constructs {
  readonly #flow: FlowRun;
  readonly #run: RunNode;

  constructor(flow: FlowRun, run: RunNode) {
    this.#flow = flow;
    this.#run = run;
  }

  workflow(visit: Of<"workflow">): Promise<unknown> {
    return this.#body(visit.node, enter(visit, visit.node), visit.input);
  }

  async parallel(visit: Of<"parallel">): Promise<unknown> {
    const { node, path, input } = visit;
    const frame = enter(visit);
    this.#flow.results.markConcurrent(path);
    const outputs = await together(node.arms, node.arms.length, (arm) =>
      this.#run(arm, { ...frame, lane: `${path}/${arm.name}` }, input),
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
      if (chosen.includes(arm.name)) outputs.push([arm.name, await this.#run(arm, enter(visit), input)]);
    }
    return Object.fromEntries(outputs);
  }

  async loop(visit: Of<"loop">): Promise<unknown> {
    const { body, condition, repeatsOn, maxIterations } = visit.node;
    const flow = this.#flow;
    let last = visit.input;
    for (let iteration = 1; iteration <= maxIterations; iteration++) {
      const path = `${visit.path}#${iteration}`;
      const frame = enter({ ...visit, path, input: last }, body, { iteration });
      flow.hooks.onEvent({ type: "loop-iteration", path, iteration });
      last = await this.#body(body, frame, last);
      const again = await flow.decide(keyOf(path, "again"), "loop", path, async () => {
        return Boolean(await condition(flow.context(frame, path), structuredClone(last))) === repeatsOn;
      });
      if (!again) return last;
    }
    const message = `it is not done after its maxIterations of ${maxIterations}; to go on, raise that and resume`;
    throw new WorkflowError("loop-guard", message);
  }

  async foreach(visit: Of<"foreach">): Promise<unknown> {
    const { body, selector, concurrency } = visit.node;
    const flow = this.#flow;
    const select = async (): Promise<unknown[]> => listOf(await selector?.(flow.context(visit.frame, visit.path)));
    const items = listOf(
      selector ? await flow.decide(keyOf(visit.path, "items"), "foreach", visit.path, select) : visit.input,
    );
    if (concurrency > 1) flow.results.markConcurrent(visit.path);
    return together(items, concurrency, async (input, index) => {
      const path = `${visit.path}@${index}`;
      const frame = enter({ ...visit, path, input }, body, { itemIndex: index, itemCount: items.length });
      flow.hooks.onEvent({ type: "foreach-item-started", path, index });
      const output = await this.#body(body, concurrency > 1 ? { ...frame, lane: path, item: path } : frame, input);
      flow.results.set(path, output);
      flow.hooks.onEvent({ type: "foreach-item-completed", path, index, output });
      return output;
    });
  }

  async #body(body: Body, frame: Frame, input: unknown): Promise<unknown> {
    if (body.kind === "workflow") requireFit("input", body.input, input);
    let value = input;
    for (const node of frame.nodes) value = await this.#run(node, frame, value);
    return value;
  }
}

function enter({ node, path, frame, input }: Of<ScopeInfo["kind"]>, body?: Body, more?: Partial<ScopeInfo>): Frame {
  return {
    outer: frame,
    path,
    nodes: childrenOf(node),
    info: { kind: node.kind, name: node.name, ...more, input },
    defaultModel: (body?.kind === "workflow" && body.defaultModel) || frame.defaultModel,
    lane: frame.lane,
    item: frame.item,
  };
}

function listOf(items: unknown): unknown[] {
  if (Array.isArray(items)) return items;
  throw new WorkflowError(
    "bad-input",
    `it needs an array and got ${typeof items}; give it a selector that returns one`,
  );
}

/** Settles once all that it started has. Unless they run one by one, an item that waits for an answer makes room. */
async function together<T>(
  items: readonly T[],
  width: number,
  run: (item: T, index: number) => Promise<unknown>,
): Promise<unknown[]> {
  const outputs: unknown[] = [];
  const errors: unknown[] = [];
  let blocked: Blocked | undefined;
  let next = 0;
  async function lane(): Promise<void> {
    while (next < items.length && errors.length === 0) {
      const index = next++;
      try {
        outputs[index] = await run(items[index] as T, index);
      } catch (error) {
        if (error instanceof Blocked && width > 1) blocked = error;
        else errors.push(error);
      }
    }
  }
  await Promise.all(Array.from({ length: Math.min(width, items.length) }, lane));
  if (errors.length > 0 || blocked) throw errors[0] ?? blocked;
  return outputs;
}

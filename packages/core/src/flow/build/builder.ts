import type { TSchema } from "typebox";
import type {
  Body,
  Condition,
  FlowNode,
  InputOf,
  OutputOf,
  RunContext,
  StaticOr,
  Typed,
  WorkflowDefinition,
  WorkflowNode,
} from "./types.ts";
import { badWorkflow, validate } from "./validate.ts";

export type Part = Body & Typed;
export type Named = { name?: string };
export type LoopOptions = Named & { maxIterations?: number };
export type ForeachOptions = Named & { concurrency?: number };
export type Predicate<Args extends unknown[]> = (...args: Args) => boolean | Promise<boolean>;
export type Arm = readonly [condition: Predicate<[ctx: RunContext]>, workflow: Part];
type ByName<P extends Part> = { [One in P as One["name"]]: OutputOf<One> };
type ItemOf<List> = List extends readonly (infer Item)[] ? Item : unknown;
type Misfits<Given, P extends Part> = P extends Part ? ([Given] extends [InputOf<P>] ? never : InputOf<P>) : never;

/** Refuses a part whose input schema cannot take `Given`. A value of unknown type is left to the check at run time. */
type Takes<Given, P extends Part> = unknown extends Given
  ? unknown
  : [Misfits<Given, P>] extends [never]
    ? unknown
    : { "its input does not fit": { gets: Given; needs: Misfits<Given, P> } };

/** Each method gives a new builder. It has a `then`, so never await it or return it from an async function. */
export class WorkflowBuilder<Input, Last, Name extends string> {
  readonly #draft: WorkflowNode;

  constructor(draft: WorkflowNode) {
    this.#draft = draft;
  }

  // biome-ignore lint/suspicious/noThenProperty: workflows are written with this name.
  then<P extends Part>(step: P & Takes<Last, P>): WorkflowBuilder<Input, OutputOf<P>, Name> {
    // `await` calls this with a function, and would then wait for ever.
    if (typeof step === "function") {
      throw badWorkflow(this.#draft, "end it with .commit(), and give .then() a step, not a function");
    }
    return this.#add(step);
  }

  map<Value>(map: (ctx: RunContext) => Value, options: Named = {}): WorkflowBuilder<Input, Awaited<Value>, Name> {
    return this.#add({ ...this.#named("map", options), map });
  }

  parallel<const Arms extends readonly Part[]>(
    arms: Arms & Takes<Last, Arms[number]>,
    options: Named = {},
  ): WorkflowBuilder<Input, ByName<Arms[number]>, Name> {
    return this.#add({ ...this.#named("parallel", options), arms });
  }

  branch<const Arms extends readonly Arm[]>(
    arms: Arms,
    options: Named = {},
  ): WorkflowBuilder<Input, Partial<ByName<Arms[number][1]>>, Name> {
    const conditions = arms.map((arm) => arm[0]);
    return this.#add({ ...this.#named("branch", options), conditions, arms: arms.map((arm) => arm[1]) });
  }

  dowhile<P extends Part>(
    body: P & Takes<Last, P>,
    condition: Predicate<[ctx: RunContext, last: OutputOf<P>]>,
    options: LoopOptions = {},
  ): WorkflowBuilder<Input, OutputOf<P>, Name> {
    return this.#loop(body, condition, true, options);
  }

  dountil<P extends Part>(
    body: P & Takes<Last, P>,
    condition: Predicate<[ctx: RunContext, last: OutputOf<P>]>,
    options: LoopOptions = {},
  ): WorkflowBuilder<Input, OutputOf<P>, Name> {
    return this.#loop(body, condition, false, options);
  }

  /** Without a selector, the list is the previous output. */
  foreach<P extends Part, Item = ItemOf<Last>>(
    body: P & NoInfer<Takes<Item, P>>,
    selector?: ((ctx: RunContext) => readonly Item[] | Promise<readonly Item[]>) | ForeachOptions,
    options?: ForeachOptions,
  ): WorkflowBuilder<Input, OutputOf<P>[], Name> {
    const [select, given = {}] =
      typeof selector === "function" ? [selector, options] : [undefined, selector ?? options];
    return this.#add({ ...this.#named("foreach", given), body, selector: select, concurrency: given.concurrency ?? 1 });
  }

  workflow<P extends WorkflowDefinition>(
    workflow: P & Takes<Last, P>,
    { name }: Named = {},
  ): WorkflowBuilder<Input, OutputOf<P>, Name> {
    const nested: WorkflowNode = workflow;
    return this.#add(name === undefined ? nested : { ...nested, name });
  }

  /** Checks the workflow and ends it. */
  commit(): WorkflowDefinition<Input, Last, Name> {
    validate(this.#draft);
    return this.#draft as WorkflowDefinition<Input, Last, Name>;
  }

  #loop<Next>(
    body: Body,
    condition: Condition,
    repeatsOn: boolean,
    options: LoopOptions,
  ): WorkflowBuilder<Input, Next, Name> {
    const { maxIterations = 100 } = options;
    return this.#add({ ...this.#named("loop", options), body, condition, repeatsOn, maxIterations });
  }

  #named<Kind extends FlowNode["kind"]>(kind: Kind, { name }: Named): { kind: Kind; name: string } {
    return { kind, name: name ?? `${kind}-${this.#draft.nodes.filter((node) => node?.kind === kind).length + 1}` };
  }

  #add<Next>(node: FlowNode): WorkflowBuilder<Input, Next, Name> {
    return new WorkflowBuilder({ ...this.#draft, nodes: [...this.#draft.nodes, node] });
  }
}

export function createWorkflow<const Name extends string, I extends TSchema | undefined = undefined>(options: {
  name: Name;
  description?: string;
  input?: I;
  /** `<provider>/<id>`, for the agent steps that name no model. */
  defaultModel?: string;
  /** How many steps run at once in the whole run. The default is 4. */
  maxConcurrency?: number;
}): WorkflowBuilder<StaticOr<I, unknown>, StaticOr<I, unknown>, Name> {
  return new WorkflowBuilder({ ...options, kind: "workflow", maxConcurrency: options.maxConcurrency ?? 4, nodes: [] });
}

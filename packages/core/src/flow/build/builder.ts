import type { TSchema } from "typebox";
import { noteSecondArgument, noteUnknown } from "./options.ts";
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

export const DEFAULT_MAX_ITERATIONS = 100;
export const DEFAULT_MAX_CONCURRENCY = 4;
export const DEFAULT_FOREACH_CONCURRENCY = 1;

export type Part = Body & Typed;
export type Named = { name?: string };
export type LoopOptions = Named & { maxIterations?: number };
export type ForeachOptions<Feedback extends boolean = boolean> = Named & {
  concurrency?: number;
  /** The body gets the output for the item before, or at first the previous output. `ctx.scope().input` is its item. */
  feedback?: Feedback;
};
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
    // biome-ignore lint/complexity/noArguments: a declared parameter would make the compiler accept it.
    const second: unknown = arguments[1];
    return this.#add(second === undefined ? step : noteSecondArgument(step, second));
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

  /** `selector` is a function that gives the list, or the list itself. Without it, the list is the previous output. */
  foreach<P extends Part, Item = ItemOf<Last>, Feedback extends boolean = false>(
    body: P & NoInfer<Takes<[Feedback] extends [true] ? Last : Item, P>>,
    selector?:
      | ((ctx: RunContext) => readonly Item[] | Promise<readonly Item[]>)
      | readonly Item[]
      | ForeachOptions<Feedback>,
    options?: ForeachOptions<Feedback>,
  ): WorkflowBuilder<Input, OutputOf<P>[], Name> {
    const second = isList(selector) ? () => selector : selector;
    const [select, given = {}] = typeof second === "function" ? [second, options] : [undefined, second ?? options];
    const { concurrency, feedback }: ForeachOptions = given;
    const node = {
      ...this.#named("foreach", given),
      body,
      selector: select,
      concurrency: concurrency ?? DEFAULT_FOREACH_CONCURRENCY,
    };
    return this.#add(feedback ? { ...node, feedback } : node);
  }

  workflow<P extends WorkflowDefinition>(
    workflow: P & Takes<Last, P>,
    options: Named = {},
  ): WorkflowBuilder<Input, OutputOf<P>, Name> {
    const nested: WorkflowNode = workflow;
    return this.#add({ ...nested, name: options.name ?? nested?.name, ...noteUnknown("named", options, nested) });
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
    const { maxIterations = DEFAULT_MAX_ITERATIONS } = options;
    return this.#add({ ...this.#named("loop", options), body, condition, repeatsOn, maxIterations });
  }

  #named<Kind extends FlowNode["kind"]>(kind: Kind, options: Named): { kind: Kind; name: string } {
    const name = options.name ?? `${kind}-${this.#draft.nodes.filter((node) => node?.kind === kind).length + 1}`;
    return { kind, name, ...noteUnknown(kind === "loop" || kind === "foreach" ? kind : "named", options) };
  }

  #add<Next>(node: FlowNode): WorkflowBuilder<Input, Next, Name> {
    return new WorkflowBuilder({ ...this.#draft, nodes: [...this.#draft.nodes, node] });
  }
}

function isList(value: unknown): value is readonly unknown[] {
  return Array.isArray(value);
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
  const given = { ...options, ...noteUnknown("workflow", options) };
  return new WorkflowBuilder({
    ...given,
    kind: "workflow",
    maxConcurrency: options.maxConcurrency ?? DEFAULT_MAX_CONCURRENCY,
    nodes: [],
  });
}

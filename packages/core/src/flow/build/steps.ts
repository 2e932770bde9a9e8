import type { Static, TSchema } from "typebox";
import { noteUnknown } from "./options.ts";
import type {
  AgentOptions,
  Questionnaire,
  RenderArguments,
  StaticOr,
  Step,
  StepArguments,
  StepNode,
  StepOptions,
} from "./types.ts";

type Schema = TSchema | undefined;
type OrSkipped<Output, Optional> = true extends Optional ? Output | undefined : Output;

type Mutable<T> = T extends object ? { -readonly [Key in keyof T]: Mutable<T[Key]> } : T;
type Gives<Result, Output> = [Mutable<Awaited<Result>>] extends [Output]
  ? unknown
  : { run(args: never): Output | Promise<Output> };

/** A step that runs a function. Its output must be JSON, because it is saved. */
export function createStep<
  const Name extends string,
  // Without `const`, a literal that `run` returns is widened before the compiler has seen the schema.
  const Result,
  I extends Schema = undefined,
  O extends Schema = undefined,
  Optional extends boolean = false,
>(
  options: StepOptions<I, O, Optional> & {
    name: Name;
    run(args: StepArguments<StaticOr<I, undefined>>): Result;
  } & NoInfer<Gives<Result, StaticOr<O, unknown>>>,
): NoInfer<Step<StaticOr<I, unknown>, OrSkipped<StaticOr<O, Mutable<Awaited<Result>>>, Optional>, Name>> {
  return { ...options, ...noteUnknown("function", options), kind: "function" } as StepNode & { name: Name };
}

/** A step that runs an agent until it stops. Without `output`, its output is the text of the reply. */
export function createAgentStep<
  const Name extends string,
  I extends Schema = undefined,
  O extends Schema = undefined,
  Optional extends boolean = false,
>(
  options: StepOptions<I, O, Optional> &
    AgentOptions & {
      name: Name;
      prompt(args: Pick<StepArguments<StaticOr<I, undefined>>, "input" | "ctx">): string | Promise<string>;
    },
): NoInfer<Step<StaticOr<I, unknown>, OrSkipped<StaticOr<O, string>, Optional>, Name>> {
  return { ...options, ...noteUnknown("agent", options), kind: "agent" } as StepNode & { name: Name };
}

/** A step that asks the user. Without `questionnaire`, the questions come from `output`. */
export function createQuestionnaireStep<const Name extends string, O extends TSchema>(options: {
  name: Name;
  description?: string;
  output: O;
  questionnaire?: Questionnaire;
}): NoInfer<Step<unknown, Static<O>, Name>> {
  return { ...options, ...noteUnknown("questionnaire", options), kind: "questionnaire" };
}

/** A step that saves a request and waits for the user. Inside Pi, `render` asks them in a way of its own. */
export function createInteractiveStep<
  const Name extends string,
  R extends TSchema,
  O extends TSchema,
  I extends Schema = undefined,
>(options: {
  name: Name;
  description?: string;
  input?: I;
  request: R;
  output: O;
  buildRequest(
    args: Pick<StepArguments<StaticOr<I, undefined>>, "input" | "ctx">,
  ): NoInfer<Static<R> | Promise<Static<R>>>;
  /** Gives the answer, or `undefined` to leave the step open. */
  render(args: RenderArguments<Static<R>>): NoInfer<Static<O> | undefined | Promise<Static<O> | undefined>>;
}): NoInfer<Step<StaticOr<I, unknown>, Static<O>, Name>> {
  return { ...options, ...noteUnknown("interactive", options), kind: "interactive" } as StepNode & { name: Name };
}

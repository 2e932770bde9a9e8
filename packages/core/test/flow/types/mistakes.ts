import {
  createAgentStep,
  createInteractiveStep,
  createQuestionnaireStep,
  createStep,
  createWorkflow,
  type OutputOf,
} from "@workflows/core/flow";
import { Type } from "typebox";
import { expectTypeOf } from "vitest";
import { createTestRun } from "../../../src/testing/index.ts";

const Count = Type.Object({ n: Type.Number() });
const start = createWorkflow({ name: "w", input: Count });
const count = createStep({ name: "count", input: Count, output: Count, run: ({ input }) => ({ n: input.n + 1 }) });
const text = createStep({ name: "text", run: async () => "text" });
const maybe = createStep({ name: "maybe", output: Count, optional: true, run: () => ({ n: 1 }) });
const chat = createAgentStep({ name: "chat", prompt: () => "Hi" });
const form = createQuestionnaireStep({ name: "form", output: Count });

// @ts-expect-error: the input has no such field
createStep({ name: "a", input: Count, run: ({ input }) => input.missing });
// @ts-expect-error: nor has it in a prompt
createAgentStep({ name: "a", input: Count, prompt: ({ input }) => input.missing });
// @ts-expect-error: a step without a schema has no input
createStep({ name: "a", run: ({ input }) => input.n });
// @ts-expect-error: the result misses the output schema
createStep({ name: "a", output: Count, run: () => ({ n: "one" }) });
// @ts-expect-error: a string is handed to a step that takes an object
start.then(text).then(count);
// @ts-expect-error: an optional step may give nothing
start.then(maybe).then(count);
// @ts-expect-error: one arm cannot take the input
start.then(chat).parallel([text, count]);
// @ts-expect-error: the items do not fit the body
start.foreach(count, () => ["one"]);
// @ts-expect-error: the last output has no such field
start.dountil(count, (_ctx, last) => last.done);
// @ts-expect-error: the workflow's input is typed
createTestRun(start.then(count).commit(), { input: { n: "one" } });

createStep({ name: "a", output: Type.Object({ is: Type.Literal("ok") }), run: () => ({ is: "ok" }) });
createStep({ name: "a", output: Type.Object({ is: Type.Literal("ok") }), run: async ({ ctx }) => ({ is: "ok", ctx }) });
start.then(createStep({ name: "inline", input: Count, run: ({ input }) => input })).then(count);
start.foreach(count, (ctx) => ctx.getInitData<{ n: number }[]>() ?? [], { concurrency: 2 });

const nested = createWorkflow({ name: "nested" }).then(form).then(count).commit();
const arms = start.parallel([count, text, chat]).commit();
const list = start
  .map(() => [{ n: 1 }])
  .foreach(nested)
  .commit();
const branch = start.branch([[(ctx) => ctx.path === "", nested]]).commit();
expectTypeOf<OutputOf<typeof arms>>().toEqualTypeOf<{ count: { n: number }; text: "text"; chat: string }>();
expectTypeOf<OutputOf<typeof list>>().toEqualTypeOf<{ n: number }[]>();
expectTypeOf<OutputOf<typeof branch>>().toEqualTypeOf<{ nested?: { n: number } }>();
expectTypeOf((await createTestRun(nested)).output).toEqualTypeOf<{ n: number } | undefined>();
createStep({ name: "a", output: Type.Object({ all: Type.Array(Count) }), run: () => ({ all: [{ n: 1 }] }) });
createStep({ name: "a", output: Type.Array(Count), run: async () => [{ n: 1 }] });
createStep({ name: "a", input: Count, output: Type.Array(Count), run: ({ input }) => [input] });

start.foreach(count, () => ["one"], { feedback: true });
// @ts-expect-error: with feedback, the body gets the previous output
start.then(text).foreach(count, () => [{ n: 1 }], { feedback: true });
const shown = { name: "a", request: Count, output: Type.Object({ is: Type.Literal("ok") }) };
createInteractiveStep({
  ...shown,
  buildRequest: () => ({ n: 1 }),
  render: ({ request }) => (request.n ? { is: "ok" as const } : undefined),
});
// @ts-expect-error: the request does not fit
createInteractiveStep({ ...shown, buildRequest: () => ({}), render: () => undefined });

import { setTimeout } from "node:timers/promises";
import { createStep, createWorkflow } from "@workflows/core/flow";
import { Type } from "typebox";

const wait = createStep({
  name: "wait",
  input: Type.Integer({ minimum: 0 }),
  output: Type.String(),
  async run({ input, abortSignal }) {
    await setTimeout(input, undefined, { signal: abortSignal });
    return `waited ${input} ms`;
  },
});

export default createWorkflow({
  name: "foreach-concurrent",
  description: "Wait for three timers at a time, and keep their order",
  input: Type.Array(Type.Integer({ minimum: 0 })),
})
  .foreach(wait, { name: "timers", concurrency: 3 })
  .commit();

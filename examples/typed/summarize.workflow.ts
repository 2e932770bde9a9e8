import { createAgentStep, createWorkflow } from "@workflows/core/flow";
import { Type } from "typebox";

const Target = Type.Object({ file: Type.String() });

const summarize = createAgentStep({
  name: "summarize",
  input: Target,
  output: Type.Object({ purpose: Type.String(), risks: Type.Array(Type.String(), { maxItems: 3 }) }),
  prompt: ({ input }) => `Read ${input.file}. Give its purpose in one sentence, and up to three risks. Edit nothing.`,
  retry: { maxRetry: 1, backoffMs: 5000 },
});

export default createWorkflow({ name: "summarize", description: "Summarize one file", input: Target })
  .then(summarize)
  .commit();

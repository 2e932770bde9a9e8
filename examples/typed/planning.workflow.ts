import { createAgentStep, createWorkflow } from "@workflows/core/flow";
import { Type } from "typebox";

const Goal = Type.Object({ goal: Type.String() });

const plan = createAgentStep({
  name: "plan",
  input: Goal,
  output: Type.Object({ tasks: Type.Array(Type.String(), { minItems: 1 }) }),
  asks: true,
  prompt: ({ input }) => `Break this goal into tasks, and do none of them. Ask if a choice is mine.\n\n${input.goal}`,
});

export default createWorkflow({ name: "planning", description: "Plan a goal, with questions if needed", input: Goal })
  .then(plan)
  .commit();

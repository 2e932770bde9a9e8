import { createStep, createWorkflow } from "@workflows/core/flow";
import { Type } from "typebox";

const greet = createStep({
  name: "greet",
  output: Type.Object({ greeting: Type.String() }),
  run: ({ ctx }) => ({ greeting: `Hello from ${ctx.workflowName}` }),
});

export default createWorkflow({ name: "hello", description: "One function step" }).then(greet).commit();

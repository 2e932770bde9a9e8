import { createAgentStep, createStep, createWorkflow } from "@workflows/core/flow";
import { Type } from "typebox";

const propose = createAgentStep({
  name: "propose",
  output: Type.Object({ subject: Type.String() }),
  prompt({ ctx }) {
    const problem = ctx.getStepResult<{ problem?: string }>("check")?.problem;
    return problem ? `That subject ${problem}. Propose another.` : "Propose a commit subject for the staged changes.";
  },
});

const check = createStep({
  name: "check",
  input: Type.Object({ subject: Type.String() }),
  output: Type.Object({ subject: Type.String(), problem: Type.Optional(Type.String()) }),
  run({ input: { subject } }) {
    if (subject.length > 50) return { subject, problem: "is longer than 50 characters" };
    return subject.endsWith(".") ? { subject, problem: "ends with a full stop" } : { subject };
  },
});

const round = createWorkflow({ name: "round" }).then(propose).then(check).commit();

export default createWorkflow({ name: "review-loop", description: "Propose commit subjects until one passes" })
  .dountil(round, (_ctx, last) => last.problem === undefined, { name: "rounds", maxIterations: 5 })
  .commit();

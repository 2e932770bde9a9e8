import { createInteractiveStep, createWorkflow } from "@workflows/core/flow";
import { Type } from "typebox";

const approve = createInteractiveStep({
  name: "approve",
  description: "Release this version?",
  input: Type.String(),
  request: Type.Object({ version: Type.String() }),
  output: Type.Boolean(),
  buildRequest: ({ input }) => ({ version: input }),
  render: ({ request, ui, hasUI }) => (hasUI ? ui.confirm("Release", request.version) : undefined),
});

export default createWorkflow({ name: "approve", description: "Ask before a release", input: Type.String() })
  .then(approve)
  .commit();

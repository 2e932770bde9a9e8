import { createQuestionnaireStep, createStep, createWorkflow } from "@workflows/core/flow";
import { Type } from "typebox";

const Rollout = Type.Object({
  service: Type.String({ title: "Service", description: "Which service goes out?" }),
  region: Type.Union([Type.Literal("eu"), Type.Literal("us")], { title: "Region", description: "Where to?" }),
  replicas: Type.Integer({ minimum: 1, default: 2, title: "Replicas", description: "How many replicas?" }),
});

const form = createQuestionnaireStep({ name: "rollout", output: Rollout });

const describe = createStep({
  name: "describe",
  input: Rollout,
  run: ({ input }) => `${input.replicas} replicas of ${input.service} in ${input.region}`,
});

export default createWorkflow({ name: "survey", description: "Ask for a rollout's settings" })
  .then(form)
  .then(describe)
  .commit();

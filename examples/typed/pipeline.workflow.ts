import { createStep, createWorkflow } from "@workflows/core/flow";
import { Type } from "typebox";

const Version = Type.Object({ major: Type.Integer(), minor: Type.Integer() });
const Tag = Type.String({ pattern: "^v\\d+\\.\\d+$" });

const parse = createStep({
  name: "parse",
  input: Tag,
  output: Version,
  run({ input }) {
    const [major = 0, minor = 0] = input.slice(1).split(".").map(Number);
    return { major, minor };
  },
});

const bump = createStep({
  name: "bump",
  input: Version,
  output: Tag,
  run: ({ input }) => `v${input.major}.${input.minor + 1}`,
});

export default createWorkflow({ name: "pipeline", description: "Work out the next release tag", input: Tag })
  .then(parse)
  .then(bump)
  .map((ctx) => ({
    tag: ctx.getStepResult<string>("bump"),
    series: ctx.getStepResult<{ major: number }>("parse")?.major,
  }))
  .commit();

import { readFileSync } from "node:fs";
import { createStep, createWorkflow } from "@workflows/core/flow";
import { Type } from "typebox";

const measure = createStep({
  name: "measure",
  input: Type.String(),
  run: ({ input }) => ({ file: input, bytes: readFileSync(input).length }),
});

export default createWorkflow({ name: "size", input: Type.Array(Type.String()) })
  .foreach(measure, { name: "files", concurrency: 2 })
  .commit();

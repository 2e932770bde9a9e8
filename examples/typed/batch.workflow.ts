import { createStep, createWorkflow } from "@workflows/core/flow";
import { Type } from "typebox";

const slug = createStep({
  name: "slug",
  input: Type.String(),
  output: Type.String(),
  run: ({ input }) => input.trim().toLowerCase().replace(/\s+/g, "-"),
});

export default createWorkflow({
  name: "batch",
  description: "Turn titles into slugs, one at a time",
  input: Type.Array(Type.String()),
})
  .foreach(slug)
  .commit();

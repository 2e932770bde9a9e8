import { createStep, createWorkflow } from "@workflows/core/flow";
import { Type } from "typebox";

const Text = Type.String();

const words = createStep({ name: "words", input: Text, run: ({ input }) => input.match(/\S+/g)?.length ?? 0 });
const lines = createStep({ name: "lines", input: Text, run: ({ input }) => input.split("\n").length });

export default createWorkflow({ name: "fan-out", description: "Measure a text in two ways at once", input: Text })
  .parallel([words, lines], { name: "measure" })
  .commit();

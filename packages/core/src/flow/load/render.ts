// An entry of its own, which the Pi extension loads by path: a step draws on Pi's screen, so it must run in Pi's process.
import { realpathSync } from "node:fs";
import { walk, withoutNumbers } from "../build/tree.ts";
import type { RenderArguments } from "../build/types.ts";
import { evaluateWorkflow } from "./modules.ts";

/** What the `render` of an interactive step gives. It reads the file as it is now. */
export async function renderStep(
  { file, step }: { file: string; step: string },
  args: RenderArguments,
): Promise<unknown> {
  const { nodes = [] } = (await evaluateWorkflow(realpathSync(file))) ?? {};
  const { node } = [...walk(nodes)].find(({ path }) => path === withoutNumbers(step)) ?? {};
  if (node?.kind !== "interactive") throw new Error(`${file} has no interactive step ${step} any more`);
  return node.render(args);
}

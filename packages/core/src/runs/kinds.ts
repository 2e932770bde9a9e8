import { findProfile } from "../catalog/inputs.ts";
import { readProfile } from "../catalog/profiles.ts";
import { scanMain } from "../catalog/scan.ts";
import type { WorkflowKind } from "../engine/kind.ts";
import type { RunHeader } from "../journal/entries.ts";
import { scriptProgram } from "../script/program.ts";

const script: WorkflowKind = {
  async check(name, inputs) {
    const { named, used } = scanMain(name, inputs);
    for (const profile of [...named, ...used]) await readProfile(findProfile(inputs, profile));
  },
  async launch({ header, inputs, models }) {
    await models.check(inputs, scanMain(header.workflow, inputs).used);
    return { program: scriptProgram };
  },
};

export async function kindOf(kind: RunHeader["kind"]): Promise<WorkflowKind> {
  return kind === "typed" ? (await import("../flow/load/kind.ts")).typed : script;
}

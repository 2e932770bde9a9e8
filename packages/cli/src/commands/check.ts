import { checkWorkflow } from "@workflows/core";
import { type Command, EXIT } from "../input/command.ts";
import { onlyPositional } from "../input/flags.ts";
import { packages } from "../input/packages.ts";
import { print } from "../output/print.ts";

export const check: Command = {
  syntax: "check <workflow>",
  description: "Check a workflow, its prompts and its profiles, without running it",
  flags: {},
  async run(parsed) {
    const { name } = await checkWorkflow(onlyPositional(parsed, "workflow"), { packages });
    print(`ok ${name}`);
    return EXIT.ok;
  },
};

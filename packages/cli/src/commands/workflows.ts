import { relative } from "node:path";
import { listWorkflows, type WorkflowInfo } from "@workflows/core";
import { type Command, EXIT } from "../input/command.ts";
import { JSON_FLAG } from "../input/flags.ts";
import { packages } from "../input/packages.ts";
import { print, printJson, shellWord, warn } from "../output/print.ts";
import { isHidden } from "./find.ts";

export const workflows: Command = {
  syntax: "",
  description: "List the workflows",
  flags: { json: JSON_FLAG },
  async run({ switches }) {
    const listed = (await listWorkflows({ packages })).map((one) => ({
      ...one,
      hidden: isHidden(one.name),
    }));
    if (switches.has("json")) {
      const { optionsOf, refuses } = await import("./run.ts");
      const settingsOf = (workflow: WorkflowInfo): string[] =>
        optionsOf(workflow)
          .filter(({ flag }) => !refuses(workflow, flag))
          .map(({ flag, value }) => (value === undefined ? flag : `${flag} <${value}>`));
      printJson(listed.map((one) => ("problem" in one ? one : { ...one, settings: settingsOf(one) })));
      return EXIT.ok;
    }
    for (const workflow of listed) {
      const description = "problem" in workflow ? undefined : workflow.description?.replace(/\s+/g, " ").trim();
      const path = shellWord(relative(".", workflow.path));
      const note = workflow.hidden ? ` (hidden by the command of this name; run it as: workflows ${path})` : "";
      print(`${workflow.name}${description ? `: ${description}` : ""}${note}`);
      if ("problem" in workflow) warn(workflow.problem);
    }
    return EXIT.ok;
  },
};

import { deleteRun } from "@workflows/core";
import { type Command, EXIT } from "../input/command.ts";
import { JSON_FLAG, onlyPositional } from "../input/flags.ts";
import { print, printJson, shellWord, warn } from "../output/print.ts";

export const deleteCommand: Command = {
  syntax: "delete <run-id>",
  description: "Remove a stopped run with its worktrees. A branch that is not merged stays",
  flags: {
    force: { description: "Also a run that waits, or whose uncommitted or unpushed work would be lost" },
    json: JSON_FLAG,
  },
  async run(parsed, { queue }) {
    const deleted = await (queue?.delete ?? deleteRun)(onlyPositional(parsed, "run ID"), {
      force: parsed.switches.has("force"),
    });
    if (deleted.damaged) warn("the run's store could not be read, so any folders of its child runs stay");
    if (parsed.switches.has("json")) {
      printJson(deleted);
      return EXIT.ok;
    }
    print(`deleted ${deleted.runId}`);
    for (const { repository, branch, merged } of deleted.keptBranches) {
      const remove = `git -C ${shellWord(repository)} branch -D ${shellWord(branch)}`;
      print(
        `kept the branch ${branch}, which ${merged ? "is checked out" : `has unmerged commits; remove it with: ${remove}`}`,
      );
    }
    for (const { repository, ref } of deleted.keptRefs ?? []) {
      const remove = `git -C ${shellWord(repository)} update-ref -d ${shellWord(ref)}`;
      print(`kept ${ref}, which has work that the run set aside; remove it with: ${remove}`);
    }
    return EXIT.ok;
  },
};

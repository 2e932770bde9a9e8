import { type Action, readStanding } from "@workflows/core";
import { type Command, EXIT } from "../input/command.ts";
import { JSON_FLAG, onlyPositional } from "../input/flags.ts";
import { print, printJson, shellWord, warn } from "../output/print.ts";

export const pull: Command = {
  syntax: "pull <run-id>",
  description: "Bring a queued run's branch into this repository",
  flags: { json: JSON_FLAG },
  async run(parsed, context) {
    const id = onlyPositional(parsed, "run ID");
    const { withQueue } = await import("../queue/connect.ts");
    const pulled = await withQueue(context, (queue) => queue.pull(id));
    const { state, branch, start, head, uncommitted, kept = [], others = [] } = pulled;
    if (state !== "finished") warn(`the run has not finished, so this is its branch as of its last checkpoint`);
    if (parsed.switches.has("json")) {
      printJson(pulled);
      return EXIT.ok;
    }
    const name = shellWord(branch);
    print(`pulled ${branch}, ${head === start ? "which has no commits of its own" : head.slice(0, 7)}`);
    for (const other of others) print(`pulled ${other}, of an item that did not land`);
    if (uncommitted) print(`see the changes that it did not commit with: git diff ${name} ${uncommitted}`);
    for (const place of kept) print(`it kept something aside, which is in: ${place}`);
    if (process.stdout.isTTY && head !== start) {
      const { printSteps } = await import("../terminal/next-steps.ts");
      const see: Action = {
        kind: "git",
        repository: process.cwd(),
        purpose: "See the change",
        args: ["diff", start.slice(0, 12), branch],
      };
      printSteps(state === "finished" ? (await readStanding(pulled.runId)).actions : [see]);
    }
    return EXIT.ok;
  },
};

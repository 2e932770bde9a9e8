import { listRuns } from "@workflows/core";
import { type Command, EXIT } from "../command.ts";
import { JSON_FLAG, noPositionals } from "../flags.ts";
import { print, printJson, warn } from "../output/print.ts";

export const list: Command = {
  syntax: "list",
  description: "List the runs, newest first",
  flags: { json: JSON_FLAG },
  run(parsed) {
    noPositionals(parsed);
    const { runs, unreadable } = listRuns();
    if (parsed.switches.has("json")) printJson(runs);
    else print(...runs.map(({ runId, workflow, status, title }) => `${runId} ${workflow} ${status} ${title}`));
    for (const { problem } of unreadable) warn(problem);
    return EXIT.ok;
  },
};

import { followLog, type RunLog, readLog, WorkflowError } from "@workflows/core";
import { type Command, EXIT } from "../input/command.ts";
import { onlyPositional, usageError } from "../input/flags.ts";
import { print, printJson } from "../output/print.ts";
import { stateWord } from "../terminal/figures.ts";
import { byCall, logFormatter } from "../terminal/log-lines.ts";
import { printStyled } from "../terminal/style.ts";

export const log: Command = {
  syntax: "log <run-id>",
  description: "Show a run's prompts, replies, tool calls and command output",
  flags: {
    follow: { description: "Go on printing until the run stops" },
    call: { value: "n", description: "Only the call with this number" },
    full: { description: "Do not shorten the input and results of tools" },
    all: { description: "Also the calls that a redo superseded" },
    raw: { description: "Do not mask secrets" },
    json: { description: "Print one line of JSON for each entry" },
  },
  async run(parsed, { runsDir }) {
    const id = onlyPositional(parsed, "run ID");
    const { switches, values } = parsed;
    if (!/^#?\d+$/.test(values.call ?? "1")) throw usageError("--call must be a call's number, as show gives it");
    const only = values.call === undefined ? undefined : Number(values.call.replace("#", ""));
    const [json, follow] = [switches.has("json"), switches.has("follow")];
    const options = { all: switches.has("all"), raw: switches.has("raw"), runsDir };
    const format = logFormatter({ full: switches.has("full") });
    // A reader such as `head` may leave, and following would then never end.
    process.stdout.on("error", () => process.exit(EXIT.ok));

    let last: RunLog | undefined;
    for await (const part of follow ? followLog(id, options) : [readLog(id, options)]) {
      const { runId, workflow, title } = part.run;
      const entries = part.entries.filter(({ call }) => only === undefined || call.id === only);
      if (only !== undefined && entries.length === 0 && !follow) {
        throw new WorkflowError("no-call", `the run has no call ${only}; add --all if a redo has superseded it`);
      }
      if (!last && !json) print(`run ${runId} ${workflow} ${title}`);
      if (json) entries.forEach(printJson);
      else for (const entry of byCall(entries)) printStyled(format(entry));
      last = part;
    }
    if (last && !json) print("", `state: ${stateWord(last.run)}`);
    return EXIT.ok;
  },
};

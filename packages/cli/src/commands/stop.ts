import { stopRun } from "@workflows/core";
import { type Command, EXIT } from "../input/command.ts";
import { JSON_FLAG, onlyPositional } from "../input/flags.ts";
import { print, printJson } from "../output/print.ts";

export const stop: Command = {
  syntax: "stop <run-id>",
  description: "Stop a live run, or cancel a waiting one. Both stay resumable",
  flags: { json: JSON_FLAG },
  async run(parsed, { queue }) {
    const stopped = await (queue?.stop ?? stopRun)(onlyPositional(parsed, "run ID"));
    const { runId, was, state } = stopped;
    const done = was === "running" ? `stopped ${runId}` : was === "waiting" ? `cancelled ${runId}` : undefined;
    if (parsed.switches.has("json")) printJson(stopped);
    else if (state === "finished") print(`run ${runId} has already finished`);
    else print(`${done ?? `run ${runId} is not running`}; continue with: workflows resume ${runId}`);
    return EXIT.ok;
  },
};

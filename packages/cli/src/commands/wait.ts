import { showRun, waitForRun } from "@workflows/core";
import type { Command } from "../command.ts";
import { JSON_FLAG, onlyPositional, RAW_FLAG } from "../flags.ts";
import { concludeWith } from "../output/outcome.ts";
import { print } from "../output/print.ts";

export const wait: Command = {
  syntax: "wait <run-id>",
  description: "Wait for a run, and give its outcome and exit code",
  flags: { json: JSON_FLAG, raw: RAW_FLAG },
  async run(parsed, { runsDir }) {
    const json = parsed.switches.has("json");
    const { runId, state } = showRun(onlyPositional(parsed, "run ID"), { details: false, runsDir });
    print(`run ${runId}`);
    if (state === "running" && !json && process.stdout.isTTY) print("It is running. Ctrl+C ends only this wait.");
    return concludeWith(await waitForRun(runId, { runsDir }), { json, raw: parsed.switches.has("raw"), runsDir });
  },
};

import { showRun, waitForRun } from "@workflows/core";
import { concludeWith } from "../attempt/outcome.ts";
import type { Command } from "../input/command.ts";
import { JSON_FLAG, onlyPositional, RAW_FLAG } from "../input/flags.ts";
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
